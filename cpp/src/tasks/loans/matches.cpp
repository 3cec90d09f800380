#include "etymon/tasks/loans/matches.hpp"

#include <algorithm>

#include "etymon/core/require.hpp"

namespace etymon {

WordMatches best_matches(const Corpus& corpus, std::span<const float> strengths, float least) {
    require_range(std::ssize(strengths), 0, INT32_MAX, "the number of pairs");
    WordMatches found;
    long long first_pair = 0;
    for (int start = 0, stop = 0; start < corpus.size(); start = stop) {
        while (stop < corpus.size() && corpus.meaning(stop) == corpus.meaning(start)) ++stop;
        const long long size = stop - start;
        require(first_pair + size * (size - 1) / 2 <= std::ssize(strengths),
                "every two words of a concept need a value");
        for (int word = start; word < stop; ++word) {
            int language = -1; // of the word's last match
            for (int source = start; source < stop; ++source) {
                if (corpus.language(source) == corpus.language(word)) continue;
                const long long i = std::min(word, source) - start, j = std::max(word, source) - start;
                const auto pair = static_cast<int>(first_pair + i * (2 * size - i - 1) / 2 + j - i - 1);
                if (!(strengths[pair] > least)) continue;
                if (std::exchange(language, corpus.language(source)) != corpus.language(source))
                    found.words.push_back(word), found.sources.push_back(source), found.pairs.push_back(pair);
                else if (strengths[pair] >= strengths[found.pairs.back()])
                    found.sources.back() = source, found.pairs.back() = pair;
            }
        }
        first_pair += size * (size - 1) / 2;
    }
    return found;
}

std::vector<int> best_places(std::span<const int> groups, std::span<const double> values, int count, int most) {
    require(groups.size() == values.size(), "each value needs a group");
    require_range(count, 0, kMaxWords, "the number of groups");
    require_range(most, 1, 10, "the number of places");
    std::vector<int> found(static_cast<std::size_t>(count) * most, -1);
    for (int k = 0; k < std::ssize(groups); ++k) {
        const auto best = std::span(found).subspan(require_range(groups[k], 0, count - 1, "a group") * most, most);
        int moving = k;
        for (int& place : best) {
            if (moving == k && place >= 0 && values[k] <= values[place]) continue;
            std::swap(place, moving);
            if (moving < 0) break;
        }
    }
    return found;
}

} // namespace etymon
