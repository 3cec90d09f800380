// The p-value of a sum of scores, against all other ways to pair the rows of a table with its columns.
#pragma once

#include <span>
#include <vector>

#include "etymon/core/random.hpp"

namespace etymon {

// A square table: what each row scores if it is paired with each column. The pairing to be tested is the diagonal.
struct PairingScores {
    int size = 0;
    std::vector<double> values;
    double at(int row, int column) const { return values[row * size + column]; }
};

// -log2 of the share of pairings whose sum over all tables is at least the diagonals'. Each table is shuffled apart.
// Whatever the scores, a random pairing gets a p-value of x or less with a probability of at most x.
double surprise_of_diagonals(std::span<const PairingScores> given, Random& random);

} // namespace etymon
