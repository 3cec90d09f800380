// The one reflex model: what the sounds of a source language become in a target language.
//
// It always counts columns: a source sound or a gap, against a target letter or none. Distances need no
// more. Given contexts, it is also a transducer that codes a whole target word from its cognate: before each source
// sound, and before the end, it may insert target letters; then it replaces or drops the source sound. Each of these
// choices backs off through the contexts that the caller lists. Prediction lists many. Doubts list a few for every pair
// of languages, and so number those contexts once and keep the counts themselves.
#pragma once

#include <vector>

#include "etymon/core/contexts.hpp"
#include "etymon/core/inventory.hpp"
#include "etymon/core/lattice.hpp"

namespace etymon {

struct Level {
    Pattern pattern;
    Smoothing smoothing;
};

// For each choice, up to 32 levels, the most general first. The spans must outlive the model.
struct ReflexContexts {
    std::span<const Level> replacement, insertion; // which letter
    std::span<const Level> insert, drop;           // whether to
    bool far = false;                              // as in Surroundings
    bool reversed = false;
};

// The probabilities of an insertion and of a loss at one place: after any other move, and after one of their own kind.
struct GapChances {
    float insert = 0.05F, insert_again = 0.4F, drop = 0.08F, drop_again = 0.5F;
};

// The probability of each choice at one place of the source word, by the move before it. The transducer's lattice has a
// row for each target letter, so there an inserted letter is Move::deletion, and a dropped sound Move::insertion.
struct Transitions {
    explicit Transitions(const GapChances& gaps)
        : insert{gaps.insert, gaps.insert_again, gaps.insert},
          replace{(1 - gaps.insert) * (1 - gaps.drop), (1 - gaps.insert_again) * (1 - gaps.drop),
                  (1 - gaps.insert) * (1 - gaps.drop_again)},
          drop{(1 - gaps.insert) * gaps.drop, (1 - gaps.insert_again) * gaps.drop,
               (1 - gaps.insert) * gaps.drop_again} {}
    ByMove insert, replace, drop; // at the end of the word, to replace is to stop
};

// The steps of that lattice, for SumByLastMove. replaced(i, j) is the probability that target letter i stands for
// source sound j, and inserted(i, j) that it is the one inserted before it.
template <class Replaced, class Inserted>
auto transducer_steps(std::span<const Transitions> places, Replaced replaced, Inserted inserted) {
    return StepsOf{[=](int i, int j) { return places[j].replace * replaced(i, j); },
                   [=](int i, int j) { return places[j].insert * inserted(i, j); },
                   [=](int /*i*/, int j) { return places[j].drop; }};
}

// The transducer's choices, each with the first of its kinds of context. The outcome of the first two is a letter. That
// of the others is 1 if the gap is made, plus 2 if the last move was such a gap.
enum class Reflex : std::uint8_t { replacement = 0, insertion = 32, insert = 64, drop = 96 };

// Calls note(the choice, the place in the source word, the outcome) for each choice that spells the target's letters.
template <class Note>
void for_each_choice(int source_length, std::span<const int> letters, const Path& path, Note&& note) {
    Move last = Move::match;
    walk(path, [&](Move move, int i, int j) {
        const bool inserts = move == Move::insertion, drops = move == Move::deletion;
        note(Reflex::insert, i, inserts + 2 * (last == Move::insertion));
        if (inserts) {
            note(Reflex::insertion, i, letters[j]);
        } else {
            note(Reflex::drop, i, drops + 2 * (last == Move::deletion));
            if (!drops) note(Reflex::replacement, i, letters[j]);
        }
        last = move;
    });
    note(Reflex::insert, source_length, 2 * (last == Move::insertion));
}

// Refines the chance of a gap by how often it was made and was not.
inline float gap_chance(float without, float with, float general, Smoothing smoothing) {
    return estimate(with, with + without, general, smoothing, static_cast<float>((without > 0) + (with > 0)));
}

// No move is ruled out, so that no word has probability 0. At the end of the word nothing is dropped.
inline GapChances bounded(GapChances gaps, bool at_end) {
    for (float* chance : {&gaps.insert, &gaps.insert_again, &gaps.drop, &gaps.drop_again})
        *chance = std::min(std::max(*chance, 1e-4F), 1 - 1e-4F);
    return at_end ? GapChances{gaps.insert, gaps.insert_again, 0, 0} : gaps;
}

class ReflexModel {
public:
    explicit ReflexModel(const ReflexContexts& contexts = {}) : contexts_(contexts) {}
    // Forgets all counts. With the number of the target's letters, a model without contexts is quicker.
    void clear(int letters = 1) { counts_.clear(letters); }

    // One column. A negative weight takes it out again.
    void add(Sound source, int letter, float weight = 1) { counts_.add(context(kColumn, source), letter, weight); }
    // The letters that stood against a source sound, or against a gap.
    Counts::Row columns(Sound source) const { return counts_[context(kColumn, source)]; }

    // The transducer's choices in one aligned pair of words. `places` are those of the source word.
    void add(std::span<const Surroundings> places, std::span<const int> letters, const Path& path, float weight = 1);
    // The surroundings of each sound of a source word, and then of its end.
    void survey(Word source, const SoundTable& table, std::vector<Surroundings>& places) const;

    GapChances gaps(const Surroundings& place) const;
    // The counts of one level.
    Counts::Row replacements(const Surroundings& place, int level) const {
        return counts_[place.context(level, contexts_.replacement[level].pattern)];
    }
    // Refine the probability of every letter: by some levels of replacement, and by those of insertion.
    void replace(const Surroundings& place, std::initializer_list<int> levels, std::span<float> probabilities) const;
    void insert(const Surroundings& place, std::span<float> probabilities) const;

private:
    static constexpr int kColumn = 128; // a kind of context, after those of the choices

    // Calls visit(the counts, the smoothing) for each level of a choice.
    template <class Visit>
    void back_off(Reflex choice, std::span<const Level> levels, const Surroundings& place, Visit&& visit) const {
        for (int kind = static_cast<int>(choice); const Level& level : levels)
            visit(counts_[place.context(kind++, level.pattern)], level.smoothing);
    }

    ReflexContexts contexts_;
    Counts counts_;
};

} // namespace etymon
