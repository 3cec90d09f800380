// Code lengths of counts, in bits: the prequential code and normalised maximum likelihood (NML).
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <unordered_map>

namespace etymon {

// Tables for small whole numbers and formulas past them. (std::lgamma writes a global, so threads cannot call it.)
class Logs {
public:
    static const Logs& get();
    // log2 n; 0 for 0.
    double of(int n) const { return n < kSize ? log_[n] : std::log2(n); }
    // log2 n!
    double factorial(int n) const { return n < kSize ? factorial_[n] : stirling(n); }
    double binomial(int n, int k) const { return factorial(n) - factorial(k) - factorial(n - k); }

private:
    constexpr Logs();
    static double stirling(double n);
    static constexpr int kSize = 8192;
    std::array<double, kSize> log_{}, factorial_{};
};

inline constexpr double kLeastGain = 1e-7; // bits; less is rounding

// log2 C(K, n), the regret of NML for n events over K outcomes.
double nml_regret(int outcomes, int total);

enum class Code : std::uint8_t { prequential, nml };

// Both codes have the form  normaliser(K, n) - sum of term(c):
//     prequential   log (n + K - 1)! - log (K - 1)!    log c!
//     NML           n log n + log C(K, n)              c log c
// It caches regrets, so each thread needs its own.
class CountCode {
public:
    explicit CountCode(Code code) : code_(code), logs_(&Logs::get()) {}

    Code code() const { return code_; }
    const Logs& logs() const { return *logs_; }

    double term(int count) const { return code_ == Code::nml ? count * logs_->of(count) : logs_->factorial(count); }
    // What one more event of this count takes off its cost: term(count + 1) - term(count).
    double gain(int count) const { return code_ == Code::nml ? term(count + 1) - term(count) : logs_->of(count + 1); }

    double normaliser(int outcomes, int total) const {
        if (outcomes == 0 || total == 0) return 0;
        if (code_ == Code::nml) return term(total) + regret(outcomes, total);
        return logs_->factorial(total + outcomes - 1) - logs_->factorial(outcomes - 1);
    }

    // What one more event adds to the normaliser.
    double price(int outcomes, int total) const {
        if (code_ == Code::prequential) return logs_->of(total + outcomes);
        return normaliser(outcomes, total + 1) - normaliser(outcomes, total);
    }

    // The cost of these counts, one for each outcome.
    double bits(std::span<const int> counts) const;

private:
    double regret(int outcomes, int total) const;

    Code code_;
    const Logs* logs_;
    mutable std::unordered_map<std::uint64_t, double> regrets_;
};

} // namespace etymon
