// The history of a family on its tree: a word for every node of every cognate set, found in a few steps.
#pragma once

#include <memory>

#include "etymon/tasks/reconstruct/descent.hpp"
#include "etymon/tasks/reconstruct/evidence.hpp"

namespace etymon::reconstruction {

// The words of the root's language, if it has one, are the known proto-forms. Any order of calls is safe.
class FamilyHistory {
public:
    // `sets` are those to reconstruct; ties are broken by their order. `typed` has further known proto-forms, by set,
    // and may end early. `jobs` threads share the work, which changes no result. Throws std::invalid_argument for
    // anything out of range.
    FamilyHistory(const AlignedSets& aligned, Tree tree, std::shared_ptr<const ChangePrior> prior,
                  std::span<const int> sets, const std::vector<std::vector<Sound>>& typed, int jobs);

    // Seeks the history with the shortest description, without networks or known proto-forms. A call takes one round,
    // and returns whether it was the last.
    bool learn();
    // In nats. It depends on where the tree's root is, since mergers and losses cannot be undone.
    double description_length();
    // From 0 to 1: how far the family is so free of exceptions that the tree's model can be taken at its word.
    double regularity() const;

    // For each set of the corpus, the words that the known proto-forms lead `predict` to expect. `follow` uses them.
    void expect(const std::vector<std::vector<Prediction>>& predictions);
    // Chooses the proto-forms anew. Throws std::invalid_argument if the network is not for this step.
    void choose(Step step, const Network& network);
    // What `choose` would be asked in the sets that have a word in `truths`, with the answers.
    Batch examples(Step step, const std::vector<std::vector<Sound>>& truths) const;

    // Fits the inner nodes to the proto-forms.
    void finish();
    std::vector<Split> splits() { return unconditioned_splits(lineages_, tree_, *prior_, irregularity_); }

    const ChangePrior& prior() const { return *prior_; }
    const std::vector<Lineage>& lineages() const { return lineages_; }

private:
    void show_known();

    Tree tree_;
    std::shared_ptr<const ChangePrior> prior_;
    std::vector<Lineage> lineages_;
    std::vector<std::vector<Sound>> first_; // the root's row of each lineage after `compare`
    int jobs_, rounds_ = 0;
    double irregularity_ = 1;
};

} // namespace etymon::reconstruction
