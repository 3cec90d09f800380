#include "etymon/tasks/reconstruct/lineage.hpp"

#include <map>

namespace etymon::reconstruction {
namespace {

constexpr int kDistinctNeighbours = 255; // in a larger table, sounds share the numbers of their environments

// An answer is from -1 to less than this, less 1.
int answers(Detail detail, const SoundTable& table) {
    if (detail == Detail::sound) return std::min(table.size(), kDistinctNeighbours) + 1;
    if (detail == Detail::sound_class) return table.class_count() + 1;
    return detail == Detail::type ? static_cast<int>(SoundType::unknown) + 2 : detail == Detail::is_edge ? 2 : 1;
}

// The attested nodes in rising order, each with its word.
std::vector<std::pair<int, int>> choose_words(const AlignedSets& aligned, int set, const Tree& tree) {
    const Corpus& corpus = aligned.corpus();
    const auto members = corpus.words_of_set(set);
    std::vector<std::pair<int, int>> chosen;
    for (const int w : members)
        if (const int node = tree.node_of(corpus.language(w)); node != Tree::kNone) chosen.emplace_back(node, w);
    std::ranges::sort(chosen);
    if (std::ranges::adjacent_find(chosen, {}, &std::pair<int, int>::first) == chosen.end()) return chosen;
    std::vector<std::map<Sound, int>> tallies(aligned.row(members[0]).size());
    for (const int w : members)
        for (std::size_t k = 0; k < tallies.size(); ++k) ++tallies[k][aligned.row(w)[k]];
    const auto rank = [&](int w) {
        const Word row = aligned.row(w);
        int agreeing = 0;
        for (std::size_t k = 0; k < tallies.size(); ++k) agreeing += tallies[k][row[k]];
        return std::pair(agreeing, std::vector(row.begin(), row.end()));
    };
    std::vector<std::pair<int, int>> best;
    for (const auto& [node, w] : chosen) {
        if (best.empty() || best.back().first != node)
            best.emplace_back(node, w);
        else if (rank(w) > rank(best.back().second))
            best.back().second = w;
    }
    return best;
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
    const auto width = static_cast<int>(columns.size());
    for (const int node : lineage.witnesses) {
        for (const int step : {1, -1}) {
            const int first = step > 0 ? 0 : width - 1;
            int stop = first, run = 0;
            for (; stop >= 0 && stop < width && 3 * holders[stop] <= std::ssize(lineage.witnesses); stop += step)
                run += columns[stop][node] != kGap;
            for (int k = first; run > 1 && k != stop; k += step) overhanging[k] += columns[k][node] != kGap;
        }
        const Word row = aligned.row(lineage.words[node]);
        if (std::ranges::none_of(row, [&](Sound sound) { return table.is(sound, SoundType::boundary); })) continue;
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
            lineage_.given.push_back(k <= waiting ? waiting_[waiting - k] : kGap);
        }
        waiting_.clear();
    }

    // `sounds` has one for each node.
    void add_attested(std::vector<Sound> sounds, Sound given, Affix affix) {
        tally_.clear();
        int present = 0, voters = 0;
        for (int node = 0; node < lineage_.size(); ++node) {
            voters += lineage_.words[node] >= 0;
            if (sounds[node] == kGap) continue;
            ++present;
            const auto found = std::ranges::find(tally_, sounds[node], &std::pair<int, Sound>::second);
            --(found == tally_.end() ? tally_.emplace_back(0, sounds[node]) : *found).first;
        }
        const bool is_full = 2 * present >= voters;
        if (is_full || given != kGap) add_empty(is_full, false);
        Column& column = lineage_.columns.emplace_back();
        std::ranges::sort(tally_);
        column.attested.resize(tally_.size());
        std::ranges::transform(tally_, column.attested.begin(), &std::pair<int, Sound>::second);
        column.commonest = column.attested[0], column.affix = affix;
        for (int node = 0; is_full && node < lineage_.size(); ++node)
            if (lineage_.words[node] < 0) sounds[node] = column.commonest;
        filled_.emplace_back(lineage_.width() - 1, std::move(sounds));
        lineage_.given.push_back(given);
    }

