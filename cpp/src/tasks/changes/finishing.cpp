// Restating environments, and the reflexes of rare sounds.
#include "etymon/tasks/changes/finishing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "etymon/core/codes.hpp"

namespace etymon::changes {
namespace {

constexpr int kPlainClasses = 3;     // that are tried in place of an exception
constexpr int kFewestSites = 5;      // that show a change to be narrower than it was stated
constexpr double kNearReflex = 0.75; // the distance up to which one word is enough to show a reflex

// The sounds before and after the sites of a change, and the number of sites.
struct Neighbours {
    std::array<std::set<Sound>, 2> sounds;
    int sites = 0;
};

Neighbours neighbours_of(const Derivations& list, int place) {
    const SoundLaw& law = list[place].law;
    Neighbours found;
    for (int w = 0; w < list.word_count(); ++w) {
        const MarkedWord& form = list.before(w, place).form;
        for (int start = 0; list.is_altered(w, place) && start <= form.size(); ++start) {
            for (const auto& [source, result] : law.mappings) {
                const auto rest = Word(form.sounds).subspan(start);
                if (std::ranges::mismatch(source, rest).in1 != source.end()) continue;
                const Neighbourhood around = list.code().around(form, start, start + static_cast<int>(source.size()));
                if (!meets(list.code().phonology(), around, law.conditions)) continue;
                found.sounds[0].insert(around.at(Position::before)), found.sounds[1].insert(around.at(Position::after));
                ++found.sites;
            }
        }
    }
    return found;
}

// The class that is exactly these sounds, or -1.
int class_of(const Phonology& phonology, const SoundSet& sounds) {
    for (int number = 0; number < phonology.classes().size(); ++number)
        if (phonology.classes().sounds(number) == sounds) return number;
    return -1;
}

// Replaces a change if no word is the worse for it.
bool restate(Derivations& list, int place, SoundLaw law) {
    const Edit edit{{place, Edit::kNone}, std::make_shared<const Change>(list.code(), std::move(law)), place};
    if (edit.added->bits == kInfinity || list.saving(edit) + edit.added->bits - list[place].bits < -kLeastGain)
        return false;
    list.commit(edit);
    return true;
}

// A sound that another change then drops is simply lost; and so is a neighbour: t > tʃ after k is kt > tʃ.
void shorten(Derivations& list, int place) {
    const Phonology& phonology = list.code().phonology();
    const SoundLaw law = list[place].law;
    const auto& [source, result] = law.mappings[0];
    if (law.mappings.size() > 1 || source.size() != 1 || result.size() != 1 ||
        restate(list, place, {{{source, {}}}, law.conditions}))
        return;
    for (const Condition& condition : law.conditions) {
        if (condition.position > Position::after || condition.negated || condition.classes.size() > 1) continue;
        const std::vector<Sound> neighbours = phonology.classes().sounds(condition.classes[0]).members();
        if (neighbours.size() > 1 || neighbours[0] == kEdge) continue;
        SoundLaw fused = law;
        std::vector<Sound>& both = fused.mappings[0].source;
        both.insert(condition.position == Position::before ? both.begin() : both.end(), neighbours[0]);
        std::erase(fused.conditions, condition);
        if (phonology.is_one_change(fused.mappings[0]) && restate(list, place, fused)) return;
    }
}

// A merger names only the sounds that are still there to merge: uː > y, and not V[long] > y.
void drop_idle_members(Derivations& list, int place) {
    SoundLaw law = list[place].law;
    if (law.mappings.size() < 2 || list.code().source_class(law) < 0) return;
    SoundSet present;
    for (int w = 0; w < list.word_count(); ++w)
        for (const Sound sound : list.before(w, place).form.sounds) present.insert(sound);
    const auto idle = std::erase_if(law.mappings, [&](const Mapping& own) { return !present.contains(own.source[0]); });
    if (!law.mappings.empty() && idle >= law.mappings.size()) restate(list, place, std::move(law));
}

void tighten(Derivations& list, int place) {
    const Phonology& phonology = list.code().phonology();
    const SoundSet& consonants = phonology.all(SoundType::consonant);
    const auto [neighbours, sites] = neighbours_of(list, place);
    for (int side = 0; side < 2 && sites >= kFewestSites; ++side) {
        const Position position = Neighbourhood::position(side);
        const std::set<Sound>& seen = neighbours[side];
        SoundLaw law = list[place].law;
        const auto at = std::ranges::lower_bound(law.conditions, position, {}, &Condition::position);
        const bool stated = at != law.conditions.end() && at->position == position;
        int number = -1;
        if (stated && at->negated) { // a plain class in place of an exception
            for (int tried = 0; tried < kPlainClasses && ++number < phonology.classes().size();) {
                if (!std::ranges::all_of(seen,
                                         [&](Sound sound) { return phonology.classes().contains(number, sound); }))
                    continue;
                *at = {position, {number}};
                tried = restate(list, place, law) ? kPlainClasses : tried + 1;
            }
            continue;
        }
        if (stated && seen.size() == 1 && sites >= 2 * kFewestSites)
            number = class_of(phonology, {*seen.begin()});
        else if (!stated && seen.contains(kEdge) && (seen.size() == 1 || list.code().needs_condition(law.mappings[0])))
            number = class_of(phonology, {kEdge});
        else if (!stated && std::ranges::all_of(seen, [&](Sound sound) { return consonants.contains(sound); }))
            number = class_of(phonology, consonants);
        if (number < 0) continue;
        *(stated ? at : law.conditions.insert(at, Condition{})) = {position, {number}};
        if (law == list[place].law || list.code().is_morphology(law) || !restate(list, place, law) || stated) continue;
        for (auto other = std::ssize(law.conditions) - 1; other >= 0; --other) { // the new one may make others needless
            law = list[place].law;
            if (law.conditions[other].position == position) continue;
            law.conditions.erase(law.conditions.begin() + other);
            restate(list, place, law);
        }
    }
}

} // namespace

void tighten(Derivations& list) {
    for (int place = 0; place < list.size(); ++place) {
        if (list[place].law.conditions.empty()) drop_idle_members(list, place);
        if (list[place].law.conditions.empty() || list.code().is_morphology(list[place].law)) continue;
        tighten(list, place);
        shorten(list, place);
    }
}

void add_reflexes(Derivations& list, std::span<const Etymology> words) {
    const ChangeCode& code = list.code();
    const Derivations all = list.with_words({words.begin(), words.end()});
    SoundSet living;
    for (const Etymology& word : words)
        for (const Sound sound : word.attested) living.insert(sound);
    std::map<Sound, std::map<Sound, double>> reflexes;
    Lattice lattice;
    Path path;
    for (int w = 0; w < all.word_count(); ++w) {
        const Word derived = all.history(w).back().form.sounds, attested = words[w].attested;
        code.align(derived, attested, lattice, path);
        walk(path, [&](Move move, int i, int j) {
            if (move != Move::insertion && !living.contains(derived[i]))
                reflexes[derived[i]][move == Move::match ? attested[j] : kGap] += words[w].weight;
        });
    }
    std::vector<SoundLaw> laws;
    for (const auto& [sound, counts] : reflexes) {
        const auto distance = [&, from = sound](Sound reflex) {
            return reflex == kGap ? 1 : code.distance(from, reflex);
        };
        const auto [reflex, count] =
            *std::ranges::max_element(counts, {}, [&](const auto& own) { return own.second - distance(own.first); });
        const Mapping mapping{{sound}, reflex == kGap ? std::vector<Sound>{} : std::vector{reflex}};
        if ((count < 2 && distance(reflex) > kNearReflex) || code.needs_condition(mapping)) continue;
        const Edit alone{.added = std::make_shared<const Change>(code, SoundLaw{{mapping}, {}}), .at = all.size()};
        if (all.effect(alone).hits < ChangeCode::kMendingBits) continue;
        const auto joined = std::ranges::find_if(
            laws, [&](SoundLaw law) { return law.mappings.push_back(mapping), code.law_bits(law) < kInfinity; });
        (joined == laws.end() ? laws.emplace_back() : *joined).mappings.push_back(mapping);
    }
    for (SoundLaw& law : laws) list.append(std::make_shared<const Change>(code, std::move(law)));
}

} // namespace etymon::changes
