#include "etymon/tasks/reconstruct/lineage.hpp"

#include <map>
#include <numeric>

namespace etymon::reconstruction {
namespace {

constexpr int kDistinctNeighbours = 255; // in a larger table, sounds share the numbers of their environments

// An answer is from -1 to less than this, less 1.
int answers(Detail detail, const SoundTable& table) {
    if (detail == Detail::sound) return std::min(table.size(), kDistinctNeighbours) + 1;
    if (detail == Detail::sound_class) return table.class_count() + 1;
    return detail == Detail::type ? static_cast<int>(SoundType::unknown) + 2 : detail == Detail::is_edge ? 2 : 1;
}

// The word of each attested node.
std::map<int, int> choose_words(const AlignedSets& aligned, int set, const Tree& tree) {
    const Corpus& corpus = aligned.corpus();
    const auto members = corpus.words_of_set(set);
    std::vector<std::map<Sound, int>> tallies(members.empty() ? 0 : aligned.row(members[0]).size());
    for (const int w : members)
        for (std::size_t k = 0; k < tallies.size(); ++k) ++tallies[k][aligned.row(w)[k]];
    const auto rank = [&](int w) {
        const Word row = aligned.row(w);
        int agreeing = 0;
        for (std::size_t k = 0; k < tallies.size(); ++k) agreeing += tallies[k][row[k]];
        return std::pair(agreeing, std::vector(row.begin(), row.end()));
    };
    std::map<int, int> chosen;
    for (const int w : members) {
        const int node = tree.node_of(corpus.language(w));
        if (node == Tree::kNone) continue;
        const auto [entry, fresh] = chosen.try_emplace(node, w);
        if (!fresh && rank(w) > rank(entry->second)) entry->second = w;
    }
    return chosen;
}

void find_witnesses(Lineage& lineage) {
    std::vector<int> branches(lineage.size());
    for (int node = 0; node < lineage.root(); ++node) ++branches[lineage.above[node]];
    std::vector<float> shares(lineage.size(), 1);
    lineage.top = lineage.root();
    for (int node = lineage.root() - 1; node >= 0; --node) {
        const int parent = lineage.above[node];
        const bool hidden = lineage.words[parent] >= 0 || shares[parent] == 0;
        shares[node] = hidden ? 0 : std::max(shares[parent] / static_cast<float>(branches[parent]), 1e-9F);
        if (parent == lineage.top && branches[parent] == 1 && !hidden) lineage.top = node;
        if (hidden || lineage.words[node] < 0) continue;
        lineage.witnesses.push_back(node);
        lineage.weights.push_back(shares[node]);
    }
    lineage.reach = lineage.top;
}

// Which columns are affixes. `columns` has a sound for each node. A word's best attested morpheme is never one.
std::vector<Affix> find_affixes(const Lineage& lineage, std::span<const std::vector<Sound>> columns,
                                const AlignedSets& aligned, const SoundTable& table) {
    std::vector<int> holders(columns.size()), marked(columns.size()), overhanging(columns.size());
    for (std::size_t k = 0; k < columns.size(); ++k)
        for (const int node : lineage.witnesses) holders[k] += columns[k][node] != kGap;
    for (const int node : lineage.witnesses) {
        const Word row = aligned.row(lineage.words[node]);
        std::vector<std::vector<std::size_t>> morphemes(1); // their columns
        for (std::size_t k = 0; k < row.size(); ++k) {
            if (table.is(row[k], SoundType::boundary)) morphemes.emplace_back();
            if (columns[k][node] != kGap) morphemes.back().push_back(k);
        }
        const auto share = [&](std::span<const std::size_t> morpheme) {
            double sum = 0;
            for (const std::size_t k : morpheme) sum += holders[k];
            return sum / static_cast<double>(std::max<std::size_t>(morpheme.size(), 1) * lineage.witnesses.size());
        };
        const double best = share(*std::ranges::max_element(morphemes, {}, share));
        for (const auto& morpheme : morphemes)
            if (const double own = share(morpheme); own <= 0.5 && own < best)
                for (const std::size_t k : morpheme) ++marked[k];
        const auto count_overhang = [&](std::span<const std::size_t> places) {
            std::vector<std::size_t> run;
            for (const std::size_t k : places) {
                if (3 * holders[k] > std::ssize(lineage.witnesses)) break;
                if (columns[k][node] != kGap) run.push_back(k);
            }
            for (const std::size_t k : run) overhanging[k] += run.size() > 1;
        };
        std::vector<std::size_t> places(columns.size());
        std::iota(places.begin(), places.end(), 0);
        count_overhang(places);
        std::ranges::reverse(places);
        count_overhang(places);
    }
    std::vector<Affix> found(columns.size());
    for (std::size_t k = 0; k < columns.size(); ++k) {
        if (2 * overhanging[k] > holders[k]) found[k] = Affix::overhanging;
        if (2 * marked[k] > holders[k]) found[k] = Affix::marked;
    }
    return found;
}

// The given sounds that no attested column takes wait for the next empty columns, and fill them from the right.
class Layout {
public:
    explicit Layout(Lineage& lineage) : lineage_(lineage) {}

