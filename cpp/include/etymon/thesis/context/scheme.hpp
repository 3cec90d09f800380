// What the context model codes and what it may ask: a column as a few decisions, each made by one tree.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/lattice.hpp"
#include "etymon/core/sounds.hpp"

namespace etymon::context_model {

// thesis: the words are coded column by column, and questions look left. full: the source word is coded whole and
// first, so questions about it also look right, and a target feature is coded as kept or changed.
enum class Contexts : std::uint8_t { full, thesis };

// What a question can be about. "Closest" is the sound itself if it fits, and otherwise the previous one that does.
enum Position : std::uint8_t {
    kSource,
    kPrevious,
    kPreviousConsonant,
    kPreviousVowel,
    kClosest,
    kClosestConsonant,
    kClosestVowel,
    kNext,
    kNextConsonant,
    kNextVowel,
    kSecondPrevious,
    kSecondPreviousVowel,
    kTarget,
    kTargetPrevious,
    kTargetPreviousConsonant,
    kTargetPreviousVowel,
    kPositions
};

// A symbol is a sound, kGap, or kEdge for what lies past either end of the word.
inline constexpr Sound kEdge = -2;
using Context = std::array<std::int16_t, kPositions>;

// The values of the type and of the sound itself for the two symbols that are not sounds.
inline constexpr int kGapValue = -2, kEdgeValue = -3;

// A feature of the symbol at a position. The feature after the matrix's last is the sound itself.
struct Subject {
    Position position;
    int feature;
    int answers; // how many values it can have
    int table;   // Scheme::answer(table, symbol) is the symbol's, counted from 0
};

// step: whether a target sound is inserted here. source, target: one feature of that side's symbol.
enum class Level : std::uint8_t { step, source, target };

// What one tree decides. The sounds of the language that agree in the earlier features leave only `values` open, so no
// probability goes to a sound that the language lacks; classes that leave the same values open share a tree.
struct Choice {
    Level level;
    int feature;
    std::vector<int> values;
    // Whether the source sound has one of the values, which then trades places with the first: outcome 0 is "kept".
    bool relative;
    std::vector<Subject> subjects; // all that is coded before it
    int questions;                 // one general for each subject, and one binary for each of its answers
};

class Scheme {
public:
    static constexpr int kStepTree = 0, kAdvance = 0, kInsert = 1;

    // The alphabets give the row in `features` of each side's sounds.
    Scheme(const FeatureMatrix& features, std::span<const Sound> source_sounds, std::span<const Sound> target_sounds,
           Contexts contexts);

    bool source_first() const { return contexts_ == Contexts::full; }
    const std::vector<Choice>& choices() const { return choices_; }
    int most_symbols() const { return static_cast<int>(std::max(sources_.size(), matched_.size())); }
    int symbols_at(Position position) const {
        return static_cast<int>((position < kTarget ? sources_ : matched_).size());
    }
    int answer(int table, Sound symbol) const { return answers_[table + symbol]; }
    // The value that each answer stands for.
    const std::vector<int>& values(const Subject& subject) const;
    // The value that a tree of the target level codes in this context.
    int target_value(const Choice& choice, const Context& context) const {
        return value(1, choice.feature, context[kTarget]);
    }

    // The contexts at each of the word's n + 1 places: [2i] has source[i] or the edge, [2i + 1] a gap before it.
    // Their target positions are those of an empty word.
    void surround(Word source, std::vector<Context>& places) const;
    // Moves the target positions past a sound.
    void pass(Context& context, Sound target) const {
        context[kTargetPrevious] = static_cast<std::int16_t>(target);
        if (const int type = sides_[1].types[target]; type <= FeatureMatrix::kVowel)
            context[kTargetPreviousConsonant + type] = context[kTargetPrevious];
    }
    // Moves the source positions to a place.
    static void move_to(Context& context, const Context& place) {
        std::copy_n(place.begin(), kTarget, context.begin());
    }
    // The source positions of `place` with the target positions of `past`.
    static Context joined(Context place, const Context& past) {
        std::copy(past.begin() + kTarget, past.end(), place.begin() + kTarget);
        return place;
    }

    // These call decide(tree, context, outcome) for each decision, in the order of the code.
    template <class Decide>
    void spell_source(const Context& context, Decide&& decide) const {
        for (const Decision& d : sources_[context[kSource] - kEdge]) decide(d.tree, context, d.rank);
    }
    template <class Decide>
    void spell_target(Context& context, Sound target, Decide&& decide) const {
        context[kTarget] = static_cast<std::int16_t>(target);
        const Sound source = context[kSource];
        for (const Decision& d : (source == kGap ? inserted_ : matched_)[target - kEdge]) {
            const int kept = d.kept_table < 0 ? -1 : answer(d.kept_table, source);
            if (kept < 0) {
                decide(d.tree, context, d.rank);
            } else {
                decide(d.tree + 1, context, d.rank == kept ? 0 : d.rank == 0 ? kept : d.rank);
            }
        }
    }
    // A whole alignment and its end, given the `places` of its source word; if not `whole`, less the source's symbols.
    template <class Decide>
    void spell(std::span<const Context> places, Word target, std::span<const Move> path, bool whole,
               Decide&& decide) const {
        Context context = places[0];
        const auto step = [&](int i, bool inserts) {
            move_to(context, places[2 * i]);
            decide(kStepTree, context, inserts ? kInsert : kAdvance);
            if (inserts) {
                move_to(context, places[2 * i + 1]);
            } else if (whole) {
                spell_source(context, decide);
            }
        };
        walk(path, [&](Move move, int i, int j) {
            step(i, move == Move::insertion);
            spell_target(context, move == Move::deletion ? kGap : target[j], decide);
            if (move != Move::deletion) pass(context, target[j]);
        });
        step(static_cast<int>(places.size() / 2) - 1, false);
    }

private:
    struct Decision {
        int tree, rank; // the rank of the symbol's value among the tree's
        int kept_table; // gives the rank of a source symbol's value, or -1; then the next tree is the relative one
    };
    using Spellings = std::vector<std::vector<Decision>>; // by symbol - kEdge

    struct Side {
        std::vector<int> types;               // by sound
        std::vector<std::vector<int>> values; // by feature, ascending
        std::vector<int> tables;              // by feature
    };

    Side side_of(const FeatureMatrix& features, std::span<const Sound> sounds);
    int value(int side, int feature, Sound symbol) const {
        return sides_[side].values[feature][answer(sides_[side].tables[feature], symbol)];
    }
    Spellings spellings(Level level, std::vector<Sound> symbols, std::vector<Decision>& trees);
    Decision tree_for(Level level, int feature, const std::vector<int>& values, std::vector<Decision>& trees);
    void add_choice(Level level, int feature, const std::vector<int>& values, bool relative);

    Contexts contexts_;
    std::vector<std::int16_t> answers_;
    std::array<Side, 2> sides_;
    std::vector<Choice> choices_;
    Spellings sources_, matched_, inserted_;
};

} // namespace etymon::context_model
