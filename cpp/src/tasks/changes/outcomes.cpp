// Outcomes from one alignment of each word, and their code length under each pattern of stress.
#include "etymon/tasks/changes/outcomes.hpp"

#include <algorithm>
#include <cmath>

namespace etymon::changes {
namespace {

constexpr double kPatternBits = 12; // that stress matters, and which pattern it has
constexpr double kMoreOftenLost = 0.12;
constexpr double kLateWeight = 0.25; // late words show less of the stress, but something
constexpr Smoothing kSmoothing{.strength = 6};

// The prequential code length of the vowels' outcomes, given each vowel, whether it is the word's last, and its stress.
// Infinite if the stressed vowels would be the ones that are lost.
double outcome_bits(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes,
                    std::span<const double> inherited, Stress pattern) {
    Counts counts;
    double bits = 0;
    std::array<Tally, 2> lost{}; // of unstressed and of stressed vowels
    MarkedWord word;
    for (std::size_t w = 0; w < words.size(); ++w) {
        word = words[w].ancestor;
        code.syllabifier().stress(word, pattern);
        for (int i = 0; i < word.size(); ++i) {
            if (!code.syllabifier().is_nucleus(word.sounds[i])) continue;
            const int outer = (word.marks[i] & (pattern == Stress::last ? mark::initial : mark::final)) != 0 ? 1 : 0;
            const int place = word.marks[i] & (mark::stressed | mark::posttonic),
                      stressed = place == mark::stressed ? 1 : 0, outcome = outcomes[w][i].number();
            const Sound vowel = word.sounds[i];
            const float weight =
                static_cast<float>(words[w].weight * std::lerp(kLateWeight, 1.0, inherited[w])) * words[w].shares[i];
            float probability = 1.0F / static_cast<float>(code.table().size());
            for (const Context own : {context(0, vowel), context(1, vowel, outer), context(2, vowel, outer, place)}) {
                probability = counts[own].probability(outcome, probability, kSmoothing);
                counts.add(own, outcome, weight);
            }
            bits -= weight * std::log2(probability);
            if (outer == 0) lost[stressed] += outcomes[w][i].reflex == kGap ? Tally{weight, 0} : Tally{0, weight};
        }
    }
    const auto share = [](Tally tally) { return tally.hits / (tally.hits + tally.misses + 1); };
    return pattern != Stress::none && share(lost[1]) > share(lost[0]) + kMoreOftenLost ? kInfinity : bits;
}

// How often each sound has each reflex, plus 1, in the alignments of plain likeness.
Counts reflexes_of(const ChangeCode& code, std::span<const Etymology> words) {
    Counts counts;
    Lattice lattice;
    Path path;
    for (const Etymology& word : words) {
        code.align(word.ancestor.sounds, word.attested, lattice, path);
        walk(path, [&](Move move, int i, int j) {
            if (move != Move::insertion)
                counts.add(context(0, word.ancestor.sounds[i]), (move == Move::match ? word.attested[j] : kGap) + 1,
                           static_cast<float>(word.weight));
        });
    }
    return counts;
}

} // namespace

bool is_polysyllable(const MarkedWord& word) {
    return std::ranges::count_if(word.marks, [](Marks marks) { return (marks & mark::starts_syllable) != 0; }) > 1;
}

bool are_polysyllabic(std::span<const Etymology> words) {
    return 4 * std::ranges::count_if(words, is_polysyllable, &Etymology::ancestor) >= std::ssize(words);
}

Outcomes outcomes_of(const ChangeCode& code, std::span<const Etymology> words) {
    Outcomes outcomes;
    Lattice lattice;
    Path path;
    const Counts reflexes = reflexes_of(code, words);
    for (const auto& [ancestor, attested, weight, shares] : words) {
        const auto is_vowel = [&](Sound sound) { return code.table().is(sound, SoundType::vowel); };
        auto& own = outcomes.emplace_back(ancestor.size());
        const Word from = ancestor.sounds, to = attested;
        const auto bits = [&](Sound sound, Sound reflex) { // a correspondence is cheaper as far as it is usual
            return code.fault_bits(sound, reflex) *
                   (1 - reflexes[context(0, sound)].probability(reflex + 1, 0, kSmoothing));
        };
        lattice.best<MinCost>(ancestor.size(), static_cast<int>(to.size()),
                              StepsOf{[&](int i, int j) { return bits(from[i], to[j]); },
                                      [&](int i, int) { return bits(from[i], kGap); },
                                      [&](int, int j) { return code.fault_bits(kGap, to[j]); }},
                              path);
        walk(path, [&](Move move, int i, int j) {
            if (move == Move::match) own[i].reflex = attested[j];
            if (move != Move::insertion || !(is_vowel(attested[j]) || code.phonology().is_weak(attested[j]))) return;
            if (is_vowel(sound_at(ancestor.sounds, i)))
                own[i].broken = true;
            else if (is_vowel(sound_at(ancestor.sounds, i - 1)))
                own[i - 1].broken = true;
        });
        for (std::size_t i = 0; i < own.size(); ++i)
            if (own[i].broken && own[i].reflex != kGap) own[i].reflex = ancestor.sounds[i];
    }
    return outcomes;
}

Stress likeliest_stress(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes,
                        std::span<const double> inherited) {
    Stress best = Stress::none;
    if (!are_polysyllabic(words)) return best;
    double fewest = outcome_bits(code, words, outcomes, inherited, best);
    for (const Stress pattern :
         {Stress::first, Stress::penultimate, Stress::latin, Stress::last, Stress::antepenultimate}) {
        const double bits = outcome_bits(code, words, outcomes, inherited, pattern) + kPatternBits;
        if (bits < fewest - 1) best = pattern, fewest = bits;
    }
    return best;
}

} // namespace etymon::changes
