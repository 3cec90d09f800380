#include "etymon/tasks/reconstruct/descent.hpp"

#include <optional>
#include <set>

namespace etymon::reconstruction {
namespace {

constexpr std::size_t kMostStates = 24;
constexpr double kNegligible = 1e-6;
constexpr int kAll = -1;                 // environments
constexpr double kWorthReversing = 0.01; // of the sites of a sound, each of which a trial must count
constexpr int kFewestToReverse = 3, kMostLevels = 6;
// Sound change is regular, so a distinction costs less in the proto-language than as a split without a condition.
// The less regular a family is, the less that holds, and the more a reversal must gain for each of its words.
constexpr double kProtoWeight = 0.5;
constexpr double kSoundCost = 8;    // nats for one more sound in the inventory
constexpr double kPriorPower = 0.8; // of a sound's frequency, in its prior at the root
// Either side of a split needs so many words, and such a share of them. The best environment must leave so many nats
// unexplained, and such a share of them.
constexpr int kFewestInSplit = 5;
constexpr double kLeastShare = 0.15, kLeastSpread = 12, kUnexplained = 0.6;
constexpr double kForeseen = 0.7; // of the words with the reflex: then it has a condition, with exceptions

// The sounds at the tops of the lineages.
class ProtoSounds {
public:
    ProtoSounds(std::span<const Lineage> lineages, int sounds) : counts_(sounds + 1) {
        for (const Lineage& lineage : lineages)
            for (int k = 0; k < lineage.width(); ++k) add(lineage.at(lineage.reach, k), 1);
        for (Sound sound = 0; sound < sounds; ++sound) total_ += counts_[sound + 1];
    }

    double weight = kProtoWeight;
    void add(Sound sound, int times) { counts_[sound + 1] += times; }
    double surprise(Sound sound) const { return sound == kGap ? 0 : -std::log((counts_[sound + 1] + 0.5) / total_); }
    double length(Sound sound) const {
        const double count = counts_[sound + 1];
        return weight * count * surprise(sound) + (sound == kGap ? 0 : kSoundCost * count / (count + 2));
    }

private:
    std::vector<int> counts_;
    double total_ = 1;
};

// Whether a site's parent has kept its sound from a root that the set reaches.
bool is_inherited(const Site& site) {
    const Lineage& lineage = *site.lineage;
    for (int node = lineage.above[site.node()]; node != Tree::kNone; node = lineage.above[node])
        if (lineage.at(node, site.column) != *site.parent || lineage.words[node] >= 0) return false;
    return lineage.reach == lineage.root();
}

int witnesses_below(const Site& site) {
    return static_cast<int>(std::ranges::count_if(site.lineage->witnesses, [&](int node) {
        while (node < site.node()) node = site.lineage->above[node];
        return node == site.node();
    }));
}

class Pruning {
public:
    Pruning(const BranchModel& model, bool counted) : model_(model), counted_(counted) {}

    // The likelihood of the column's attested sounds for each state of each node.
    void climb(const Lineage& lineage, int column) {
        states_.clear();
        for (const Option& option : lineage.columns[column].options) states_.push_back(option.sound);
        for (const Sound sound : lineage.columns[column].attested)
            if (states_.size() < kMostStates && std::ranges::find(states_, sound) == states_.end())
                states_.push_back(sound);
        inside_.assign(states_.size() * lineage.size(), 1);
        for (int node = 0; node < lineage.root(); ++node) {
            const int parent = lineage.above[node];
            if (lineage.words[parent] >= 0) continue;
            const std::span<double> own = inside(node), above = inside(parent);
            double best = 0;
            for (std::size_t a = 0; a < states_.size(); ++a) {
                const auto reflexes = reflexes_at(lineage, node, column, states_[a]);
                double sum = lineage.words[node] >= 0 ? reflexes(lineage.at(node, column)) : 0;
                for (std::size_t b = 0; lineage.words[node] < 0 && b < states_.size(); ++b)
                    if (own[b] > kNegligible) sum += own[b] * reflexes(states_[b]);
                best = std::max(best, above[a] *= sum);
            }
            for (double& value : above) value = std::max(value / best, 1e-100);
        }
    }

    std::span<double> inside(int node) { return std::span(inside_).subspan(node * states_.size(), states_.size()); }

