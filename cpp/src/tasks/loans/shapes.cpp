#include "etymon/tasks/loans/shapes.hpp"

#include "etymon/core/threads.hpp"
#include "etymon/models/phonotactics.hpp"

namespace etymon {
namespace {

constexpr std::array<Phonotactics::Level, 4> kLevels{{{History::nothing, {kUsualInventory}},
                                                      {History::last_two_types, {30}},
                                                      {History::last, {20}},
                                                      {History::last_two, {15}}}};
constexpr float kLeastShare = 1e-5F;  // a word that is less of a loan is not counted among them
constexpr float kNativeStrength = 20; // the weight of the native model in that of the loans, in words

} // namespace

std::vector<float> foreign_shapes(const Corpus& corpus, const SoundTable& table, std::span<const float> shares,
                                  int jobs) {
    table.check(corpus);
    require(std::ssize(shares) == corpus.size(), "each word needs its share");
    require(std::ranges::all_of(shares, [](float share) { return share >= 0 && share <= 1; }),
            "a share must be from 0 to 1");
    std::vector<float> found(2 * shares.size());
    in_parallel(jobs, corpus.language_count(), [&](int language) {
        std::vector<float> as_native, as_loan;
        const auto words = corpus.words_of_language(language);
        const Inventory inventory(corpus, language);
        Phonotactics natives(inventory, kLevels), loans(inventory, kLevels);
        float borrowed = 0;
        const auto count = [&](int w, float sign) {
            if (shares[w] < 1) natives.add(corpus.word(w), table, sign * (1 - shares[w]));
            if (shares[w] < kLeastShare) return;
            loans.add(corpus.word(w), table, sign * shares[w]);
            borrowed += sign * shares[w];
        };
        for (const int w : words) count(w, 1);
        const bool has_loans = borrowed > 0;
        for (const int w : words) {
            count(w, -1);
            natives.probabilities(corpus.word(w), table, as_native);
            for (const float chance : as_native) found[2 * w] -= std::log2(chance);
            if (has_loans) loans.probabilities(corpus.word(w), table, as_loan);
            for (std::size_t i = 0; i < as_loan.size(); ++i) {
                const float mixed = estimate(borrowed * as_loan[i], borrowed, as_native[i], {kNativeStrength});
                found[2 * w + 1] += std::log2(mixed / as_native[i]);
            }
            count(w, 1);
        }
    });
    return found;
}

} // namespace etymon
