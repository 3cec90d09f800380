#include "etymon/core/rows.hpp"

namespace etymon {
namespace {

// As many columns from `done` on as fill blocks of so many vectors, which stay in registers. Returns where it stopped.
template <std::size_t Vectors>
std::size_t sum_blocks(std::span<const WeightedRow> rows, std::span<float> sums, std::size_t done) {
    for (; done + Vectors * kLaneCount <= sums.size(); done += Vectors * kLaneCount) {
        std::array<Floats, Vectors> block;
        for (const auto& [weight, values] : rows)
            for (std::size_t k = 0; k < Vectors; ++k) block[k] += weight * Floats::load(values + done + k * kLaneCount);
        for (std::size_t k = 0; k < Vectors; ++k) block[k].store(&sums[done + k * kLaneCount]);
    }
    return done;
}

} // namespace

void sum_rows(std::span<const WeightedRow> rows, std::span<float> sums) {
    with_widest_lanes([&] {
        const std::size_t done = sum_blocks<4>(rows, sums, sum_blocks<8>(rows, sums, 0));
        sum_blocks<1>(rows, sums, sum_blocks<2>(rows, sums, done));
    });
}

} // namespace etymon
