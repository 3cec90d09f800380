// The trees in terms of the caller's features and sounds: to show, to save, and to load.
#pragma once

#include <tuple>
#include <vector>

#include "etymon/thesis/context/model.hpp"

namespace etymon::context_model {

// Nothing for a leaf, {position, feature} for a general question, {position, feature, value} for a binary one.
using PlainQuestion = std::vector<int>;

// The question, the value that leads to each branch of a general one, and a leaf's events: first those that kept the
// source's value (in a relative tree), then the others by the value that they took.
using NodeDescription = std::tuple<PlainQuestion, std::vector<int>, std::vector<int>>;

// Level, feature, values, whether it is relative, bits, and the nodes breadth first.
using TreeDescription = std::tuple<int, int, std::vector<int>, bool, double, std::vector<NodeDescription>>;

// The paths must be the ones counted.
std::vector<TreeDescription> describe(Aligner& model, const std::vector<Path>& paths);

// Aligner::plant from plain questions. Throws std::invalid_argument for one that its tree may not ask.
void plant(Aligner& model, const std::vector<std::vector<PlainQuestion>>& trees);

} // namespace etymon::context_model