    void wait(Sound given) { waiting_.push_back(given); }

    void add_empty(int count, bool last) {
        const int waiting = static_cast<int>(waiting_.size());
        for (int k = std::max(count, waiting); k > 0; --k) {
            lineage_.columns.emplace_back().slot = last ? 1 + std::min(k, Column::kLastSlots) : 1;
            lineage_.sounds.resize(lineage_.sounds.size() + lineage_.size(), kGap);
            lineage_.given.push_back(k <= waiting ? waiting_[waiting - k] : kGap);
        }
        waiting_.clear();
    }

    // `sounds` has one for each node.
    void add_attested(std::vector<Sound> sounds, Sound given, Affix affix) {
        std::map<Sound, int> tally;
        int present = 0, voters = 0;
        for (int node = 0; node < lineage_.size(); ++node) {
            voters += lineage_.words[node] >= 0;
            present += sounds[node] != kGap;
            if (sounds[node] != kGap) ++tally[sounds[node]];
        }
        const bool is_full = 2 * present >= voters;
        if (is_full || given != kGap) add_empty(is_full, false);
        Column& column = lineage_.columns.emplace_back();
        for (const auto& [sound, count] : tally) column.attested.push_back(sound);
        std::ranges::stable_sort(column.attested, std::greater(), [&](Sound sound) { return tally[sound]; });
        column.commonest = column.attested[0], column.affix = affix;
        for (int node = 0; node < lineage_.size(); ++node)
            lineage_.sounds.push_back(lineage_.words[node] >= 0 ? sounds[node] : is_full ? column.commonest : kGap);
        lineage_.given.push_back(given);
    }

private:
    Lineage& lineage_;
    std::vector<Sound> waiting_;
};

} // namespace

std::array<int, kEnvironments.size() + 1> environment_starts(const SoundTable& table) {
    std::array<int, kEnvironments.size() + 1> starts{};
    for (std::size_t kind = 0; kind < kEnvironments.size(); ++kind) {
        int count = 1;
        for (const Question question : kEnvironments[kind]) count *= answers(question.detail, table);
        starts[kind + 1] = starts[kind] + count;
    }
    return starts;
}

std::vector<Sound> Lineage::row(int node) const {
    std::vector<Sound> found(columns.size());
    for (int column = 0; column < width(); ++column) found[column] = at(node, column);
    return found;
}

void Lineage::find_places(const SoundTable& table) {
    const auto starts = environment_starts(table);
    places.resize(sounds.size());
    std::vector<bool> has_children(nodes.size());
    for (int node = 0; node < root(); ++node) has_children[above[node]] = true;
    for (int node = root(); node >= 0; --node) {
        if (!has_children[node]) continue;
        bool unchanged = node != root();
        for (int k = 0; unchanged && k < width(); ++k) unchanged = at(node, k) == at(above[node], k);
        for (int k = 0; unchanged && k < width(); ++k) places[k * size() + node] = place(above[node], k);
        if (unchanged) continue;
        walk(row(node), table, [&](int column, const Neighbourhood& around) {
            const auto number = [&]<std::size_t kKind>() {
                constexpr Pattern kPattern = kEnvironments[kKind];
                const auto digit = [&](int sum, Question question) {
                    const int own = answer(around, question, table);
                    return sum * answers(question.detail, table) +
                           (question.detail == Detail::sound ? own % kDistinctNeighbours : own) + 1;
                };
                return static_cast<std::uint16_t>(starts[kKind] +
                                                  digit(digit(digit(0, kPattern[0]), kPattern[1]), kPattern[2]));
            };
            places[column * size() + node] = [&]<std::size_t... kKinds>(std::index_sequence<kKinds...>) {
                return Place{number.template operator()<kKinds>()...};
            }(std::make_index_sequence<kEnvironments.size()>());
        });
    }
}

Lineage lineage_of(const AlignedSets& aligned, int set, const Tree& tree, const ChangePrior& prior, Word typed) {
    const SoundTable& table = prior.table();
    Lineage lineage;
    lineage.set = set;
    const std::map<int, int> chosen = choose_words(aligned, set, tree);
    if (chosen.empty()) return lineage;
    for (const auto& [node, word] : chosen) lineage.nodes.push_back(node);
    lineage.nodes = tree.with_ancestors(lineage.nodes);
    for (const int node : lineage.nodes) {
        const auto parent = std::ranges::lower_bound(lineage.nodes, tree.parent(node));
        lineage.above.push_back(node == tree.root() ? Tree::kNone : static_cast<int>(parent - lineage.nodes.begin()));
        lineage.words.push_back(chosen.contains(node) ? chosen.at(node) : -1);
    }
    lineage.given_word = std::exchange(lineage.words.back(), -1);
    if (!typed.empty()) lineage.given_word = -1;
    find_witnesses(lineage);

    Layout layout(lineage);
    const auto sound_of = [&](int word, std::size_t k) {
        return word < 0 || table.is(aligned.row(word)[k], SoundType::boundary) ? kGap : aligned.row(word)[k];
    };
    std::vector<std::vector<Sound>> columns(aligned.row(chosen.begin()->second).size());
    for (std::size_t k = 0; k < columns.size(); ++k)
        for (const int word : lineage.words) columns[k].push_back(sound_of(word, k));
    const auto suits = [&](int k, Sound sound) {
        float chance = 1e-6F;
        for (std::size_t w = 0; w < lineage.witnesses.size(); ++w) {
            const Sound own = columns[k][lineage.witnesses[w]];
            chance += lineage.weights[w] * (own == sound ? 1 : prior.change(sound, own));
        }
        return std::log(chance);
    };
    const std::vector<int> places = spread_over(typed.empty() ? 0 : static_cast<int>(columns.size()), typed, -4, suits);
    const std::vector<Affix> affixes = find_affixes(lineage, columns, aligned, table);
    std::size_t next = 0; // of the typed sounds
    for (int k = 0; k < std::ssize(columns); ++k) {
        while (next < typed.size() && places[next] < 0) layout.wait(typed[next++]);
        const Sound given = next < typed.size() && places[next] == k ? typed[next++] : sound_of(lineage.given_word, k);
        if (std::ranges::max(columns[k]) != kGap)
            layout.add_attested(std::move(columns[k]), given, affixes[k]);
        else if (given != kGap)
            layout.wait(given);
    }
    while (next < typed.size()) layout.wait(typed[next++]);
    layout.add_empty(Column::kLastSlots, true);
    for (int k = 0; k < lineage.width(); ++k) {
        const auto is_whole = [&](int other) {
            return other < 0 || lineage.columns[other].slot > 1 ||
                   std::ranges::none_of(lineage.witnesses, [&](int node) { return lineage.at(node, other) == kGap; });
        };
        Column& column = lineage.columns[k];
        const bool is_first = k == 0 || lineage.columns[k - 1].slot == 0;
        column.stands_alone = column.slot > 0 && is_first && is_whole(k - 1) && is_whole(k + 1);
    }
    if (lineage.given_word < 0 && typed.empty()) lineage.given.clear();
    return lineage;
}

} // namespace etymon::reconstruction
