#include "etymon/core/codes.hpp"

#include <numbers>

namespace etymon {

// The compiler works the tables out: to fill them would add a tenth to a search. log m = 2 artanh((m - 1) / (m + 1)).
constexpr Logs::Logs() {
    for (int n = 1, exponent = 0; n < kSize; ++n) {
        exponent += n > std::numbers::sqrt2 * (1 << exponent);
        const long double s = static_cast<long double>(n - (1 << exponent)) / (n + (1 << exponent)), x = s * s;
        const long double last = 1.0L / 19 + x * (1.0L / 21 + x * (1.0L / 23 + x / 25));
        const long double tail = 1.0L / 11 + x * (1.0L / 13 + x * (1.0L / 15 + x * (1.0L / 17 + x * last)));
        const long double series = 1 + x * (1.0L / 3 + x * (1.0L / 5 + x * (1.0L / 7 + x * (1.0L / 9 + x * tail))));
        log_[n] = static_cast<double>(exponent + 2 * std::numbers::log2e_v<long double> * s * series);
        factorial_[n] = factorial_[n - 1] + log_[n];
    }
}

const Logs& Logs::get() {
    static const Logs logs; // constant-initialised, unless a compiler's limit on such work defers it to the first call
    return logs;
}

// The first term left out is 1 / (360 n^3), below a double's precision past the table.
double Logs::stirling(double n) {
    return (n + 0.5) * std::log2(n) + (1 / (12 * n) - n) * std::numbers::log2e + 0.5 * std::log2(2 * std::numbers::pi);
}

// C(K, n) is the sum over k from 0 to n of  n (n-1) ... (n-k+1) * (K-1) K ... (K+k-2) / (n^k k!)  (Mononen and
// Myllymäki 2008). The terms rise and then fall fast, so the sum stops once they no longer count.
double nml_regret(int outcomes, int total) {
    constexpr double kRescale = 0x1p500;
    const double n = total;
    double term = 1, sum = 1, bits = 0;
    for (int k = 1; k <= total && term > sum * 1e-17; ++k) {
        term *= (n - k + 1) * (outcomes - 2.0 + k) / (n * k);
        sum += term;
        if (sum > kRescale) {
            sum /= kRescale;
            term /= kRescale;
            bits += std::log2(kRescale);
        }
    }
    return bits + std::log2(sum);
}

double CountCode::regret(int outcomes, int total) const {
    const auto [entry, added] = regrets_.try_emplace(static_cast<std::uint64_t>(outcomes) << 32 | total);
    if (added) entry->second = nml_regret(outcomes, total);
    return entry->second;
}

double CountCode::bits(std::span<const int> counts) const {
    int total = 0;
    double terms = 0;
    for (const int count : counts) {
        total += count;
        terms += term(count);
    }
    return normaliser(static_cast<int>(counts.size()), total) - terms;
}

} // namespace etymon
