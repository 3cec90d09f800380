// A symmetric matrix of distances, and estimates for those that are missing.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace etymon {

// Long computations return to their caller after about this many steps, a tenth of a second.
inline constexpr long long kWorkPerAdvance = 100'000'000;

class Distances {
public:
    // Row-major. Throws std::invalid_argument unless the values are square, symmetric, zero on the diagonal and
    // otherwise from 0 to 1e12, or NaN for missing.
    Distances(std::span<const double> values, int size);

    int size() const { return size_; }
    double* operator[](int row) { return values_.data() + static_cast<std::size_t>(row) * size_; }
    const double* operator[](int row) const { return values_.data() + static_cast<std::size_t>(row) * size_; }
    std::span<const double> values() const { return values_; }

    // Moves the last of the rows and columns still in use to an earlier place.
    void move_last(int last, int to);

    // Throws std::invalid_argument if a distance is missing.
    void require_complete() const;

private:
    std::vector<double> values_;
    int size_;
};

// Estimates each missing d(i,j) from the languages k nearest to i and l nearest to j, by the four-point condition
//   d(i,j) = max(d(i,l) + d(k,j), d(i,k) + d(l,j)) - d(k,l),
// averaged over such quartets; with no quartet, by the least max(d(i,k), d(k,j)). A pair with no third language
// that is measured against both stays missing.
Distances estimate_missing(const Distances& known);

} // namespace etymon
