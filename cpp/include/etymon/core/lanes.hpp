// Vector lanes: eight numbers that go through the same arithmetic side by side.
//
// Each lane gets exactly the operations that are written, in their order. So the result is the same whether the
// processor takes eight lanes at once, four, or one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <type_traits>

namespace etymon {

inline constexpr int kLaneCount = 8;

// The least multiple of kLaneCount that holds so many.
constexpr int in_whole_lanes(int count) { return (count + kLaneCount - 1) / kLaneCount * kLaneCount; }

// work(), compiled a second time for AVX2 and run so where the processor has it. That reaches all that it calls in its
// own file and in headers. (GCC for Windows misaligns the stack for AVX.)
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(Work& work) {
    return work();
}
template <class Work>
auto with_widest_lanes(Work work) {
    return __builtin_cpu_supports("avx2") ? with_avx2(work) : work();
}
#else
template <class Work>
auto with_widest_lanes(Work work) {
    return work();
}
#endif

template <class T>
class Lanes {
public:
    Lanes(T all = 0) {
        assign([&](auto& own, auto) { own = all - std::remove_cvref_t<decltype(own)>{}; });
    }
    // Written out, so that lanes are passed by address whatever instructions the two functions were compiled for.
    Lanes(const Lanes& other) : values_(other.values_) {}
    Lanes& operator=(const Lanes& other) { // NOLINT(bugprone-unhandled-self-assignment)
        values_ = other.values_;
        return *this;
    }

    static Lanes load(const T* values) {
        Lanes lanes;
        std::memcpy(&lanes.values_, values, sizeof values_);
        return lanes;
    }
    void store(T* values) const { std::memcpy(values, &values_, sizeof values_); }
    T operator[](int lane) const { return values_[lane]; }
    void set(int lane, T value) { values_[lane] = value; }
    T sum() const {
        const auto& v = values_;
        return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
    }

    friend Lanes operator+(const Lanes& a, const Lanes& b) {
        return made([&](auto& own, auto k) { own = a.at(k) + b.at(k); });
    }
    friend Lanes operator-(const Lanes& a, const Lanes& b) {
        return made([&](auto& own, auto k) { own = a.at(k) - b.at(k); });
    }
    friend Lanes operator*(const Lanes& a, const Lanes& b) {
        return made([&](auto& own, auto k) { own = a.at(k) * b.at(k); });
    }
    friend Lanes operator/(const Lanes& a, const Lanes& b) {
        return made([&](auto& own, auto k) { own = a.at(k) / b.at(k); });
    }
    friend Lanes operator>>(const Lanes& a, int bits) {
        return made([&](auto& own, auto k) { own = a.at(k) >> bits; });
    }
    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
    friend Lanes greater_of(const Lanes& a, const Lanes& b) {
        return made([&](auto& own, auto k) { own = a.at(k) > b.at(k) ? a.at(k) : b.at(k); });
    }
    // `value` in the lanes in which the two are equal, and 0 in the others.
    friend Lanes where_equal(const Lanes& a, const Lanes& b, const Lanes& value) {
        return made([&](auto& own, auto k) { own = a.at(k) == b.at(k) ? value.at(k) : own; });
    }

    // The same numbers in another type.
    template <class Other>
    Lanes<Other> as() const {
        Lanes<Other> found;
#ifdef __GNUC__
        found.values_ = __builtin_convertvector(values_, typename Lanes<Other>::Values);
#else
        for (int k = 0; k < kLaneCount; ++k) found.values_[k] = static_cast<Other>(values_[k]);
#endif
        return found;
    }
    // The same bits in another type of the same size.
    template <class Other>
    Lanes<Other> bits_as() const {
        Lanes<Other> found;
        std::memcpy(&found.values_, &values_, sizeof values_);
        return found;
    }

private:
    template <class Other>
    friend class Lanes;

    // assign(set) calls set(a part of the values, k), where at(k) is the same part of other lanes: the whole vector if
    // the compiler has such a type, and otherwise each number.
#ifdef __GNUC__
    typedef T Values __attribute__((vector_size(kLaneCount * sizeof(T)), aligned(sizeof(T)))); // NOLINT
    const Values& at(int /*k*/) const { return values_; }
    template <class Set>
    void assign(Set set) {
        typedef T Aligned __attribute__((vector_size(sizeof(Values)))); // NOLINT: as a deduced reference takes it to be
        Aligned own{};
        set(own, 0);
        values_ = own;
    }
#else
    using Values = std::array<T, kLaneCount>;
    T at(int k) const { return values_[k]; }
    template <class Set>
    void assign(Set set) {
        for (int k = 0; k < kLaneCount; ++k) set(values_[k] = 0, k);
    }
#endif
    template <class Set>
    static Lanes made(Set set) {
        Lanes found;
        found.assign(set);
        return found;
    }

    Values values_;
};

using Floats = Lanes<float>;

// Of positive normal numbers, with an error below 1e-6. It is the same on every platform, which std::log2 is not.
inline Floats log2_of(const Floats& x) {
    constexpr std::int32_t kOne = 1 << 23, kRootOfHalf = 0x3F3504F3;
    const auto bits = x.bits_as<std::int32_t>(), exponent = (bits - kRootOfHalf) >> 23;
    const Floats mantissa = (bits - exponent * kOne).bits_as<float>(); // within a factor of √2 from 1
    const Floats s = (mantissa - 1) / (mantissa + 1), square = s * s;  // ln(mantissa) = 2 artanh(s)
    return exponent.as<float>() + s * (2.8853901F + square * (0.9617967F + square * (0.5770780F + square * 0.4219F)));
}

} // namespace etymon