    // The sound of each node, given the root's.
    const std::vector<Sound>& descend(const Lineage& lineage, int column, Sound root) {
        chosen_.assign(lineage.size(), root);
        for (int node = lineage.root() - 1; node >= 0; --node) {
            chosen_[node] = lineage.at(node, column);
            if (lineage.words[node] >= 0) continue;
            const auto reflexes = reflexes_at(lineage, node, column, chosen_[lineage.above[node]]);
            double best = -1;
            for (std::size_t b = 0; b < states_.size(); ++b)
                if (const double value = inside(node)[b] * reflexes(states_[b]); value > best)
                    best = value, chosen_[node] = states_[b];
        }
        return chosen_;
    }

private:
    BranchModel::Reflexes reflexes_at(const Lineage& lineage, int node, int column, Sound sound) const {
        const int parent = lineage.above[node];
        const bool counted = counted_ && node < lineage.reach && lineage.at(parent, column) == sound;
        return model_.reflexes(lineage.nodes[node], sound, lineage.place(parent, column),
                               counted ? lineage.at(node, column) : BranchModel::kUncounted);
    }

    const BranchModel& model_;
    bool counted_;
    std::vector<Sound> states_, chosen_;
    std::vector<double> inside_;
};

// Sets the options' posteriors, and gives the likeliest.
Sound judge_options(Column& column, std::span<double> likelihoods, const ProtoSounds& proto, Verdict verdict) {
    double total = 0;
    for (std::size_t k = 0; k < column.options.size(); ++k)
        total += likelihoods[k] *= std::exp(-kPriorPower * proto.surprise(column.options[k].sound));
    for (std::size_t k = 0; k < column.options.size(); ++k)
        column.options[k].on_tree[verdict] = static_cast<float>(likelihoods[k] / total);
    return std::ranges::max(column.options, {}, [&](const Option& option) { return option.on_tree[verdict]; }).sound;
}

class Reversal {
public:
    Reversal(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root)
        : tree_(tree), root_(root), sites_(gather_sites(lineages, tree, prior.table())), lengths_(tree.size()),
          proto_(lineages, prior.size()), code_(prior) {
        double spread = 0, sounds = 1;
        for (int node = 0; node < tree.root(); ++node) {
            if (tree.language(node) == Tree::kNone) continue;
            for (const auto& [sound, own] : sites_[node].by_sound) {
                length({node, sound});
                for (const Reflex& reflex : code_.reflexes()) spread += reflex.spread;
                sounds += sound == kGap ? 0 : static_cast<double>(own.size());
            }
        }
        irregularity_ = spread / sounds;
        proto_.weight = kProtoWeight + irregularity_ / 2;
    }

    double irregularity() const { return irregularity_; }
    // The lineages that were changed, some more than once.
    const std::vector<Lineage*>& changed() const { return changed_; }

    void try_branch(int node) {
        std::map<std::pair<Sound, Sound>, int> changes;
        for (const auto& [sound, sites] : sites_[node].by_sound)
            for (const Site& site : sites)
                if (*site.child != sound) ++changes[{sound, *site.child}];
        std::vector<std::pair<std::pair<Sound, Sound>, int>> order(changes.begin(), changes.end());
        std::ranges::stable_sort(order, std::greater(), [](const auto& change) { return change.second; });
        for (const auto& [change, count] : order) {
            if (count < kFewestToReverse) break;
            const auto [from, to] = change;
            if (count < kWorthReversing * static_cast<double>(sites_[node].by_sound[from].size())) continue;
            if (try_change(node, from, to, kAll) || irregularity_ > kRegular) continue;
            for (const int environment : parts(node, from, to)) try_change(node, from, to, environment);
        }
    }

private:
    using Cell = std::pair<int, Sound>; // a branch, and a sound of its parent
    struct Cursor {
        Lineage* lineage;
        int node, column;
    };

    double length(Cell cell) {
        const auto [entry, fresh] = lengths_[cell.first].try_emplace(cell.second);
        if (fresh) entry->second = code_.length(cell.second, sites_[cell.first]);
        return entry->second;
    }

    // Moves the cursors to their parents, and drops those at which the old sound ends or may not change.
    void climb(std::vector<Cursor>& cursors, Sound from) const {
        std::erase_if(cursors, [&](const Cursor& at) {
            if (at.node == at.lineage->reach) return true;
            const int parent = at.lineage->above[at.node];
            return at.lineage->words[parent] >= 0 || at.lineage->at(parent, at.column) != from ||
                   (root_ == Root::fixed && parent == at.lineage->root());
        });
        for (Cursor& at : cursors) at.node = at.lineage->above[at.node];
    }

