#include "etymon/core/lattice.hpp"

namespace etymon {

// A column of the lattice differs by at most 1 from cell to cell, so it fits the bits of two numbers (Myers 1999).
int edit_distance(Word a, Word b, Lattice& lattice) {
    using Bits = std::uint64_t;
    if (a.size() > b.size()) std::swap(a, b);
    const int n = static_cast<int>(a.size()), m = static_cast<int>(b.size());
    if (n == 0) return m;
    if (n > std::numeric_limits<Bits>::digits) {
        const auto one = [](int, int) { return 1.0; };
        const StepsOf steps{[&](int i, int j) { return a[i] == b[j] ? 0.0 : 1.0; }, one, one};
        return static_cast<int>(lattice.fill<MinCost>(n, m, steps));
    }
    // The places in `a` of each sound are those that agree with it in both halves of its id.
    constexpr int kHalf = 64;
    std::array<Bits, 2 * kHalf> places{};
    const auto low = [](Sound sound) { return sound & (kHalf - 1); };
    const auto high = [](Sound sound) { return kHalf + (sound >> 6 & (kHalf - 1)); };
    static_assert(kMaxSounds < kHalf * kHalf);
    for (int i = 0; i < n; ++i) places[low(a[i])] |= Bits{1} << i, places[high(a[i])] |= Bits{1} << i;
    Bits rises = ~Bits{0}, falls = 0;
    int distance = n;
    for (const Sound sound : b) {
        const Bits equal = (places[low(sound)] & places[high(sound)]) | falls;
        const Bits level = (((equal & rises) + rises) ^ rises) | equal; // no dearer than the cell diagonally before
        const Bits up = falls | ~(level | rises), down = rises & level; // from the last column to this
        distance += static_cast<int>(up >> (n - 1) & 1) - static_cast<int>(down >> (n - 1) & 1);
        falls = (up << 1 | 1) & level;
        rises = down << 1 | ~(up << 1 | 1 | level);
    }
    return distance;
}

} // namespace etymon
