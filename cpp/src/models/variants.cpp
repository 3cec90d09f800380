#include "etymon/models/variants.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr int kSpreadVariants = 128; // no more than these are ever asked to stand for a set

void check_fixed(std::span<const int> columns) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
        require_range(columns[i], kFree, kMaxFixedColumns - 1, "a fixed column");
        require(columns[0] == kFree ? columns[i] == kFree : i == 0 || columns[i] > columns[i - 1],
                "a word's fixed columns must rise, or all be -1");
    }
}

// The word's pairs of neighbouring classes, hashed to 64 bits: words of different shapes differ in many.
std::uint64_t shape_of(const Variant& variant, const VariantSet& set, const SoundPrior& prior) {
    std::uint64_t shape = 0, before = 0;
    for (const Variant::Token& token : variant.tokens) {
        const Sound sound = set.sounds[token.sound];
        const std::uint64_t now = prior.kind(sound) == SoundType::vowel ? 1 : prior.sounds().sound_class(sound) + 2;
        shape |= std::uint64_t{1} << ((before * 259 + now) * 0x9e3779b97f4a7c15 >> 58);
        before = now;
    }
    return shape;
}

// Farthest-point order, in which a common word counts as farther than a rare one.
void spread(VariantSet& set, const SoundPrior& prior) {
    const int n = set.size();
    std::vector<int> order(n), distance(n, 1000);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](int v) { return std::pair(set.variants[v].is_fixed(), set.variants[v].words); });
    std::vector<std::uint64_t> shapes(n);
    for (int v = 0; v < n; ++v) shapes[v] = shape_of(set.variants[v], set, prior);
    for (int k = 0; k < std::min(n, kSpreadVariants); ++k) {
        const auto end = k < set.fixed_count ? order.begin() + set.fixed_count : order.end();
        const auto next =
            std::max_element(order.begin() + k, end, [&](int a, int b) { return distance[a] < distance[b]; });
        std::rotate(order.begin() + k, next, next + 1);
        const int last = order[k];
        for (int v = 0; v < n; ++v) {
            const int longer = std::abs(set.variants[v].size() - set.variants[last].size());
            distance[v] = std::min(distance[v], std::popcount(shapes[v] ^ shapes[last]) + longer);
        }
    }
    std::vector<Variant> variants;
    std::vector<int> place(n);
    for (int k = 0; k < n; ++k) {
        place[order[k]] = k;
        variants.push_back(std::move(set.variants[order[k]]));
    }
    set.variants = std::move(variants);
    for (int& variant : set.variant_of) variant = place[variant];
}

} // namespace

std::vector<VariantSet> variant_sets(const Corpus& corpus, const SoundPrior& prior, std::span<const int> fixed) {
    require(corpus.sound_count() <= prior.size(), "the prior must cover every sound of the corpus");
    const Word all = corpus.words().sounds();
    require(fixed.empty() || fixed.size() == all.size(), "there must be a fixed column, or -1, for every sound");
    const auto columns_of = [&](int w) -> std::span<const int> {
        if (fixed.empty()) return {};
        const auto columns = fixed.subspan(corpus.word(w).data() - all.data(), corpus.word(w).size());
        return columns[0] == kFree ? columns.first(0) : columns;
    };
    for (int w = 0; w < corpus.size() && !fixed.empty(); ++w)
        check_fixed(fixed.subspan(corpus.word(w).data() - all.data(), corpus.word(w).size()));

    std::vector<VariantSet> sets(corpus.set_count());
    std::vector<int> local(prior.size(), -1), order;
    for (int s = 0; s < corpus.set_count(); ++s) {
        VariantSet& set = sets[s];
        const auto words = corpus.words_of_set(s);
        order.resize(words.size());
        std::iota(order.begin(), order.end(), 0);
        // Equal words become neighbours, the fixed ones first, so that a free word joins an equal fixed one.
        std::ranges::stable_sort(order, [&](int a, int b) {
            const Word x = corpus.word(words[a]), y = corpus.word(words[b]);
            if (!std::ranges::equal(x, y)) return std::ranges::lexicographical_compare(x, y);
            return std::ranges::lexicographical_compare(columns_of(words[b]), columns_of(words[a]));
        });
        set.variant_of.resize(words.size());
        int leader = -1;
        for (const int k : order) {
            const Word word = corpus.word(words[k]);
            const auto columns = columns_of(words[k]);
            if (leader < 0 || !std::ranges::equal(word, corpus.word(leader)) ||
                !(columns.empty() || std::ranges::equal(columns, columns_of(leader)))) {
                leader = words[k];
                Variant& variant = set.variants.emplace_back();
                variant.first_cut = prior.cut(word, 0);
                variant.tokens.reserve(word.size());
                for (int i = 0; i < std::ssize(word); ++i) {
                    if (local[word[i]] < 0) {
                        local[word[i]] = static_cast<int>(set.sounds.size());
                        set.sounds.push_back(word[i]);
                    }
                    variant.tokens.push_back({local[word[i]], prior.role(word, i), prior.cut(word, i + 1),
                                              columns.empty() ? kFree : columns[i]});
                }
                set.fixed_count += !columns.empty();
            }
            ++set.variants.back().words;
            set.variant_of[k] = set.size() - 1;
        }
        for (const Sound sound : set.sounds) local[sound] = -1;
        spread(set, prior);
    }
    return sets;
}

} // namespace etymon
