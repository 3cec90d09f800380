// The code of one language's words given their cognates in another, and how much of a word it fails to save.
#pragma once

#include <array>
#include <vector>

#include "etymon/models/correspondences.hpp"
#include "etymon/models/reflexes.hpp"

namespace etymon {

// Odds by whether two sounds agree in their base letter, class or type. They are coarser than the phonetic prior's, so
// that a distance rests on the counts and on no fitted weight.
Correspondences coarse_correspondences(const SoundTable& table);

// Reuse one for many pairs of languages: it keeps its memory.
class SoundCode {
public:
    explicit SoundCode(const Correspondences& family) : family_(family) {}

    // Forgets all words. The priors must be normalized, and outlive their use.
    void start(const ReflexPrior& first, const ReflexPrior& second);

    // Counts the columns of two cognates. Without a path they are aligned by the family's odds alone, so that the
    // alignment cannot flatter the code. Word pairs are numbered from 0.
    void add(Word first, Word second);
    void add(Word first, Word second, const Path& path);

    // After all words are added: the bits of each word given the other, as a share from 0 to 1 of their bits alone.
    // Both are net of what the words would cost if the languages were the same.
    double lost_share(int pair) const;

private:
    using Column = std::array<Sound, 2>;

    const Correspondences& family_;
    std::array<const ReflexPrior*, 2> priors_{};
    std::array<ReflexModel, 2> reflexes_; // of each side's sounds in the other
    std::vector<Column> columns_;
    std::vector<std::size_t> starts_;
    Lattice lattice_;
    Path path_;
};

} // namespace etymon
