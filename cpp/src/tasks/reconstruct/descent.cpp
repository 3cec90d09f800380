#include "etymon/tasks/reconstruct/descent.hpp"

#include <map>
#include <optional>
#include <set>

#include "etymon/core/threads.hpp"
#include "etymon/tasks/reconstruct/pruning.hpp"

namespace etymon::reconstruction {
namespace {

constexpr int kAll = -1;                 // environments
constexpr double kWorthReversing = 0.01; // of the sites of a sound, each of which a trial must count
constexpr int kFewestToReverse = 3, kMostLevels = 6;
constexpr double kSetback = 5; // nats: a reversal that falls further short is seldom saved by a higher node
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
    const int column = site.column();
    for (int node = lineage.above[site.node()]; node != Tree::kNone; node = lineage.above[node])
        if (lineage.at(node, column) != *site.parent || lineage.words[node] >= 0) return false;
    return lineage.reach == lineage.root();
}

int witnesses_below(const Site& site) {
    return static_cast<int>(std::ranges::count_if(site.lineage->witnesses, [&, own = site.node()](int node) {
        while (node < own) node = site.lineage->above[node];
        return node == own;
    }));
}

// Sets the options' posteriors, and gives the likeliest. `priors` are by sound + 1.
Sound judge_options(Column& column, std::span<double> likelihoods, std::span<const double> priors, Verdict verdict) {
    double total = 0;
    for (std::size_t k = 0; k < column.options.size(); ++k)
        total += likelihoods[k] *= priors[column.options[k].sound + 1];
    for (std::size_t k = 0; k < column.options.size(); ++k)
        column.options[k].on_tree[verdict] = static_cast<float>(likelihoods[k] / total);
    return std::ranges::max(column.options, {}, [&](const Option& option) { return option.on_tree[verdict]; }).sound;
}

class Reversal {
public:
    Reversal(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root, int jobs)
        : tree_(tree), root_(root), sites_(tree.size()), known_(tree.size()), proto_(lineages, prior.size()),
          code_(prior) {
        const SiteIndex index(lineages, tree);
        // A copy takes no more room than it needs.
        in_parallel(jobs, tree.root(),
                    [&, own = Sites()](int node) mutable { index.gather(node, own), sites_[node] = own; });
        double spread = 0, sounds = 1;
        for (int node = 0; node < tree.root(); ++node) {
            if (tree.language(node) == Tree::kNone) continue;
            for (int letter = 0; letter < sites_[node].sounds().size(); ++letter) {
                const Sound sound = sites_[node].sounds().sound(letter);
                known_[node][sound].length = code_.length(sound, sites_[node]);
                for (const Reflex& reflex : code_.reflexes()) spread += reflex.spread;
                sounds += sound == kGap ? 0 : static_cast<double>(sites_[node].of(sound).size());
            }
        }
        irregularity_ = spread / sounds;
        proto_.weight = kProtoWeight + irregularity_ / 2;
    }

    double irregularity() const { return irregularity_; }
    const std::set<Lineage*>& changed() const { return changed_; }

