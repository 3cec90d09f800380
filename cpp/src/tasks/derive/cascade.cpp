// Taking words through a list of changes, and laying each wrong sound at the door of a step.
#include "etymon/tasks/derive/cascade.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "etymon/core/lattice.hpp"

namespace etymon::derive {
namespace {

std::optional<SoundSet> triggers_of(const Step& step) {
    if (step.stress) return {};
    SoundSet triggers;
    for (const Rule& rule : step.rules) {
        for (const Replacement& replacement : rule.replacements) {
            if (replacement.source.empty()) return {};
            if (replacement.source[0].sounds.contains(kGap)) return {}; // the break between two words
            for (const Sound sound : replacement.source[0].sounds.members()) triggers.insert(sound);
        }
    }
    return triggers;
}

// Where a sound comes from in the ancestor's word, and each step that touched it, with what the sound was before.
struct Descent {
    int origin = MarkedWord::kInserted;
    std::vector<std::pair<int, Sound>> steps{};

    Descent after(int step, Sound was) const {
        Descent longer = *this;
        longer.steps.emplace_back(step, was);
        return longer;
    }
    int last_step() const { return steps.empty() ? Fault::kNoStep : steps.back().first; }
};

// What became of each sound of a word over several steps.
struct Lineage {
    explicit Lineage(int size) {
        for (int i = 0; i < size; ++i) living.push_back({i});
    }

    // The origins of `after` are places in `before`.
    void pass(int step, const MarkedWord& before, const MarkedWord& after) {
        std::vector<int> heirs(before.size());
        for (const int origin : after.origins)
            if (origin != MarkedWord::kInserted) ++heirs[origin];
        for (int i = 0; i < before.size(); ++i)
            if (heirs[i] == 0) lost.push_back(living[i].after(step, before.sounds[i]));
        std::vector<Descent> next;
        for (int k = 0; k < after.size(); ++k) {
            const int i = after.origins[k];
            if (i == MarkedWord::kInserted) {
                next.push_back(Descent().after(step, kGap));
                continue;
            }
            const bool in_order = k == 0 || after.origins[k - 1] < i;
            const bool kept = heirs[i] == 1 && after.sounds[k] == before.sounds[i] && in_order;
            next.push_back(kept ? living[i] : living[i].after(step, before.sounds[i]));
        }
        living = std::move(next);
    }

