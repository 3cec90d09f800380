#include "etymon/thesis/symbol_model.hpp"

namespace etymon {
namespace {

constexpr double kPseudoCount = 0.1; // of every event, in the smooth code
// Bits taken off a new event while sampling: the first pair to use it pays a price that later ones would share.
constexpr double kNewEventRebate = 1.5;
constexpr int kRareCount = 12;
constexpr std::size_t kKeptTemperatures = 16; // every run goes through the same few

int highest_frequency(const Words& words, int sounds) {
    std::vector<int> counts(sounds);
    for (const Sound sound : words.sounds()) ++counts[sound];
    return std::ranges::max(counts);
}

// Returns the given id of each new one.
std::vector<Sound> renumber(const Words& given, Words& words) {
    require(given.size() > 0, "there are no word pairs to align");
    std::vector<Sound> sounds, renumbered(std::ranges::max(given.sounds()) + 1, kGap), word;
    for (const Sound sound : given.sounds()) renumbered[sound] = 0;
    for (Sound sound = 0; sound < std::ssize(renumbered); ++sound) {
        if (renumbered[sound] == kGap) continue;
        renumbered[sound] = static_cast<Sound>(sounds.size());
        sounds.push_back(sound);
    }
    for (int w = 0; w < given.size(); ++w) {
        word.clear();
        for (const Sound sound : given[w]) word.push_back(renumbered[sound]);
        words.push_back(word);
    }
    return sounds;
}

// The pairs of each event, from a list of an event's count and a pair that uses it.
std::vector<std::vector<int>> by_event(std::vector<std::pair<const int*, int>>& uses) {
    std::ranges::sort(uses);
    uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
    std::vector<std::vector<int>> groups;
    for (std::size_t k = 0; k < uses.size(); ++k) {
        if (k == 0 || uses[k].first != uses[k - 1].first) groups.emplace_back();
        groups.back().push_back(uses[k].second);
    }
    return groups;
}

} // namespace

Renumbered::Renumbered(const WordPairs& pairs) {
    source_sounds_ = renumber(pairs.source, words_.source);
    target_sounds_ = renumber(pairs.target, words_.target);
}

SymbolAligner::SymbolAligner(const WordPairs& pairs, SymbolModel model, Code code)
    : Renumbered(pairs),
      counts_(static_cast<int>(source_sounds().size()), static_cast<int>(target_sounds().size()), model, code),
      spans_(words().size()) {
    weights_.fill(std::vector<double>(1 + std::max(highest_frequency(words().source, counts_.source_sounds()),
                                                   highest_frequency(words().target, counts_.target_sounds()))));
    int size = 0;
    for (int w = 0; w < words().size(); ++w) {
        spans_[w].first = size;
        size += static_cast<int>(words().source[w].size() + words().target[w].size());
    }
    cells_.resize(size);
}

// The fewest edits, with ties going to gaps at the end of the word.
void SymbolAligner::first_path(int w, Path& path) {
    const Word source = words().source[w], target = words().target[w];
    const auto gap = [](int i, int j) { return 1 - 1e-3 * (i + j); };
    const auto match = [&](int i, int j) {
        return source_sounds()[source[i]] == target_sounds()[target[j]] ? 0.0 : 1.0;
    };
    find_cheapest(words(), w, StepsOf{match, gap, gap}, lattice_, path);
}

void SymbolAligner::temper(double temperature, bool smooth) {
    const double power = 1 / temperature;
    if (powers_.size() > kKeptTemperatures) powers_.clear();
    std::vector<double>& powers = powers_[{temperature, smooth}];
    for (int count = static_cast<int>(powers.size()); count < std::ssize(weights_[0]); ++count)
        powers.push_back(std::exp2(power * (smooth ? std::log2(count + kPseudoCount) : counts_.code().gain(count))));
    SymbolCounts::Prices prices;
    if (smooth) {
        const double price = std::log2(counts_.total() + kPseudoCount * static_cast<double>(counts_.matrix().size()));
        prices.fill({price, price});
    } else {
        prices = counts_.prices();
        for (auto& [fresh, used] : prices) {
            // Where a kind has no event in use, or none unused, that can change during the sweep.
            if (fresh == kInfinity) fresh = used;
            if (used == kInfinity) used = fresh;
        }
    }
    for (int move = 0; move < 3; ++move) {
        const double factor = std::exp2(-power * prices[move][1]);
        std::ranges::transform(powers, weights_[move].begin(), [factor](double weight) { return weight * factor; });
        weights_[move][0] = powers[0] * std::exp2(-power * (prices[move][0] - (smooth ? 0 : kNewEventRebate)));
    }
}

std::vector<std::vector<int>> SymbolAligner::rare_groups(const std::vector<Path>& paths) const {
    std::vector<std::pair<const int*, int>> uses;
    for (int w = 0; w < words().size(); ++w) {
        for_each_column(paths[w], words().source[w], words().target[w], [&](Sound s, Sound t) {
            if (const int* count = counts_.row(s) + t; *count > 1 && *count <= kRareCount) uses.emplace_back(count, w);
        });
    }
    return by_event(uses);
}

std::vector<std::vector<int>> SymbolAligner::rival_groups(const std::vector<Path>& paths,
                                                          const std::vector<Path>& other) const {
    std::vector<std::pair<const int*, int>> uses;
    std::vector<const int*> own, theirs, differing;
    for (int w = 0; w < words().size(); ++w) {
        if (paths[w] == other[w]) continue;
        const auto list = [&](const Path& path, std::vector<const int*>& events) {
            events.clear();
            for_each_column(path, words().source[w], words().target[w],
                            [&](Sound s, Sound t) { events.push_back(counts_.row(s) + t); });
            std::ranges::sort(events);
        };
        list(paths[w], own);
        list(other[w], theirs);
        differing.clear();
        std::ranges::set_symmetric_difference(own, theirs, std::back_inserter(differing));
        for (const int* event : differing) uses.emplace_back(event, w);
    }
    std::vector<std::vector<int>> groups = by_event(uses);
    std::erase_if(groups, [](const std::vector<int>& group) { return group.size() < 2; }); // polishing mends those
    return groups;
}

// Among equal counts, and for a sound that has none, the sound stays as it is. Nothing is ever inserted.
std::vector<Sound> SymbolAligner::impute(Word source) const {
    std::vector<Sound> word;
    for (const Sound s : source) {
        const Sound same = source_sounds()[s];
        Sound best = same;
        int most = 0;
        for (Sound t = kGap; t < counts_.target_sounds(); ++t) {
            const Sound sound = t == kGap ? kGap : target_sounds()[t];
            if (const int count = counts_.count(s, t); count > most || (count == most && sound == same)) {
                best = sound;
                most = count;
            }
        }
        if (best != kGap) word.push_back(best);
    }
    return word;
}

template class Search<SymbolAligner>;

} // namespace etymon
