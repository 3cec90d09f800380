// Counting the stretches of sounds that words have in common.
#include "etymon/tasks/changes/morphemes.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace etymon::changes {
namespace {

constexpr int kMorphemeSounds = 5, kShortestEnding = 4;

Context stretch_at(Word word, int i) {
    const int size = static_cast<int>(word.size()), width = std::min(size, kMorphemeSounds);
    const int first = std::clamp(i - width / 2, 0, size - width);
    return context_of(word.subspan(first, width)) + (i - first);
}

// The shortest ending that holds sound i, if a syllable comes before it.
std::optional<Context> ending_at(const Syllabifier& syllabifier, Word word, int i) {
    const int first = std::max(0, std::min(i, static_cast<int>(word.size()) - kShortestEnding));
    const auto is_nucleus = [&](Sound sound) { return syllabifier.is_nucleus(sound); };
    if (std::ranges::none_of(word.first(first), is_nucleus)) return {};
    return context_of(word.subspan(first)) + (i - first);
}

} // namespace

void share_morphemes(const Syllabifier& syllabifier, std::span<Etymology> words) {
    std::unordered_map<Context, double> stretches, endings;
    for (const Etymology& word : words) {
        for (int i = 0; i < word.ancestor.size(); ++i) {
            stretches[stretch_at(word.ancestor.sounds, i)] += word.weight;
            if (const auto ending = ending_at(syllabifier, word.ancestor.sounds, i)) endings[*ending] += word.weight;
        }
    }
    for (Etymology& word : words) {
        word.shares.clear();
        for (int i = 0; i < word.ancestor.size(); ++i) {
            const auto ending = ending_at(syllabifier, word.ancestor.sounds, i);
            const double sharers = std::max(
                {1.0, stretches[stretch_at(word.ancestor.sounds, i)], ending ? std::sqrt(endings[*ending]) : 0});
            word.shares.push_back(static_cast<float>(1 / sharers));
        }
    }
}

} // namespace etymon::changes
