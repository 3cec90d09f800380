// The code of one language's words given their cognates in another, and how much of a word it fails to save.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/lattice.hpp"
#include "etymon/models/correspondences.hpp"

namespace etymon {

// Odds by whether two sounds agree in their base letter, class or type. They are coarser than the phonetic prior's, so
// that a distance rests on the counts and on no fitted weight.
Correspondences coarse_correspondences(const SoundTable& table);

// Reuse one for many pairs of languages: it keeps its memory, and an alignment serves wherever its words recur.
class SoundCode {
public:
    // Two aligned words, as a run of the columns that the code keeps.
    struct Aligned {
        int start = 0, size = 0;
    };

    explicit SoundCode(const Correspondences& family) : family_(family) {}

    // Without a path they are aligned by the family's odds alone, so that the alignment cannot flatter the code.
    Aligned align(Word first, Word second);
    Aligned align(Word first, Word second, const Path& path);
    void forget_alignments() { columns_.clear(); }

    // Counts the columns of all cognates of two languages, in place of any earlier ones. The priors must be normalized,
    // and outlive their use.
    void count(const ReflexPrior& first, const ReflexPrior& second, std::span<const Aligned> cognates);
    // Of two that were counted: the bits of each word given the other, as a share from 0 to 1 of their bits `alone`.
    // Both are net of what the words would cost if the languages were the same.
    double lost_share(Aligned words, double alone);

private:
    struct SoundPair {
        std::array<std::int16_t, 2> sounds;
        // In its two words: how often the column stands, and each of its sounds on its side.
        std::uint8_t own;
        std::array<std::uint8_t, 2> own_totals;
    };
    // The probability of a column given the other side, and if the languages were the same. Each is a product over the
    // two directions, and counts the column twice.
    struct ColumnChances {
        double given = 0, same = 0;
    };
    struct CellCount {
        int cell;
        float count = 0;
        ColumnChances usual{}; // if its sounds stand once in their words; worked out when first needed
    };

    std::span<const SoundPair> columns(Aligned words) const {
        return std::span(columns_).subspan(words.start, words.size);
    }
    int letter(const SoundPair& column, int side) const {
        return priors_[side]->inventory().letter(column.sounds[side]);
    }
    int cell(const SoundPair& column) const {
        return letter(column, 0) * priors_[1]->inventory().size() + letter(column, 1);
    }
    ColumnChances chances(const SoundPair& column, float count) const;

    const Correspondences& family_;
    std::vector<SoundPair> columns_;
    std::array<const ReflexPrior*, 2> priors_{};
    std::vector<int> places_; // by cell, which stands for a letter of each side: its place in `tallies_`
    std::vector<int> cells_;  // those in use
    std::vector<CellCount> tallies_;
    std::array<std::vector<float>, 2> totals_; // by side and letter
    Lattice lattice_;
    Path path_;
};

} // namespace etymon
