#include "etymon/core/corpus.hpp"

#include <algorithm>

#include "etymon/core/lattice.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr int kMostVariantsTried = 200;

std::vector<std::vector<int>> group(std::span<const int> labels, int least_groups) {
    std::vector<std::vector<int>> groups(least_groups);
    for (int w = 0; w < std::ssize(labels); ++w) {
        if (labels[w] >= std::ssize(groups)) groups.resize(labels[w] + 1);
        if (labels[w] >= 0) groups[labels[w]].push_back(w);
    }
    return groups;
}

// Finds a word's nearest among some others. Of very many, only its neighbours in the order of sound ids are tried, so
// that the time for a huge set does not grow with the square of its size.
class Nearest {
public:
    Nearest(const Words& words, std::span<const int> others) : words_(words), others_(others.begin(), others.end()) {
        std::ranges::stable_sort(others_, [&](int a, int b) { return precedes(a, b); });
    }

    // The edit distance, and the word.
    std::pair<int, int> to(int w) {
        const auto tried = std::min<std::ptrdiff_t>(std::ssize(others_), kMostVariantsTried);
        const auto place = std::ranges::partition_point(others_, [&](int other) { return precedes(other, w); });
        const auto first =
            std::clamp<std::ptrdiff_t>(place - others_.begin() - tried / 2, 0, std::ssize(others_) - tried);
        std::pair best{kMaxWordLength + 1, first};
        for (auto k = first; k < first + tried; ++k)
            best = std::min(best, {edit_distance(words_[w], words_[others_[k]], lattice_), k});
        return {best.first, others_[best.second]};
    }

private:
    bool precedes(int a, int b) const { return std::ranges::lexicographical_compare(words_[a], words_[b]); }

    const Words& words_;
    std::vector<int> others_;
    Lattice lattice_;
};

// Pairs each of `sources` with its nearest of `targets`, and the other way round; a pair found twice counts once.
void pair_nearest(const Words& words, std::span<const int> sources, std::span<const int> targets,
                  std::vector<std::pair<int, int>>& pairs) {
    Nearest source(words, sources), target(words, targets);
    const auto first = std::ssize(pairs);
    for (const int s : sources) pairs.emplace_back(s, target.to(s).second);
    for (const int t : targets) pairs.emplace_back(source.to(t).second, t);
    std::sort(pairs.begin() + first, pairs.end());
    pairs.erase(std::unique(pairs.begin() + first, pairs.end()), pairs.end());
}

} // namespace

void check_word(Word word, int sound_count) {
    require_range(std::ssize(word), 1, kMaxWordLength, "a word's length");
    for (const Sound sound : word) require_range(sound, 0, sound_count - 1, "a sound id");
}

Corpus::Corpus(std::span<const Sound> sounds, std::span<const int> lengths, std::span<const int> languages,
               std::span<const int> sets, std::span<const int> concepts, int language_count)
    : languages_(languages.begin(), languages.end()), sets_(sets.begin(), sets.end()),
      concepts_(concepts.begin(), concepts.end()) {
    const int count = require_range(std::ssize(lengths), 0, kMaxWords, "the number of words");
    require_range(language_count, 0, kMaxLanguages, "the number of languages");
    require(std::ssize(languages) == count && std::ssize(sets) == count && std::ssize(concepts) == count,
            "lengths, languages, sets and concepts need one entry for each word");
    for (int w = 0; w < count; ++w) {
        require_range(lengths[w], 1, kMaxWordLength, "a word's length");
        require(lengths[w] <= std::ssize(sounds), "the lengths add up to more than the sounds given");
        require_range(languages[w], 0, language_count - 1, "a language id");
        require_range(sets[w], -1, kMaxWords - 1, "a set id");
        require_range(concepts[w], -1, kMaxWords - 1, "a concept id");
        const Word word = sounds.first(lengths[w]);
        check_word(word);
        words_.push_back(word);
        sound_count_ = std::max(sound_count_, std::ranges::max(word) + 1);
        sounds = sounds.subspan(lengths[w]);
    }
    require(sounds.empty(), "the lengths add up to less than the sounds given");
    by_language_ = group(languages, language_count);
    by_set_ = group(sets, 0);
    by_concept_ = group(concepts, 0);
    for (auto& words : by_language_) std::ranges::sort(words, {}, [&](int w) { return std::pair(sets_[w], w); });
}

std::vector<std::pair<int, int>> Corpus::cognates(int source, int target) const {
    for (const int language : {source, target}) require_range(language, 0, language_count() - 1, "a language id");
    const auto take_set = [&](std::span<const int>& words, int set) {
        const auto size = std::ranges::find_if(words, [&](int w) { return sets_[w] != set; }) - words.begin();
        return std::exchange(words, words.subspan(size)).first(size);
    };
    std::vector<std::pair<int, int>> pairs;
    auto sources = words_of_language(source), targets = words_of_language(target);
    while (!sources.empty() && !targets.empty()) {
        const int set = std::min(sets_[sources[0]], sets_[targets[0]]);
        const auto here = take_set(sources, set), there = take_set(targets, set);
        if (set < 0 || here.empty() || there.empty()) continue;
        if (here.size() == 1 && there.size() == 1) {
            pairs.emplace_back(here[0], there[0]);
        } else {
            pair_nearest(words_, here, there, pairs);
        }
    }
    return pairs;
}

std::pair<int, int> Corpus::nearest(std::span<const int> sources, std::span<const int> targets) const {
    std::pair best{sources[0], targets[0]};
    if (sources.size() == 1 && targets.size() == 1) return best;
    Nearest target(words_, targets);
    for (int least = kMaxWordLength + 1; const int s : sources) {
        const auto [edits, t] = target.to(s);
        if (edits < least || (edits == least && std::ranges::lexicographical_compare(words_[s], words_[best.first])))
            best = {s, t};
        least = std::min(least, edits);
    }
    return best;
}

WordPairs Corpus::word_pairs(int source, int target) const {
    WordPairs pairs;
    for (const auto& [s, t] : cognates(source, target)) {
        pairs.source.push_back(words_[s]);
        pairs.target.push_back(words_[t]);
    }
    return pairs;
}

} // namespace etymon
