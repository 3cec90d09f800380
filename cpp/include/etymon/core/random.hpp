// A small seeded generator whose stream is the same on every platform, which <random>'s distributions are not.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace etymon {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // SplitMix64 (Steele, Lea and Flood 2014).
    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }
    // In [0, 1).
    double uniform() { return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53; }
    // In [0, n).
    int below(int n) { return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(n) >> 32); }

    template <class T>
    void shuffle(std::span<T> items) {
        for (int n = static_cast<int>(items.size()); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
    }

private:
    std::uint64_t state_;
};

} // namespace etymon
