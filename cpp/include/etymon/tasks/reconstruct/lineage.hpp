// The history of one cognate set: an aligned word for each node between its attested words and the root.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/aligned_sets.hpp"
#include "etymon/core/contexts.hpp"
#include "etymon/core/tree.hpp"
#include "etymon/tasks/reconstruct/change_prior.hpp"

namespace etymon::reconstruction {

// The kinds of environment that a change may have.
inline constexpr std::array kEnvironments = [] {
    using enum Position;
    using enum Detail;
    return std::to_array<Pattern>({
        {{{before, type}, {after, type}}},
        {{{before, sound_class}}},
        {{{after, sound_class}}},
        {{{before, sound}}},
        {{{after, sound}}},
        {{{before, type}, {after, sound_class}}},
        {{{before, sound_class}, {after, type}}},
        {{{vowel_after, sound_class}}},
        {{{vowel_before, sound_class}}},
        {{{vowel_before, is_edge}, {after, type}, {second_after, type}}},
        {{{second_before, type}, {after, type}, {second_after, type}}},
        {{{before, is_edge}, {after, sound_class}, {second_after, type}}},
        {{{onset, sound_class}, {before, type}}},
    });
}();

// For each kind of environment, the number of the one that a sound stands in. No two kinds share a number.
using Place = std::array<std::uint16_t, kEnvironments.size()>;

// Spreads a word over `width` columns, in order, so that the sum of suits(column, sound or gap) is greatest. Gives the
// column of each sound, or -1 if it finds none, which counts `unplaced`.
template <class Suits>
std::vector<int> spread_over(int width, Word word, float unplaced, Suits&& suits) {
    const int length = static_cast<int>(word.size());
    enum Move : std::uint8_t { kPlace, kSkipSound, kSkipColumn };
    std::vector<std::pair<float, Move>> best(static_cast<std::size_t>(width + 1) * (length + 1));
    const auto at = [&](int k, int i) -> auto& { return best[k * (length + 1) + i]; };
    for (int i = 0; i < length; ++i) at(width, i) = {unplaced * static_cast<float>(length - i), kSkipSound};
    for (int k = width - 1; k >= 0; --k) {
        const float gap = suits(k, kGap);
        at(k, length) = {at(k + 1, length).first + gap, kSkipColumn};
        for (int i = length - 1; i >= 0; --i)
            at(k, i) = std::ranges::max({std::pair(at(k + 1, i + 1).first + suits(k, word[i]), kPlace),
                                         std::pair(at(k, i + 1).first + unplaced, kSkipSound),
                                         std::pair(at(k + 1, i).first + gap, kSkipColumn)},
                                        {}, &std::pair<float, Move>::first);
    }
    std::vector<int> columns(length, -1);
    for (int k = 0, i = 0; i < length;) {
        const Move move = at(k, i).second;
        if (move == kPlace) columns[i] = k;
        i += move != kSkipColumn, k += move != kSkipSound;
    }
    return columns;
}

// The same as a row, which lacks the sounds without a column.
template <class Suits>
std::vector<Sound> spread_row(int width, Word word, float unplaced, Suits&& suits) {
    std::vector<Sound> row(width, kGap);
    const std::vector<int> columns = spread_over(width, word, unplaced, suits);
    for (std::size_t i = 0; i < word.size(); ++i)
        if (columns[i] >= 0) row[columns[i]] = word[i];
    return row;
}

// The first number of each kind of environment, and then how many there are in all.
std::array<int, kEnvironments.size() + 1> environment_starts(const SoundTable& table);

// From -1 on. What the word does not have counts as its edge.
inline int answer(const Neighbourhood& around, Question question, const SoundTable& table) {
    if (question.detail == Detail::nothing) return -1;
    const Sound sound = std::max(around.at(question.position), kEdge);
    if (question.detail == Detail::sound_class) return table.sound_class(sound);
    if (question.detail == Detail::type) return table.type_id(sound);
    return question.detail == Detail::sound ? sound : -static_cast<int>(sound == kEdge);
}

// Calls visit(column, neighbourhood) for each column of an aligned word. Unless the word has tones, a neighbourhood
// ends at the second vowel on either side: no environment here looks further, and a long word then costs in proportion.
template <class Visit>
void walk(std::span<const Sound> row, const SoundTable& table, Visit&& visit) {
    std::vector<Sound> word(row.begin(), row.end());
    std::erase(word, kGap);
    const bool tonal = std::ranges::any_of(word, [&](Sound sound) { return table.is(sound, SoundType::tone); });
    const auto far = [&](int from, int step) {
        for (int vowels = 0; from >= 0 && from < std::ssize(word) && (vowels < 2 || tonal); from += step)
            vowels += table.is(word[from], SoundType::vowel);
        return from;
    };
    for (int column = 0, start = 0; column < std::ssize(row); ++column) {
        const int stop = start + static_cast<int>(row[column] != kGap), first = far(start - 1, -1) + 1;
        visit(column,
              Neighbourhood(Word(word).subspan(first, far(stop, 1) - first), start - first, stop - first, table));
        start = stop;
    }
}

// The states of the tree's model whose verdicts are kept: before any learning, with learned changes, and at present.
enum Verdict : std::uint8_t { kByPrior, kByCounts, kLatest, kVerdicts };

// A sound, or the gap, that the proto-form may have in a column.
struct Option {
    Sound sound = kGap;
    float probability = 0;
    float predicted = 0;                    // its share of the words that were predicted for the root
    std::array<float, kVerdicts> on_tree{}; // its posterior probability under each
};

// A stretch that few languages have: two or more sounds at an end of the word, or a morpheme between boundaries.
enum class Affix : std::uint8_t { none, overhanging, marked };

// A column of the set's alignment, or an empty one for a sound that every language has lost.
struct Column {
    static constexpr int kLastSlots = 3;
    int slot = 0;                // 0 if attested; 1 if empty; from 2 on for the empty ones at the end, the last first
    Affix affix = Affix::none;   // what most of its sounds are part of
    bool stands_alone = false;   // an empty one, beside no other column in which a sound could be inserted
    bool filled = false;         // for an empty one: whether a node below the root may have been given a sound
    Sound commonest = kGap;      // of its sounds
    std::vector<Sound> attested; // the commonest first
    std::vector<Option> options{Option{.probability = 1}}; // the gap first
    float other = 0;                                       // the probability of a sound that is not an option

