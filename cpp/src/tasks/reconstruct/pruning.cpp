#include "etymon/tasks/reconstruct/pruning.hpp"

namespace etymon::reconstruction {
namespace {

constexpr std::size_t kMostStates = 24;
constexpr double kNegligible = 1e-4;
// If so many languages of a subgroup have the word, and all have one sound, then so had their ancestor.
constexpr int kFewestAgreeing = 8;
constexpr double kTied = 1.001; // as when a change suits two branches alike
constexpr Sound kNoneYet = -2, kSeveral = -3;

} // namespace

void Pruning::list_states(const Column& column) {
    for (const Sound sound : states_) state_of_[sound + 1] = 0;
    states_.clear();
    const auto add = [&](Sound sound) {
        if (state_of_[sound + 1] > 0) return;
        states_.push_back(sound);
        state_of_[sound + 1] = static_cast<int>(states_.size());
    };
    for (const Option& option : column.options) add(option.sound);
    for (const Sound sound : column.attested) add(sound);
    open_ = std::max(column.options.size(), std::min(states_.size(), kMostStates));
    changes_.resize(states_.size() * open_);
    for (std::size_t a = 0; a < open_; ++a)
        for (std::size_t b = 0; b < states_.size(); ++b)
            changes_[b * open_ + a] = a == b ? 0 : prior_.change(states_[a], states_[b]);
    values_.assign(states_.size() + 1, 0);
    of_changes_.resize(open_), means_.resize(open_), seen_.resize(open_);
}

// A node is fixed if it is attested or its languages agree. `chosen_` gets the sounds of those.
void Pruning::find_roles(const Lineage& lineage, int column) {
    const int root = lineage.root();
    chosen_.assign(lineage.size(), kNoneYet);
    agreeing_.assign(lineage.size(), 0);
    forks_.assign(lineage.size(), 0);
    roles_.assign(lineage.size(), Role::open);
    for (int node = 0; node < root; ++node) {
        if (lineage.words[node] >= 0) chosen_[node] = lineage.at(node, column), agreeing_[node] = 1;
        const int parent = lineage.above[node];
        chosen_[parent] = chosen_[parent] == kNoneYet || chosen_[parent] == chosen_[node] ? chosen_[node] : kSeveral;
        agreeing_[parent] += agreeing_[node];
        ++forks_[parent];
    }
    for (int node = root - 1; node >= 0; --node) {
        const int parent = lineage.above[node];
        if (roles_[parent] != Role::open && lineage.words[parent] < 0)
            roles_[node] = Role::below_fixed;
        else if (lineage.words[node] >= 0 ||
                 (chosen_[node] != kSeveral && forks_[node] > 1 && agreeing_[node] >= kFewestAgreeing))
            roles_[node] = Role::fixed;
    }
}

inline BranchModel::Reflexes Pruning::reflexes(const Lineage& lineage, int node, int column, Sound sound) const {
    const int parent = lineage.above[node];
    const bool counted = counted_ && node < lineage.reach && lineage.at(parent, column) == sound;
    return branches_[lineage.nodes[node]].reflexes(sound, lineage.place(parent, column),
                                                   counted ? lineage.at(node, column) : BranchModel::kUncounted);
}

std::span<double> Pruning::climb(const Lineage& lineage, int column) {
    list_states(lineage.columns[column]);
    find_roles(lineage, column);
    inside_.resize(std::max(inside_.size(), open_ * lineage.size()));
    for (int node = 0; node < lineage.size(); ++node)
        if (roles_[node] == Role::open) std::ranges::fill(inside(node), 1);
    const auto value = [values = values_.data(), state_of = state_of_.data() + 1](Sound sound) {
        return values[state_of[sound]];
    };
    for (int node = 0; node < lineage.root(); ++node) {
        const int parent = lineage.above[node];
        if (roles_[parent] != Role::open) continue;
        std::ranges::fill(values_, 0);
        const float* of_changes = of_changes_.data();
        std::uint64_t valued = 0;
        if (roles_[node] == Role::fixed) {
            const int state = state_of_[chosen_[node] + 1];
            values_[state] = 1;
            valued = BranchModel::bit(chosen_[node]);
            of_changes = &changes_[(state - 1) * open_];
        } else {
            std::ranges::fill(of_changes_, 0);
            for (std::size_t b = 0; b < open_; ++b) {
                if (inside(node)[b] <= kNegligible) continue;
                valued |= BranchModel::bit(states_[b]);
                const float weight = values_[b + 1] = static_cast<float>(inside(node)[b]);
                for (std::size_t a = 0; a < open_; ++a) of_changes_[a] += weight * changes_[b * open_ + a];
            }
        }
        const std::span<double> above = inside(parent);
        const Place& place = lineage.place(parent, column);
        const BranchModel& branch = branches_[lineage.nodes[node]];
        const Sound source = counted_ && node < lineage.reach ? lineage.at(parent, column) : kNoneYet;
        const Sound reflex = lineage.at(node, column);
        std::size_t seen = 0;
        for (std::size_t a = 0; a < open_; ++a) {
            const float rate = branch.rate(states_[a]);
            const auto [counted, share] = branch.outline(states_[a]);
            means_[a] = share * ((1 - rate) * values_[a + 1] + rate * of_changes[a]);
            seen_[seen] = static_cast<int>(a);
            seen += static_cast<std::size_t>(((counted & valued) != 0) | (states_[a] == source));
        }
        for (const int a : std::span(seen_).first(seen)) {
            const Sound own = states_[a] == source ? reflex : BranchModel::kUncounted;
            means_[a] = branch.reflexes(states_[a], place, own).mean(value, of_changes[a]);
        }
        double best = 0;
        for (std::size_t a = 0; a < open_; ++a) best = std::max(best, above[a] *= means_[a] + 1e-20);
        for (const double unit = 1 / best; double& one : above) one = std::max(one * unit, 1e-100);
    }
    return inside(lineage.root());
}

std::span<const Sound> Pruning::descend(const Lineage& lineage, int column, Sound root) {
    chosen_.back() = root;
    // Ties go either way by turns. One way alone would make counts that the next round takes for evidence.
    const bool earlier = (lineage.width() / 2 + column / 2) % 2 == 0;
    for (int node = lineage.root() - 1; node >= 0; --node) {
        if (roles_[node] != Role::open) continue;
        const Sound source = chosen_[lineage.above[node]];
        const BranchModel::Reflexes from_source = reflexes(lineage, node, column, source);
        const std::span<const double> own = inside(node);
        double best = -1;
        std::size_t taken = 0;
        const auto weigh = [&](std::size_t b) {
            if (own[b] <= best) return; // no probability is above 1
            const Sound sound = states_[b];
            const auto is_it = [&](Sound reflex) { return reflex == sound ? 1.0F : 0.0F; };
            const double value = own[b] * from_source.mean(is_it, sound == source ? 0 : prior_.change(source, sound));
            if ((b < taken) == earlier ? value * kTied > best : value > best * kTied) best = value, taken = b;
        };
        const auto unchanged = static_cast<std::size_t>(state_of_[source + 1] - 1);
        if (unchanged < open_) weigh(unchanged);
        for (std::size_t b = 0; b < open_; ++b)
            if (b != unchanged) weigh(b);
        chosen_[node] = states_[taken];
    }
    return chosen_;
}

} // namespace etymon::reconstruction