    void assign(std::span<const Cursor> cursors, Sound from, Sound to) {
        for (const auto& [lineage, node, column] : cursors) {
            lineage->at(node, column) = to;
            if (node == lineage->reach) proto_.add(from, -1), proto_.add(to, 1);
        }
    }

    // The cells whose length depends on the sounds at the cursors, which are all at `node`.
    std::vector<Cell> touched(std::span<const Cursor> cursors, int node, Sound from, Sound to) const {
        std::vector<Cell> cells;
        for (const int child : tree_.children(node)) cells.insert(cells.end(), {{child, from}, {child, to}});
        for (const auto& [lineage, own, column] : cursors) {
            if (own == lineage->reach) continue;
            const Cell cell{node, lineage->at(lineage->above[own], column)};
            if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
        }
        return cells;
    }

    // The environments of a change, if it has several: it may be two changes, of which only one went the other way.
    std::vector<int> parts(int branch, Sound from, Sound to) {
        code_.length(from, sites_[branch]);
        const auto reflex = std::ranges::find(code_.reflexes(), to, &Reflex::sound);
        if (reflex == code_.reflexes().end() || reflex->kind == Reflex::kAnywhere) return {};
        std::set<int> found;
        for (const Site& site : sites_[branch].by_sound[from])
            if (*site.child == to) found.insert(site.place[reflex->kind]);
        return found.size() > 1 ? std::vector(found.begin(), found.end()) : std::vector<int>();
    }

    // The new sound goes up one node at a time, and stays as far up as gains most. Returns whether it stayed.
    bool try_change(int branch, Sound from, Sound to, int environment) {
        std::vector<Cursor> cursors;
        for (const Site& site : sites_[branch].by_sound[from])
            if (*site.child == to && (environment == kAll || std::ranges::count(site.place, environment) > 0))
                cursors.push_back({site.lineage, site.node(), site.column});
        const double before = proto_.length(from) + proto_.length(to);
        std::vector<std::vector<Cursor>> levels;
        std::map<Cell, double> gains, best_gains;
        double best = 0.01 + irregularity_ * static_cast<double>(cursors.size());
        std::size_t kept = 0;
        for (int node = tree_.parent(branch); levels.size() < kMostLevels; node = tree_.parent(node)) {
            climb(cursors, from);
            if (std::ssize(cursors) < kFewestToReverse) break;
            const std::vector<Cell> cells = touched(cursors, node, from, to);
            for (const Cell& cell : cells) length(cell);
            assign(levels.emplace_back(cursors), from, to);
            for (const auto& [own, sound] : cells) {
                const auto moved = sound == to && own != node ? sites_[own].by_sound[from] : std::span<const Site>();
                gains[{own, sound}] = length({own, sound}) - code_.length(sound, sites_[own], moved);
            }
            double gain = before - proto_.length(from) - proto_.length(to);
            for (const auto& [cell, part] : gains) gain += part;
            if (gain > best) best = gain, best_gains = gains, kept = levels.size();
        }
        for (; levels.size() > kept; levels.pop_back()) assign(levels.back(), to, from);
        for (const Cursor& at : kept > 0 ? levels[0] : std::span<Cursor>()) changed_.push_back(at.lineage);
        for (const auto& [cell, gain] : best_gains) {
            lengths_[cell.first][cell.second] -= gain;
            if (cell.second != from) continue;
            std::vector<Site>&old = sites_[cell.first].by_sound[from], &gaining = sites_[cell.first].by_sound[to];
            const auto moved = [&](const Site& site) { return *site.parent != from; };
            std::ranges::copy_if(old, std::back_inserter(gaining), moved);
            std::erase_if(old, moved);
        }
        return kept > 0;
    }