    void try_branch(int node) {
        std::vector<std::pair<Sound, Sound>> changes;
        for (int letter = 0; letter < sites_[node].sounds().size(); ++letter) {
            const Sound sound = sites_[node].sounds().sound(letter);
            for (const Site& site : sites_[node].of(sound))
                if (*site.child != sound) changes.emplace_back(sound, *site.child);
        }
        std::ranges::sort(changes);
        std::vector<std::pair<std::pair<Sound, Sound>, int>> order;
        for (const auto& change : changes)
            ++(order.empty() || order.back().first != change ? order.emplace_back(change, 0) : order.back()).second;
        std::ranges::stable_sort(order, std::greater(), [](const auto& change) { return change.second; });
        for (const auto& [change, count] : order) {
            if (count < kFewestToReverse) break;
            const auto [from, to] = change;
            if (count < kWorthReversing * static_cast<double>(sites_[node].of(from).size())) continue;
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

    struct KnownCell {
        std::optional<double> length;
        EnvironmentTotals totals;
    };

    // Of a cell as the lineages are now, with the sites that have come from another.
    double measure(Cell cell, std::span<const Site> more = {}) {
        return code_.length(cell.second, sites_[cell.first], more, &known_[cell.first][cell.second].totals);
    }

    // Of a cell as it was before the trial.
    double length(Cell cell) {
        std::optional<double>& known = known_[cell.first][cell.second].length;
        if (!known) known = measure(cell);
        return *known;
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
            lineage->columns[column].filled = true;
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
        measure({branch, from});
        const auto reflex = std::ranges::find(code_.reflexes(), to, &Reflex::sound);
        if (reflex == code_.reflexes().end() || reflex->kind == Reflex::kAnywhere) return {};
        std::set<int> found;
        for (const Site& site : sites_[branch].of(from))
            if (*site.child == to) found.insert((*site.place)[reflex->kind]);
        return found.size() > 1 ? std::vector(found.begin(), found.end()) : std::vector<int>();
    }

    // The new sound goes up one node at a time, and stays as far up as gains most. Returns whether it stayed.
    bool try_change(int branch, Sound from, Sound to, int environment) {
        std::vector<Cursor> cursors;
        for (const Site& site : sites_[branch].of(from))
            if (*site.child == to && (environment == kAll || std::ranges::count(*site.place, environment) > 0))
                cursors.push_back({site.lineage, site.node(), site.column()});
        const double before = proto_.length(from) + proto_.length(to);
        std::vector<std::vector<Cursor>> levels;
        std::map<Cell, double> gains, best_gains;
        const double needed = 0.01 + irregularity_ * static_cast<double>(cursors.size());
        double best = needed;
        std::size_t kept = 0;
        for (int node = tree_.parent(branch); levels.size() < kMostLevels; node = tree_.parent(node)) {
            climb(cursors, from);
            if (std::ssize(cursors) < kFewestToReverse) break;
            const std::vector<Cell> cells = touched(cursors, node, from, to);
            for (const Cell& cell : cells) length(cell);
            assign(levels.emplace_back(cursors), from, to);
            for (const auto& [own, sound] : cells) {
                const auto moved = sound == to && own != node ? sites_[own].of(from) : std::span<const Site>();
                gains[{own, sound}] = length({own, sound}) - measure({own, sound}, moved);
            }
            double gain = before - proto_.length(from) - proto_.length(to);
            double above = 0; // the part of the node's own branch, which the next step would undo
            for (const auto& [cell, part] : gains) gain += part, above += cell.first == node ? part : 0;
            if (gain > best) best = gain, best_gains = gains, kept = levels.size();
            if (gain - above < needed - kSetback) break;
        }
        for (; levels.size() > kept; levels.pop_back()) assign(levels.back(), to, from);
        for (const Cursor& at : kept > 0 ? levels[0] : std::span<Cursor>()) changed_.insert(at.lineage);
        for (const auto& [cell, gain] : best_gains) {
            known_[cell.first][cell.second].length = length(cell) - gain;
            if (cell.second != from) continue;
            std::vector<Site>&gaining = sites_[cell.first].of(to), &old = sites_[cell.first].of(from);
            const auto moved = [&](const Site& site) { return *site.parent != from; };
            std::ranges::copy_if(old, std::back_inserter(gaining), moved);
            if (std::erase_if(old, moved) > 0) known_[cell.first][from].totals = known_[cell.first][to].totals = {};
        }
        return kept > 0;
    }

    const Tree& tree_;
    Root root_;
    std::vector<Sites> sites_;
    std::vector<std::map<Sound, KnownCell>> known_;
    ProtoSounds proto_;
    ReflexCode code_;
    double irregularity_;
    std::set<Lineage*> changed_;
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

void infer_columns(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root, Verdict verdict,
                   int jobs) {
    const bool learned = verdict != kByPrior;
    std::vector<BranchModel> branches(tree.size());
    if (learned) {
        const SiteIndex index(lineages, tree);
        in_parallel(jobs, tree.root(), [&, sites = Sites(), code = ReflexCode(prior)](int node) mutable {
            index.gather(node, sites);
            branches[node] = BranchModel(sites, prior.table(), code);
        });
    }
    const ProtoSounds proto(lineages, prior.size());
    std::vector<double> priors;
    for (Sound sound = kGap; sound < prior.size(); ++sound)
        priors.push_back(std::exp(-kPriorPower * proto.surprise(sound)));
    const auto count = static_cast<int>(lineages.size());
    in_parallel(jobs, count, [&, pruning = Pruning(branches, prior, learned)](int index) mutable {
        Lineage& lineage = lineages[index];
        bool changed = false;
        const auto assign = [&](int column, auto sound_of) {
            for (int node = 0; node < lineage.size(); ++node)
                changed |= std::exchange(lineage.at(node, column), sound_of(node)) != sound_of(node);
        };
        for (int k = 0; k < lineage.width(); ++k) {
            Column& column = lineage.columns[k];
            const bool stays_empty = column.slot > 0 && !lineage.has_sound(k);
            column.filled = column.slot > 0 && !stays_empty;
            if (const auto sound =
                    stays_empty || (column.slot > 0 && root == Root::free) ? kGap : unanimous(lineage, k, root)) {
                for (Option& option : column.options) option.on_tree[verdict] = option.sound == *sound ? 1 : 0;
                if (!stays_empty) assign(k, [own = *sound](int /*node*/) { return own; });
                continue;
            }
            const Sound likeliest = judge_options(column, pruning.climb(lineage, k), priors, verdict);
            const Word chosen =
                pruning.descend(lineage, k, root == Root::free ? likeliest : lineage.at(lineage.root(), k));
            assign(k, [&](int node) { return chosen[node]; });
        }
        if (changed) lineage.find_places(prior.table());
    });
}

double reverse_changes(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior, Root root, int jobs) {
    Reversal reversal(lineages, tree, prior, root, jobs);
    for (int node = 0; node < tree.root(); ++node) reversal.try_branch(node);
    for (Lineage* lineage : reversal.changed()) lineage->find_places(prior.table());
    return reversal.irregularity();
}

std::vector<Split> unconditioned_splits(std::span<Lineage> lineages, const Tree& tree, const ChangePrior& prior,
                                        double irregularity) {
    const SiteIndex index(lineages, tree);
    Sites sites;
    ReflexCode code(prior);
    std::vector<Split> splits;
    for (int node = tree.root() - 1; node >= 0; --node) {
        index.gather(node, sites);
        for (Sound sound = 0; sound < prior.size(); ++sound) {
            if (sites.sounds().letter(sound) == Inventory::kUnknown) continue;
            std::vector<Site>& own = sites.of(sound);
            if (std::ranges::count_if(own, [&](const Site& site) { return *site.child != sound; }) < kFewestInSplit)
                continue;
            std::erase_if(own, [](const Site& site) { return !is_inherited(site); });
            code.length(sound, sites);
            std::vector<Reflex> reflexes = code.reflexes();
            if (reflexes.empty() || reflexes[0].count < kFewestInSplit) continue;
            // A condition that the proto-language has will do too, though a later change has hidden it.
            for (Site& site : own) site.place = &site.lineage->place(site.lineage->root(), site.column());
            code.length(sound, sites);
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
    const SiteIndex index(lineages, tree);
    Sites sites;
    for (int node = 0; node < tree.root(); ++node) {
        index.gather(node, sites);
        for (int letter = 0; letter < sites.sounds().size(); ++letter)
            nats += code.length(sites.sounds().sound(letter), sites);
    }
    return nats;
}

} // namespace etymon::reconstruction
