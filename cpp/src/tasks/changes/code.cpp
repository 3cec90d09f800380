// The costs of changes and of faults.
#include "etymon/tasks/changes/code.hpp"

#include <algorithm>
#include <cmath>

namespace etymon::changes {
namespace {

// A correction names its place and its kind, and then a sound, of which one like the derived sound costs less.
constexpr double kSubstitutionBits = 6, kDistanceBits = 2, kDeletionBits = 6.5, kInsertionBits = 7.5;
// A distance is the sum of two views: the phonetic prior's bits against the pair, and the share of differing features.
constexpr double kPerBit = 1.0 / 14, kPerShare = 1.5;
constexpr double kSemivowelBits = 9.3; // a vowel and a consonant that are nearer, as i and j, may be matched
// Between unlike sounds of two types; more than a deletion and an insertion, so they are never matched.
constexpr float kApart = 4;

constexpr double kLawBits = 2; // that another law follows, and its place in the order
constexpr double kSoundBits = 3, kNewSoundBits = 5, kSecondSoundBits = 7, kUnnaturalBits = 12, kLossBits = 5;

// Consonants answer to their neighbours; vowels also to the next vowel and to stress; tones to the whole syllable.
constexpr double kAlternativeBits = 8, kNegationBits = 7, kSkippingBits = 30, kThirdConditionBits = 5;
constexpr ConditionCosts kOfConsonants{{1.5, 1.5, 7, 4, 8, 8, 9, 9, 11, 11, 6, 3, 3, 6, 6},
                                       kAlternativeBits,
                                       kNegationBits,
                                       kSkippingBits,
                                       kThirdConditionBits};
constexpr ConditionCosts kOfVowels{{2, 2, 6, 5, 4, 3, 5, 5, 11, 11, 5, 3, 1.5, 6, 6},
                                   kAlternativeBits,
                                   kNegationBits,
                                   kSkippingBits,
                                   kThirdConditionBits};
constexpr ConditionCosts kOfTones{{2, 5, 7, 7, 3, 7, 9, 9, 9, 9, 4, 1.5, 3, 6, 6},
                                  kAlternativeBits,
                                  kNegationBits,
                                  kSkippingBits,
                                  kThirdConditionBits};

// Two words without the sounds that they share at either end. Returns the number of those at the start.
int trim(Word& a, Word& b) {
    const auto start = std::ranges::mismatch(a, b).in1 - a.begin();
    a = a.subspan(start), b = b.subspan(start);
    while (!a.empty() && !b.empty() && a.back() == b.back()) a = a.first(a.size() - 1), b = b.first(b.size() - 1);
    return static_cast<int>(start);
}

double substitution_bits(const ChangeCode& code, Sound a, Sound b) {
    return kSubstitutionBits + kDistanceBits * code.distance(a, b);
}

auto corrections(const ChangeCode& code, Word derived, Word attested) {
    const auto match = [&code, derived, attested](int i, int j) { // without a branch, which could not be foreseen
        return static_cast<double>(derived[i] != attested[j]) * substitution_bits(code, derived[i], attested[j]);
    };
    return StepsOf{match, [](int, int) { return kDeletionBits; }, [](int, int) { return kInsertionBits; }};
}

} // namespace

ChangeCode::ChangeCode(Phonology phonology, Syllabifier syllabifier, const SoundPrior& prior)
    : phonology_(std::move(phonology)), syllabifier_(std::move(syllabifier)) {
    const int size = table().size();
    require(prior.size() == size && syllabifier_.sound_count() == size, "the models must be of the same sounds");
    for (const int number : phonology_.classes().of(kEdge))
        if (edge_class_ < 0 && phonology_.classes().sounds(number) == SoundSet{kEdge}) edge_class_ = number;
    require(edge_class_ >= 0, "one class must be the edge of the word");
    distances_.reserve(static_cast<std::size_t>(size) * size);
    for (Sound a = 0; a < size; ++a) {
        for (Sound b = 0; b < size; ++b) {
            const double bits = -std::log2(prior.likeness(a, b));
            const bool alike = table().type(a) == table().type(b);
            const double distance = kPerBit * bits + (alike ? kPerShare * table().features().difference(a, b) : 0);
            distances_.push_back(alike || bits < kSemivowelBits ? static_cast<float>(std::min(distance, 1.0)) : kApart);
        }
    }
}

Neighbourhood ChangeCode::around(const MarkedWord& word, int start, int stop) const {
    const bool is_vowel = start < stop && table().is(word.sounds[start], SoundType::vowel);
    return {word.sounds, start, stop, table(), is_vowel ? syllable_number(word.marks[start]) : Neighbourhood::kNothing};
}

double ChangeCode::fault_bits(Sound derived, Sound attested) const {
    if (derived == attested) return 0;
    if (derived == kGap || attested == kGap) return derived == kGap ? kInsertionBits : kDeletionBits;
    return substitution_bits(*this, derived, attested);
}

double ChangeCode::fault_bits(Word derived, Word attested, Lattice& lattice) const {
    trim(derived, attested);
    const int n = static_cast<int>(derived.size()), m = static_cast<int>(attested.size());
    if (n == 0 || m == 0) return n * kDeletionBits + m * kInsertionBits;
    if (n == 1 && m == 1)
        return std::min(substitution_bits(*this, derived[0], attested[0]), kDeletionBits + kInsertionBits);
    return lattice.fill<MinCost>(n, m, corrections(*this, derived, attested));
}

void ChangeCode::align(Word derived, Word attested, Lattice& lattice, Path& path) const {
    const auto length = derived.size();
    const int start = trim(derived, attested);
    lattice.best<MinCost>(static_cast<int>(derived.size()), static_cast<int>(attested.size()),
                          corrections(*this, derived, attested), path);
    path.insert(path.begin(), start, Move::match);
    path.insert(path.end(), length - start - derived.size(), Move::match);
}

double ChangeCode::naming_bits(const Mapping& mapping) const {
    const auto& [source, result] = mapping;
    double bits = kLawBits + kSoundBits * static_cast<double>(source.size()) + (result.empty() ? kLossBits : 0);
    if (source.empty()) bits += kLossBits;
    if (source.size() > 2) bits += kNewSoundBits * static_cast<double>(source.size() - 2);
    for (const Sound sound : result) {
        float nearest = kApart;
        for (const Sound from : source) nearest = std::min(nearest, distance(from, sound));
        const bool changed = source.size() == 1 && result.size() == 1;
        const double as_change = kUnnaturalBits * std::min(nearest, 2.0F);
        bits += changed ? as_change : std::min(as_change, kNewSoundBits) + 1;
    }
    return bits;
}

const ConditionCosts& ChangeCode::condition_costs(const Mapping& mapping) const {
    const Sound sound = (mapping.source.empty() ? mapping.result : mapping.source)[0];
    if (table().is(sound, SoundType::tone)) return kOfTones;
    return table().is(sound, SoundType::vowel) ? kOfVowels : kOfConsonants;
}

int ChangeCode::source_class(const SoundLaw& law) const {
    SoundSet sources;
    for (const auto& [source, result] : law.mappings) {
        if (source.size() != 1 || result != law.mappings[0].result) return -1;
        sources.insert(source[0]);
    }
    for (const int number : phonology_.classes().of(law.mappings[0].source[0]))
        if (phonology_.classes().sounds(number) == sources) return number;
    return -1;
}

double ChangeCode::law_bits(const SoundLaw& law) const {
    double first = kInfinity, others = kJoiningBits * static_cast<double>(law.mappings.size() - 1);
    std::vector<SeriesKey> shared;
    if (law.mappings.size() > 1) shared = phonology_.series_of(law.mappings[0]);
    for (const Mapping& mapping : law.mappings) {
        first = std::min(first, naming_bits(mapping));
        const bool swaps = mapping.source.size() == 2 && mapping.result.size() == 2; // and has one sound of the first
        others += mapping.source.size() > 1 && !swaps && &mapping != law.mappings.data() ? kSecondSoundBits : 0;
        if (shared.empty() || &mapping == law.mappings.data()) continue;
        const auto keys = phonology_.series_of(mapping);
        std::erase_if(shared, [&](const SeriesKey& key) { return std::ranges::count(keys, key) == 0; });
    }
    if (law.mappings.size() > 1) {
        const auto same_source = [](const Mapping& a, const Mapping& b) { return a.source == b.source; };
        if (shared.empty() || std::ranges::adjacent_find(law.mappings, same_source) != law.mappings.end())
            others = kInfinity;
        if (const int number = source_class(law); number >= 0)
            others = std::min(others, std::max(1.0, phonology_.classes().bits(number) - kNewSoundBits));
        for (const Condition& condition : law.conditions) // alternatives would let two laws pass as one
            if (condition.classes.size() > 1) return kInfinity;
    }
    if (law.conditions.empty() && needs_condition(law.mappings[0])) return kInfinity;
    return first + others + conditions_bits(phonology_, law.conditions, condition_costs(law.mappings[0]));
}

bool ChangeCode::is_plausible(const Mapping& mapping, const Conditions& conditions, bool initial) const {
    const auto& [source, result] = mapping;
    if (source.size() == 1 && result.size() == 1) return distance(source[0], result[0]) < 1;
    if (!source.empty() || result.size() != 1)
        return (source.size() == 1 && result.empty()) || phonology_.is_one_change(mapping);
    // A glide or a glottal may grow at either end, and a vowel before certain consonants.
    return phonology_.is_weak(result[0]) ||
           (initial && table().is(result[0], SoundType::vowel) &&
            std::ranges::find(conditions, Position::after, &Condition::position) != conditions.end());
}

bool ChangeCode::is_morphology(const SoundLaw& law) const {
    const auto has = [&](Position side) {
        return std::ranges::find(law.conditions, at_edge(side)) != law.conditions.end();
    };
    const bool initial = has(Position::before);
    return (initial || has(Position::after)) && std::ranges::none_of(law.mappings, [&](const Mapping& mapping) {
               return is_plausible(mapping, law.conditions, initial);
           });
}

} // namespace etymon::changes