    // Gives the nodes their rows.
    void finish() {
        lineage_.sounds.assign(lineage_.columns.size() * lineage_.nodes.size(), kGap);
        for (const auto& [column, sounds] : filled_)
            for (int node = 0; node < lineage_.size(); ++node) lineage_.at(node, column) = sounds[node];
    }

private:
    Lineage& lineage_;
    std::vector<Sound> waiting_;
    std::vector<std::pair<int, Sound>> tally_; // less the count, and the sound
    std::vector<std::pair<int, std::vector<Sound>>> filled_;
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

bool Lineage::has_sound(int column) const {
    if (columns[column].slot > 0 && !columns[column].filled) return at(root(), column) != kGap;
    for (int node = 0; node < size(); ++node)
        if (at(node, column) != kGap) return true;
    return false;
}

void Lineage::find_places(const SoundTable& table) {
    first_places_.assign(nodes.size(), -1);
    first_places_.back() = 0;
    for (int node = 0; node < root(); ++node) first_places_[above[node]] = 0;
    for (int node = root(); node >= 0; --node) {
        if (first_places_[node] < 0) continue;
        if (node != root() && std::ranges::equal(row(node), row(above[node]))) {
            first_places_[node] = first_places_[above[node]];
            continue;
        }
        const Context word = context_of(row(node));
        const auto known = std::ranges::find(placed_words_, word) - placed_words_.begin();
        first_places_[node] = static_cast<int>(known) * width();
        if (known < std::ssize(placed_words_)) continue;
        placed_words_.push_back(word);
        places_.resize(places_.size() + columns.size());
        const auto starts = environment_starts(table);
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
            places_[first_places_[node] + column] = [&]<std::size_t... kKinds>(std::index_sequence<kKinds...>) {
                return Place{number.template operator()<kKinds>()...};
            }(std::make_index_sequence<kEnvironments.size()>());
        });
    }
}

Lineage lineage_of(const AlignedSets& aligned, int set, const Tree& tree, const ChangePrior& prior, Word typed) {
    const SoundTable& table = prior.table();
    Lineage lineage;
    lineage.set = set;
    const auto chosen = choose_words(aligned, set, tree);
    if (chosen.empty()) return lineage;
    for (const auto& [node, word] : chosen) lineage.nodes.push_back(node);
    lineage.nodes = tree.with_ancestors(lineage.nodes);
    lineage.above.reserve(lineage.nodes.size()), lineage.words.reserve(lineage.nodes.size());
    for (auto next = chosen.begin(); const int node : lineage.nodes) {
        const auto parent = std::ranges::lower_bound(lineage.nodes, tree.parent(node));
        lineage.above.push_back(node == tree.root() ? Tree::kNone : static_cast<int>(parent - lineage.nodes.begin()));
        lineage.words.push_back(next != chosen.end() && next->first == node ? (next++)->second : -1);
    }
    lineage.given_word = std::exchange(lineage.words.back(), -1);
    if (!typed.empty()) lineage.given_word = -1;
    find_witnesses(lineage);

    Layout layout(lineage);
    const auto sound_of = [&](int word, std::size_t k) {
        return word < 0 || table.is(aligned.row(word)[k], SoundType::boundary) ? kGap : aligned.row(word)[k];
    };
    std::vector columns(aligned.row(chosen[0].second).size(), std::vector<Sound>(lineage.size(), kGap));
    for (int node = 0; node < lineage.size(); ++node)
        for (std::size_t k = 0; lineage.words[node] >= 0 && k < columns.size(); ++k)
            columns[k][node] = sound_of(lineage.words[node], k);
    lineage.columns.reserve(2 * columns.size() + Column::kLastSlots);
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
    layout.finish();
    for (int k = 0; k < lineage.width(); ++k) {
        const auto is_whole = [&](int other) {
            return other < 0 || lineage.columns[other].slot > 1 ||
                   std::ranges::none_of(lineage.witnesses, [&](int node) { return lineage.at(node, other) == kGap; });
        };
        Column& column = lineage.columns[k];
        const bool is_first = k == 0 || lineage.columns[k - 1].slot == 0;
        column.stands_alone = column.slot > 0 && is_first && is_whole(k - 1) && is_whole(k + 1);
    }
    if (lineage.given_word < 0 && typed.empty()) lineage.given = std::vector<Sound>();
    return lineage;
}

} // namespace etymon::reconstruction