    const Tree& tree_;
    Root root_;
    std::vector<Sites> sites_;
    std::vector<std::map<Sound, double>> lengths_;
    ProtoSounds proto_;
    ReflexCode code_;
    double irregularity_;
    std::vector<Lineage*> changed_;
};

// The sound that all attested nodes have in the column, if the root has no reason to differ from them.
std::optional<Sound> unanimous(const Lineage& lineage, int column, Root root) {
    if (root == Root::free && (lineage.top != lineage.root() || lineage.witnesses.size() < 2)) return std::nullopt;
    const Sound sound = lineage.at(root == Root::fixed ? lineage.root() : lineage.witnesses[0], column);
    for (int node = 0; node < lineage.root(); ++node)
        if (lineage.words[node] >= 0 && lineage.at(node, column) != sound) return std::nullopt;
    return sound;
}

} // namespace

void infer_columns(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root,
                   Verdict verdict) {
    const bool learned = verdict != kByPrior;
    const BranchModel model(prior, gather_sites(learned ? lineages : std::span<Lineage>(), tree, prior.table()));
    const ProtoSounds proto(lineages, prior.size());
    Pruning pruning(model, learned);
    for (Lineage& lineage : lineages) {
        bool changed = false;
        for (int k = 0; k < lineage.width(); ++k) {
            Column& column = lineage.columns[k];
            const auto own = std::span(lineage.sounds).subspan(k * lineage.size(), lineage.size());
            if (const auto sound = column.slot > 0 && root == Root::free ? kGap : unanimous(lineage, k, root)) {
                for (Option& option : column.options) option.on_tree[verdict] = option.sound == *sound ? 1 : 0;
                changed = changed || std::ranges::count(own, *sound) < std::ssize(own);
                std::ranges::fill(own, *sound);
                continue;
            }
            pruning.climb(lineage, k);
            const Sound likeliest = judge_options(column, pruning.inside(lineage.root()), proto, verdict);
            const std::vector<Sound>& chosen = pruning.descend(lineage, k, root == Root::free ? likeliest : own.back());
            changed = changed || !std::ranges::equal(chosen, own);
            std::ranges::copy(chosen, own.begin());
        }
        if (changed) lineage.find_places(prior.table());
    }
}

double reverse_changes(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root) {
    Reversal reversal(lineages, tree, prior, root);
    for (int node = 0; node < tree.root(); ++node) reversal.try_branch(node);
    for (Lineage* lineage : std::set(reversal.changed().begin(), reversal.changed().end()))
        lineage->find_places(prior.table());
    return reversal.irregularity();
}

std::vector<Split> unconditioned_splits(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior,
                                        double irregularity) {
    std::vector<Sites> sites = gather_sites(lineages, tree, prior.table());
    ReflexCode code(prior);
    std::vector<Split> splits;
    for (int node = tree.root() - 1; node >= 0; --node) {
        for (auto& [sound, own] : sites[node].by_sound) {
            if (sound == kGap) continue;
            std::erase_if(own, [](const Site& site) { return !is_inherited(site); });
            code.length(sound, sites[node]);
            std::vector<Reflex> reflexes = code.reflexes();
            if (reflexes.empty() || reflexes[0].count < kFewestInSplit) continue;
            // A condition that the proto-language has will do too, though a later change has hidden it.
            for (Site& site : own) site.place = site.lineage->place(site.lineage->root(), site.column);
            code.length(sound, sites[node]);
            const auto count = static_cast<int>(own.size());
            for (std::size_t k = 0; Reflex& reflex : reflexes) {
                if (const Reflex& older = code.reflexes()[k++]; older.spread < reflex.spread) reflex = older;
                if (reflex.foreseen > kForeseen * reflex.count) continue;
                const int fewer = std::min(reflex.count, count - reflex.count);
                if (fewer < kFewestInSplit || fewer < kLeastShare * count || reflex.sound == kGap) continue;
                double witnesses = 0;
                for (const Site& site : own) witnesses += *site.child == reflex.sound ? witnesses_below(site) : 0;
                const double expected = 4 * irregularity / std::sqrt(witnesses / reflex.count);
                if (reflex.spread > std::max(kLeastSpread + expected * count, kUnexplained * reflex.anywhere))
                    splits.push_back({node, sound, reflex.sound});
            }
        }
    }
    return splits;
}

double description_length(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior) {
    const ProtoSounds proto(lineages, prior.size());
    ReflexCode code(prior);
    double nats = 0;
    for (Sound sound = kGap; sound < prior.size(); ++sound) nats += proto.length(sound);
    for (const Sites& branch : gather_sites(lineages, tree, prior.table()))
        for (const auto& [sound, sites] : branch.by_sound) nats += code.length(sound, branch);
    return nats;
}

} // namespace etymon::reconstruction
