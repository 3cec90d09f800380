// The two ways to better the words of the inner nodes: one column at a time, and one correspondence at a time.
#pragma once

#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

enum class Root : std::uint8_t { free, fixed };

// Gives each column its likeliest sounds at the inner nodes (Felsenstein's pruning), under changes learned from all
// other columns, or with `kByPrior` from none. The posterior of each option for the root is kept under `verdict`.
void infer_columns(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root, Verdict verdict,
                   int jobs);

// Tries each change a > b the other way round: the ancestors get b in all its words at once, and it is the other
// branches that changed. This is kept where it shortens the description, as when a split without a condition turns out
// to be a merger elsewhere. No single column can make that move, since all the others hold it back.
// Returns the family's irregularity: the nats that it takes, for each sound of the attested languages, to say which
// words have which reflex. Without exceptions it would be near 0; real families have 0.3 to 1.3.
double reverse_changes(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root, int jobs);

inline constexpr double kRegular = 0.35; // below this irregularity, a finer search pays

// A sound of the root that becomes `reflex` on the branch above `node` in some words, and no condition says in which.
struct Split {
    int node;
    Sound sound, reflex;
};
// Those that are too common for the family's exceptions, so that the sound must have been two. The highest come first.
std::vector<Split> unconditioned_splits(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior,
                                        double irregularity);

// In nats: the changes of all branches, and the sounds at the top of each lineage.
double description_length(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior);

} // namespace etymon::reconstruction
