// The code of one language's words given their cognates in another, and how much of a word it fails to save.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/lattice.hpp"

namespace etymon {

// The base letter, the class and the type of a sound, as numbers that are equal where sounds agree.
struct SoundLabels {
    int base, sound_class, type;
    bool vowel;
};

// The sounds of one language. Its words name them by their place here.
struct Phonemes {
    // Both have an entry for each sound of the family.
    Phonemes(std::span<const int> counts, std::span<const SoundLabels> family_kinds);

    std::vector<Sound> sounds;
    std::vector<SoundLabels> kinds;
    std::vector<double> frequencies;
    std::vector<double> prior_sums; // as those of a SoundCode of the language with itself
    int size() const { return static_cast<int>(sounds.size()); }
};

// Reuse one for many pairs of languages: it keeps its memory.
class SoundCode {
public:
    // Forgets all words.
    void start(const Phonemes& first, const Phonemes& second);

    // Aligns two cognates by their sounds' kinds alone, so that the alignment cannot flatter the code, and counts
    // the columns. Word pairs are numbered from 0.
    void add(Word first, Word second);

    // After all words are added: the bits of each word given the other, as a share from 0 to 1 of their bits alone.
    // Both are net of what the words would cost if the languages were the same.
    double lost_share(int pair) const;

private:
    using Column = std::array<int, 2>; // a sound of each side; a gap is the size of the inventory

    std::size_t cell(Column column) const { return column[0] * width_ + column[1]; }

    std::array<const Phonemes*, 2> sides_{};
    std::size_t width_ = 0;
    std::vector<std::uint8_t> steps_; // by cell: how far apart the sounds are
    std::vector<int> counts_;         // by cell
    std::array<std::vector<int>, 2> totals_;
    std::array<std::vector<double>, 2> prior_sums_; // over the other side's sounds and the gap
    std::vector<Column> columns_;
    std::vector<std::size_t> starts_;
    Lattice lattice_;
    Path path_;
};

} // namespace etymon
