// The likeliest sounds of one column at the inner nodes, by Felsenstein's pruning.
#pragma once

#include "etymon/tasks/reconstruct/branches.hpp"

namespace etymon::reconstruction {

// Each thread needs its own.
class Pruning {
public:
    // `branches` has a model for each node of the tree. With `counted`, they hold the lineages as these are now.
    Pruning(std::span<const BranchModel> branches, const ChangePrior& prior, bool counted)
        : branches_(branches), prior_(prior), counted_(counted), state_of_(prior.size() + 1) {}

    // The likelihood of the column's attested sounds for each of its options at the root, up to a factor.
    std::span<double> climb(const Lineage& lineage, int column);
    // After `climb`: the sound of each node, given the root's.
    std::span<const Sound> descend(const Lineage& lineage, int column, Sound root);

private:
    enum class Role : std::uint8_t { open, fixed, below_fixed };

    void list_states(const Column& column);
    void find_roles(const Lineage& lineage, int column);
    BranchModel::Reflexes reflexes(const Lineage& lineage, int node, int column, Sound sound) const;
    std::span<double> inside(int node) { return std::span(inside_).subspan(node * open_, open_); }

    std::span<const BranchModel> branches_;
    const ChangePrior& prior_;
    bool counted_;

    std::vector<Sound> states_;  // the options, and then the other attested sounds
    std::size_t open_ = 0;       // how many of them an inner node may have
    std::vector<int> state_of_;  // by sound + 1: its place in `states_` + 1, or 0
    std::vector<float> changes_; // by state, then open state: the prior of a change from the second to the first
    std::vector<Role> roles_;    // by node; likewise the next three
    std::vector<int> agreeing_, forks_;
    std::vector<Sound> chosen_;
    std::vector<double> inside_; // by node, then open state
    // Of the node in hand:
    std::vector<float> values_;             // by state + 1
    std::vector<float> of_changes_, means_; // by open state
    std::vector<int> seen_;                 // the open states for which its branch's counts matter
};

} // namespace etymon::reconstruction