    // The option with this sound, which is added if it is new.
    Option& offer(Sound sound) {
        const auto found = std::ranges::find(options, sound, &Option::sound);
        return found == options.end() ? options.emplace_back(Option{.sound = sound}) : *found;
    }
};

// A whole word that was predicted for the root, and the probability that it is right.
using Prediction = std::pair<std::vector<Sound>, float>;

struct Lineage {
    int set = 0;
    std::vector<int> nodes;     // of the tree, in rising order. The other fields number nodes by their place here
    std::vector<int> above;     // the parent of each
    std::vector<int> words;     // the word of each attested node below the root, or -1
    std::vector<int> witnesses; // the attested nodes below the root that have none such above them
    std::vector<float> weights; // of the witnesses: the branches of a fork share equally
    int top = 0;                // the witnesses' lowest common ancestor
    int reach = 0;              // the branches below this node are evidence for changes

    std::vector<Column> columns;
    std::vector<Sound> sounds; // by node, then column

    std::vector<Prediction> predictions;
    int given_word = -1;      // the root's word in the data, if it is `given`
    std::vector<Sound> given; // the known proto-form by columns, or nothing

    bool is_known() const { return !given.empty(); }
    int size() const { return static_cast<int>(nodes.size()); }
    int root() const { return size() - 1; }
    int width() const { return static_cast<int>(columns.size()); }
    Sound& at(int node, int column) { return sounds[node * columns.size() + column]; }
    Sound at(int node, int column) const { return sounds[node * columns.size() + column]; }
    Word row(int node) const { return Word(sounds).subspan(node * columns.size(), columns.size()); }
    std::vector<Sound> proto_row() const { return {sounds.end() - width(), sounds.end()}; }
    // Whether any node has one there.
    bool has_sound(int column) const;

    // For a node with children, as it was at the last `find_places`.
    const Place& place(int node, int column) const { return places_[first_places_[node] + column]; }
    void find_places(const SoundTable& table);

private:
    // Few nodes differ from their parents, and the search returns to words that it has tried. So the places are kept
    // once for each word that a node has had.
    std::vector<Context> placed_words_;
    std::vector<Place> places_;
    std::vector<int> first_places_; // by node
};

// Of a language's several words in the set, the one most like the other languages' stands for it. Boundaries are left
// out. The inner nodes start with each column's majority. A set with no word in the tree has no nodes.
// `typed`, unless it is empty, is the known proto-form, in place of any that the root's language has.
Lineage lineage_of(const AlignedSets& aligned, int set, const Tree& tree, const ChangePrior& prior, Word typed);

} // namespace etymon::reconstruction
