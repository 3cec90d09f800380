// Giving a node its parent's sounds again, where a daughter shows that it cannot have changed them yet.
#include "etymon/tasks/reconstruct/later_changes.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon::reconstruction {
namespace {

constexpr int kFewestWords = 3;
constexpr double kMostlyUndone = 0.7;
constexpr double kBitsOfAnEnvironment = 3; // in which a change is made
// That an older word must save in the condition of one change, and that it must save in all for a change to happen
// twice.
constexpr double kBitsOfAHint = 4, kBitsOfHappeningTwice = 12;

// The parent's sound, and the node's.
using NodeChange = std::pair<Sound, Sound>;

// One node's word in one lineage.
struct NodeWord {
    Lineage* lineage;
    int node;

    NodeWord above() const { return {lineage, lineage->above[node]}; }
    Word row() const { return lineage->row(node); }
    Sound& at(int column) const { return lineage->at(node, column); }
    NodeChange change(int column) const { return {above().at(column), at(column)}; }
    const Place& place(int column) const { return lineage->place(node, column); }
    bool is_evidence() const { return node < lineage->reach; }
    bool is_changed() const { return !std::ranges::equal(row(), above().row()); }
};

// A column in which a node has the sound of a daughter's change, and whether the daughter has made the change there.
struct ChangeSite {
    NodeWord word;
    int column;
    bool changed;
};
using ChangeSites = std::vector<ChangeSite>;

// Mends one unattested node after another.
class Mender {
public:
    Mender(std::span<Lineage> lineages, const Tree& tree, const SoundTable& table)
        : tree_(tree), table_(table), words_(tree.size()), counts_(environment_starts(table).back()) {
        for (Lineage& lineage : lineages)
            for (int node = 0; node < lineage.root(); ++node) words_[lineage.nodes[node]].push_back({&lineage, node});
    }

    // A change that half the daughters undo, by a change that does nothing else, is left to the others. Returns those
    // changes.
    std::set<NodeChange> hand_down_undone(int node) {
        struct Fate {
            int undone = 0, all = 0;
            std::vector<const Sound*> kept;
            bool is_undone() const { return undone >= kFewestWords && undone >= kMostlyUndone * all; }
        };
        std::map<NodeChange, std::map<int, Fate>> fates; // in each daughter
        for_each_word_below(node, [&](int daughter, const NodeWord& word) {
            const NodeWord parent = word.above();
            if (!parent.is_changed()) return;
            for (int k = 0; k < word.lineage->width(); ++k) {
                const auto [old, changed] = parent.change(k);
                if (old == changed) continue;
                Fate& fate = fates[{old, changed}][daughter];
                ++fate.all, fate.undone += word.at(k) == old ? 1 : 0;
                if (word.at(k) == changed) fate.kept.push_back(&parent.at(k));
            }
        });
        std::set<NodeChange> undone;
        for (const auto& [change, own] : fates) {
            const auto only_undoes = [&, back = NodeChange{change.second, change.first}](const auto& one) {
                return one.second.is_undone() && !has_of_its_own(one.first, back);
            };
            const auto undoing = std::ranges::count_if(own, only_undoes);
            if (2 * undoing < std::ssize(own)) continue;
            std::set<const Sound*> kept; // even by a daughter that undoes the rest
            for (const auto& [daughter, fate] : own)
                if (fate.is_undone()) kept.insert(fate.kept.begin(), fate.kept.end());
            Columns columns = columns_with(node, change);
            std::erase_if(columns, [&](const auto& one) { return kept.contains(&one.first.at(one.second)); });
            put(change.first, columns);
            undone.insert(change);
        }
        return undone;
    }

    // So is a change that hides the condition of a daughter's change, for which `is_asked` holds.
    void hand_down_hiding(int node, const auto& is_asked) {
        const std::vector<ChangeSites> hidden = hidden_changes(node, is_asked);
        const auto all_bits = [&](bool older) {
            double bits = 0;
            for (const ChangeSites& sites : hidden) bits += condition_bits(sites, older);
            return bits;
        };
        while (all_bits(false) > all_bits(true) + kBitsOfHappeningTwice) {
            std::optional<NodeChange> best;
            double fewest = all_bits(false) - kBitsOfHappeningTwice;
            for (const NodeChange& change : changes_near(hidden)) {
                const Columns columns = columns_with(node, change);
                put(change.first, columns);
                if (const double own = all_bits(false); own < fewest) fewest = own, best = change;
                put(change.second, columns);
            }
            if (!best) return;
            put(best->first, columns_with(node, *best));
        }
    }

private:
    using Columns = std::vector<std::pair<NodeWord, int>>;

