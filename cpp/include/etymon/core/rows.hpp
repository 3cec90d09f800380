// Sums of rows of numbers, in vector lanes. Every row fills whole lanes.
#pragma once

#include <span>

#include "etymon/core/lanes.hpp"

namespace etymon {

struct WeightedRow {
    float weight;
    const float* values;
};

// Sets `sums` to Σ weight × values, added in the order of the rows.
void sum_rows(std::span<const WeightedRow> rows, std::span<float> sums);

} // namespace etymon