    std::vector<Descent> living, lost;
};

// Aligns a derived word with the attested one, and notes each column that differs.
void add_faults(int w, Word ancestor, Word derived, Word attested, Lineage lineage, const FeatureMatrix& features,
                std::vector<Fault>& faults) {
    // Two sounds of one type cost less than a gap on each side, and two of different types more.
    constexpr double kGapCost = 0.7, kLeastCost = 0.4, kUnlikeCost = 1.5;
    const auto cost = [&](Sound a, Sound b) {
        if (features.value(a, 0) != features.value(b, 0)) return kUnlikeCost;
        return a == b ? 0 : kLeastCost + features.difference(a, b);
    };
    const auto gap = [](int, int) { return kGapCost; };
    const StepsOf steps{[&](int i, int j) { return cost(derived[i], attested[j]); }, gap, gap};
    const int size = static_cast<int>(derived.size());
    Path path;
    Lattice().best<MinCost>(size, static_cast<int>(attested.size()), steps, path);

    // A missing sound is put down to the most alike sound that was lost at that place.
    const auto missing = [&](int i, Sound sound) -> Descent {
        int low = -1, high = static_cast<int>(ancestor.size());
        for (int k = 0; k < i; ++k) low = std::max(low, lineage.living[k].origin);
        for (int k = i; k < size; ++k)
            if (lineage.living[k].origin >= 0) high = std::min(high, lineage.living[k].origin);
        Descent* best = nullptr;
        for (Descent& lost : lineage.lost) {
            if (lost.origin <= low || lost.origin >= high || cost(ancestor[lost.origin], sound) >= kUnlikeCost)
                continue;
            if (best == nullptr || cost(ancestor[lost.origin], sound) < cost(ancestor[best->origin], sound))
                best = &lost;
        }
        return best == nullptr ? Descent() : std::exchange(*best, {});
    };
    // The step that led away from the sound's nearest approach to what it should be, or else its last step.
    const auto culprit = [&](const Descent& descent, Sound have, Sound want) {
        const auto distance = [&](Sound sound) {
            return sound == want ? 0 : sound == kGap || want == kGap ? kUnlikeCost : cost(sound, want);
        };
        int step = descent.last_step();
        double least = distance(have);
        for (const auto& [earlier, was] : descent.steps | std::views::reverse)
            if (distance(was) < least) least = distance(was), step = earlier;
        return step;
    };
    struct Column {
        int type = -1, origin = MarkedWord::kInserted;
        bool has_gap = false;
    } previous; // if it is at fault
    walk(path, [&](Move move, int i, int j) {
        const Sound have = move == Move::insertion ? kGap : derived[i];
        const Sound want = move == Move::deletion ? kGap : attested[j];
        if (have == want) {
            previous = {};
            return;
        }
        const Descent descent = have == kGap ? missing(i, want) : lineage.living[i];
        const Column column{features.value(std::max(have, want), 0), descent.origin, move != Move::match};
        const bool joins = column.type == previous.type && (column.has_gap || previous.has_gap);
        Fault& fault = joins ? faults.back() : faults.emplace_back(Fault{w});
        if (column.origin != MarkedWord::kInserted && !(joins && column.origin == previous.origin))
            fault.ancestor.push_back(ancestor[column.origin]);
        if (have != kGap) fault.derived.push_back(have);
        if (want != kGap) fault.attested.push_back(want);
        fault.step = std::max(fault.step, culprit(descent, have, want));
        previous = column;
    });
}

} // namespace

Cascade::Cascade(Syllabifier syllabifier, std::vector<Step> steps)
    : syllabifier_(std::move(syllabifier)), steps_(std::move(steps)), entry_stress_(1) {
    for (const Step& step : steps_) {
        for (const Rule& rule : step.rules) check_rule(rule, syllabifier_.sound_count());
        triggers_.push_back(triggers_of(step));
        entry_stress_.push_back(step.stress ? step.stress : entry_stress_.back());
    }
}

void Cascade::check(const Entrants& entrants) const {
    require(entrants.stress.size() == entrants.words.sounds().size(), "every sound needs its stress");
    require(std::ssize(entrants.first) == entrants.words.size(), "every word needs its first step");
    for (int w = 0; w < entrants.words.size(); ++w) {
        check_word(entrants.words[w], syllabifier_.sound_count());
        require_range(entrants.first[w], 0, size(), "a word's first step");
    }
}

void Cascade::enter(const Entrants& entrants, int w, MarkedWord& word) const {
    const Word sounds = entrants.words[w];
    const Marks* stress = entrants.stress.data() + (sounds.data() - entrants.words.sounds().data());
    word.clear();
    for (int i = 0; i < std::ssize(sounds); ++i) word.push_back(sounds[i], stress[i], i);
    syllabifier_.syllabify(word);
    if (const auto pattern = entry_stress_[entrants.first[w]]) syllabifier_.stress(word, *pattern);
}

Applied Cascade::take(int step, const MarkedWord& word, MarkedWord& result) const {
    const auto& triggers = triggers_[step];
    if (triggers && std::ranges::none_of(word.sounds, [&](Sound sound) { return triggers->contains(sound); }))
        return Applied::no;
    const auto& [rules, direction, stress] = steps_[step];
    if (!stress) return apply_rule(rules, word, syllabifier_, result, direction);
    result = word;
    syllabifier_.stress(result, *stress);
    return result.marks == word.marks ? Applied::no : Applied::yes;
}

Derived Cascade::derive(const Entrants& entrants) const {
    check(entrants);
    Derived derived;
    derived.changed.resize(steps_.size());
    MarkedWord word, next;
    for (int w = 0; w < entrants.words.size(); ++w) {
        enter(entrants, w, word);
        for (int step = entrants.first[w]; step < size(); ++step) {
            const Applied applied = take(step, word, next);
            if (applied == Applied::no) continue;
            if (applied == Applied::too_long) {
                derived.too_long = {w, step};
                return derived;
            }
            ++derived.changed[step];
            std::swap(word, next);
        }
        derived.words.push_back(word.sounds);
        for (const Marks marks : word.marks) derived.stress.push_back(marks & mark::stress);
    }
    return derived;
}

std::vector<std::vector<Stage>> Cascade::trace(const Entrants& entrants) const {
    check(entrants);
    std::vector<std::vector<Stage>> traces(entrants.words.size());
    MarkedWord word, next;
    for (int w = 0; w < entrants.words.size(); ++w) {
        enter(entrants, w, word);
        traces[w].push_back({Fault::kNoStep, word});
        for (int step = entrants.first[w]; step < size(); ++step) {
            if (take(step, word, next) != Applied::yes) continue;
            std::swap(word, next);
            traces[w].push_back({step, word});
        }
    }
    return traces;
}

std::vector<Fault> Cascade::faults(const Entrants& entrants, const Words& attested,
                                   const FeatureMatrix& features) const {
    check(entrants);
    require(attested.size() == entrants.words.size(), "every word needs its attested form");
    require(features.sounds() >= syllabifier_.sound_count(), "every sound needs its features");
    features.check(attested.sounds());
    std::vector<Fault> faults;
    MarkedWord word, next;
    for (int w = 0; w < entrants.words.size(); ++w) {
        enter(entrants, w, word);
        Lineage lineage(word.size());
        for (int step = entrants.first[w]; step < size(); ++step) {
            if (take(step, word, next) != Applied::yes) continue;
            lineage.pass(step, word, next);
            std::swap(word, next);
            std::iota(word.origins.begin(), word.origins.end(), 0);
        }
        std::vector<Sound> spoken;
        std::vector<Descent> living;
        for (int i = 0; i < word.size(); ++i) {
            const Slot slot = syllabifier_.slot(word.sounds[i]);
            if (slot == Slot::morpheme_break || slot == Slot::word_break) continue;
            spoken.push_back(word.sounds[i]);
            living.push_back(lineage.living[i]);
        }
        lineage.living = std::move(living);
        add_faults(w, entrants.words[w], spoken, attested[w], std::move(lineage), features, faults);
    }
    return faults;
}

} // namespace etymon::derive