    // The daughters' words in the lineages that tell what happened above the node.
    void for_each_word_below(int node, const auto& visit) const {
        for (const int daughter : tree_.children(node))
            for (const NodeWord& word : words_[daughter])
                if (word.above().is_evidence()) visit(daughter, word);
    }

    Columns columns_with(int node, NodeChange change) const {
        Columns found;
        for (const NodeWord& word : words_[node])
            for (int k = 0; k < word.lineage->width(); ++k)
                if (word.change(k) == change) found.emplace_back(word, k);
        return found;
    }

    // Whether a node makes a change also of sounds that are older than its parent.
    bool has_of_its_own(int node, NodeChange change) const {
        const auto is_old = [&](const auto& one) {
            const NodeWord parent = one.first.above();
            return parent.is_evidence() && parent.above().at(one.second) == change.first;
        };
        return std::ranges::count_if(columns_with(node, change), is_old) >= kFewestWords;
    }

    void put(Sound sound, const Columns& columns) const {
        for (const auto& [word, column] : columns) word.at(column) = sound, word.lineage->find_places(table_);
    }

    // The daughters' changes whose conditions are far plainer in the words of the node's parent than in its own.
    std::vector<ChangeSites> hidden_changes(int node, const auto& is_asked) {
        std::map<std::pair<int, NodeChange>, int> counts;
        bool any = false;
        for_each_word_below(node, [&](int daughter, const NodeWord& word) {
            any = any || word.above().is_changed();
            if (!word.is_changed()) return;
            for (int k = 0; k < word.lineage->width(); ++k)
                if (word.at(k) != word.above().at(k) && is_asked(word.change(k))) ++counts[{daughter, word.change(k)}];
        });
        std::vector<ChangeSites> found;
        for (const auto& [key, count] : counts) {
            const auto& [daughter, change] = key;
            if (!any || count < kFewestWords) continue;
            ChangeSites sites;
            for (const NodeWord& word : words_[daughter]) {
                const NodeWord parent = word.above();
                const Word row = parent.row();
                for (int k = 0; parent.is_evidence() && k < std::ssize(row); ++k)
                    if (row[k] == change.first) sites.push_back({parent, k, word.at(k) == change.second});
            }
            const double bits = condition_bits(sites, false);
            if (condition_bits(sites, true) < std::min(bits - kBitsOfAHint, bits / 2))
                found.push_back(std::move(sites));
        }
        return found;
    }

    // The node's changes that several of these words have, of other sounds than those in question.
    static std::vector<NodeChange> changes_near(std::span<const ChangeSites> hidden) {
        std::map<NodeChange, int> counts;
        for (const ChangeSites& sites : hidden)
            for (const auto& [word, column, changed] : sites)
                for (int k = 0; k < word.lineage->width(); ++k)
                    if (k != column && word.at(k) != word.above().at(k)) ++counts[word.change(k)];
        std::vector<NodeChange> found;
        for (const auto& [change, count] : counts)
            if (count >= kFewestWords) found.push_back(change);
        return found;
    }

    // To say which columns have the change, by the best kind of environment in the node's words or in the `older` ones.
    double condition_bits(const ChangeSites& sites, bool older) {
        seen_.clear();
        for (const auto& [word, column, changed] : sites) {
            const Place& place = (older ? word.above() : word).place(column);
            for (std::size_t kind = 0; kind < place.size(); ++kind) {
                Count& count = counts_[place[kind]];
                if (count.all++ == 0) seen_.emplace_back(kind, place[kind]);
                count.changed += changed ? 1 : 0;
            }
        }
        std::array<double, kEnvironments.size()> bits{};
        for (const auto& [kind, environment] : seen_)
            if (const auto [changed, all] = std::exchange(counts_[environment], {}); changed > 0)
                bits[kind] += kBitsOfAnEnvironment + Logs::get().binomial(all, changed);
        return std::ranges::min(bits);
    }

    struct Count {
        int changed = 0, all = 0;
    };

    const Tree& tree_;
    const SoundTable& table_;
    std::vector<std::vector<NodeWord>> words_; // by node of the tree
    std::vector<Count> counts_;                // by environment; all 0 between calls
    std::vector<std::pair<std::size_t, int>> seen_;
};

} // namespace

void hand_down_later_changes(std::span<Lineage> lineages, const Tree& tree, const SoundTable& table, bool regular) {
    Mender mender(lineages, tree, table);
    for (int node = tree.root() - 1; node >= 0; --node) {
        if (tree.language(node) != Tree::kNone) continue;
        const std::set<NodeChange> undone = mender.hand_down_undone(node);
        if (regular || !undone.empty())
            mender.hand_down_hiding(node, [&](NodeChange change) { return regular || undone.contains(change); });
    }
}

} // namespace etymon::reconstruction
