// The count matrix of a symbol model, with its total cost and the cost of one more event.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/codes.hpp"
#include "etymon/core/lattice.hpp"

namespace etymon {

// baseline: one code over all events. codebook: the events in use are listed first. kinds: a codebook and a code for
// each of match, deletion and insertion, and a code for which of these, or the word end, comes next.
enum class SymbolModel : std::uint8_t { baseline, codebook, kinds };

struct CostParts {
    double codebook = 0, kinds = 0, events = 0;
    double total() const { return codebook + kinds + events; }
};

// An event is a source and a target sound, either of which may be kGap; two gaps stand for the word end.
class SymbolCounts {
public:
    // The first three are those of Move.
    enum Kind : std::uint8_t { kMatch, kDeletion, kInsertion, kEnd };
    // For each Move, the part of a step's cost that its count does not decide: [0] for a new event, [1] for a used one.
    using Prices = std::array<std::array<double, 2>, 3>;

    SymbolCounts(int source_sounds, int target_sounds, SymbolModel model, Code code);

    int source_sounds() const { return source_sounds_; }
    int target_sounds() const { return width_ - 1; }
    const CountCode& code() const { return code_; }
    int total() const { return totals_[kMatch] + totals_[kDeletion] + totals_[kInsertion] + totals_[kEnd]; }
    int total(Kind kind) const { return totals_[kind]; }

    // Row-major, with the gap first on both sides.
    std::span<const int> matrix() const { return counts_; }
    // The counts of one source sound or of kGap, to be indexed by a target sound or by kGap.
    const int* row(Sound source) const { return counts_.data() + (source + 1) * width_ + 1; }
    int count(Sound source, Sound target) const { return row(source)[target]; }

    int cell(Sound source, Sound target) const { return (source + 1) * width_ + target + 1; }
    // Changes some cells of the matrix and none of the totals, so it must be undone before any cost is asked for.
    void shift(std::span<const int> cells, int change) {
        for (const int cell : cells) counts_[cell] += change;
    }

    // `change` may be negative, but no count may fall below 0.
    void add(Sound source, Sound target, int change) {
        const Kind kind = kind_of(source, target);
        int& count = counts_[cell(source, target)];
        used_[kind] += (count == 0) - (count + change == 0);
        totals_[kind] += change;
        count += change;
    }
    // Adds the columns of an alignment and its word end.
    [[gnu::flatten]] void add(Word source, Word target, std::span<const Move> path, int change) {
        for_each_column(path, source, target, [&](Sound s, Sound t) { add(s, t, change); });
        add(kGap, kGap, change);
    }

    // The same for a change of 1 or -1. Returns the rise in the counts' own terms, which the total is frame() less.
    double add_terms(Word source, Word target, std::span<const Move> path, int change);

    // The change in the total if the event were added.
    double step_bits(Sound source, Sound target) const;
    // The change in the total if the alignment were added.
    double added_bits(Word source, Word target, std::span<const Move> path);
    CostParts parts() const;
    // The cost before the counts' own terms are taken off it.
    CostParts frame() const;
    Prices prices() const { return {price(kMatch), price(kDeletion), price(kInsertion)}; }

    // Steps for the lattice, each at the cost that it would have as the next event. They last until the counts change.
    auto costs(Word source, Word target) const {
        const auto cost = [this, base = prices()](Kind kind, int count) {
            return base[kind][count > 0] - code_.gain(count);
        };
        return StepsOf{[=, this](int i, int j) { return cost(kMatch, count(source[i], target[j])); },
                       [=, this](int i, int) { return cost(kDeletion, count(source[i], kGap)); },
                       [=, this](int, int j) { return cost(kInsertion, count(kGap, target[j])); }};
    }

private:
    // The events that share one code.
    struct Group {
        int events, used, total;
    };

    static Kind kind_of(Sound source, Sound target) { return static_cast<Kind>(2 * (source < 0) + (target < 0)); }
    int events_of(Kind kind) const {
        return (kind & kInsertion ? 1 : source_sounds()) * (kind & kDeletion ? 1 : target_sounds());
    }
    Group group_of(Kind kind) const;
    CostParts frame(Group group) const;
    // Infinite where the kind has no such event.
    std::array<double, 2> price(Kind kind) const;

    int source_sounds_, width_;
    SymbolModel model_;
    CountCode code_;
    std::vector<int> counts_;
    std::array<int, 4> totals_{}, used_{};
};

} // namespace etymon
