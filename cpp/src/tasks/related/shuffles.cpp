#include "etymon/tasks/related/shuffles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etymon {
namespace {

constexpr int kShuffles = 1999, kWeightedShuffles = 100;
constexpr int kEnoughToCount = 10; // with fewer shuffles as good as the diagonal, their share is too rough
constexpr double kTie = 1e-9;
constexpr double kAim = 4.5; // weighted shuffles aim this many standard deviations above chance
constexpr double kMostTilt = 4;

// How many plain shuffles reach a sum.
int count_reaching(std::span<const PairingScores> tables, double target, Random& random) {
    std::vector<double> sums(kShuffles);
    for (const PairingScores& table : tables) {
        std::vector<int> columns(table.size);
        std::iota(columns.begin(), columns.end(), 0);
        for (double& sum : sums) {
            random.shuffle(std::span(columns));
            for (int row = 0; row < table.size; ++row) sum += table.at(row, columns[row]);
        }
    }
    return static_cast<int>(std::ranges::count_if(sums, [&](double sum) { return sum >= target; }));
}

// The table less its row and column means, which shift the sums of all pairings alike.
PairingScores centred(PairingScores table) {
    const int n = table.size;
    for (const auto& [line_step, cell_step] : {std::pair(n, 1), std::pair(1, n)}) {
        for (int line = 0; line < n; ++line) {
            double sum = 0;
            for (int k = 0; k < n; ++k) sum += table.values[line * line_step + k * cell_step];
            for (int k = 0; k < n; ++k) table.values[line * line_step + k * cell_step] -= sum / n;
        }
    }
    return table;
}

struct WeightedShuffle {
    double sum = 0;
    double log_weight = 0; // ln of its probability as a plain shuffle over that as a weighted one
};

// Each row in turn takes a free column in proportion to exp(tilt × score). The first shuffle takes the diagonal.
void shuffle_by_weight(const PairingScores& table, double tilt, std::span<WeightedShuffle> shuffles, Random& random) {
    const int n = table.size;
    PairingScores odds = table;
    for (double& value : odds.values) value = std::exp(tilt * value);
    std::vector<int> columns(n);
    std::vector<double> running(n);
    for (WeightedShuffle& shuffle : shuffles) {
        std::iota(columns.begin(), columns.end(), 0);
        for (int row = 0; row < n; ++row) {
            double total = 0;
            for (int k = row; k < n; ++k) running[k] = total += odds.at(row, columns[k]);
            if (&shuffle != shuffles.data()) {
                const auto drawn = std::upper_bound(running.begin() + row, running.end() - 1, random.uniform() * total);
                std::swap(columns[row], columns[drawn - running.begin()]);
            }
            shuffle.sum += table.at(row, columns[row]);
            shuffle.log_weight += std::log(total / (n - row) / odds.at(row, columns[row]));
        }
    }
}

// Importance sampling, for shares too small to count. With the diagonal itself among the samples, and a tilt that does
// not depend on it, the estimate is a valid p-value (Harrison 2012).
double surprise_by_weight(std::span<const PairingScores> tables, double variance, int samples, Random& random) {
    const double tilt = std::min(kAim / std::sqrt(variance + kTie), kMostTilt);
    std::vector<WeightedShuffle> shuffles(samples);
    for (const PairingScores& table : tables) shuffle_by_weight(table, tilt, shuffles, random);
    const double target = shuffles[0].sum - kTie;
    std::erase_if(shuffles, [&](const WeightedShuffle& shuffle) { return shuffle.sum < target; });
    const double most = std::ranges::max(shuffles, {}, &WeightedShuffle::log_weight).log_weight;
    double total = 0;
    for (const WeightedShuffle& shuffle : shuffles) total += std::exp(shuffle.log_weight - most);
    return -most / std::log(2.0) - std::log2(total / samples);
}

} // namespace

double surprise_of_diagonals(std::span<const PairingScores> given, Random& random) {
    std::vector<PairingScores> tables;
    double observed = 0, log_pairings = 0;
    double variance = 0; // of the sum over all pairings (Hoeffding 1951)
    for (const PairingScores& raw : given) {
        const PairingScores& table = tables.emplace_back(centred(raw));
        const std::vector<double>& values = table.values;
        variance += std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / std::max(table.size - 1, 1);
        for (int row = 0; row < table.size; ++row) {
            observed += table.at(row, row);
            log_pairings += std::log2(row + 1);
        }
    }
    const auto counted = [](int reaching) { return std::log2((kShuffles + 1.0) / (reaching + 1)); };
    // By Cantelli's inequality, the share is then too small to count, and the diagonal's own weight will do.
    const bool overwhelming =
        observed > kTie && std::log2(1 + observed * observed / variance) > counted(kEnoughToCount);
    const int reaching = overwhelming ? 0 : count_reaching(tables, observed - kTie, random);
    if (reaching >= kEnoughToCount) return counted(reaching);
    const double weighted = surprise_by_weight(tables, variance, overwhelming ? 1 : kWeightedShuffles, random);
    return std::min(std::max(weighted, counted(kEnoughToCount)), log_pairings);
}

} // namespace etymon
