// The search for the laws that describe the reflexes in the fewest bits.
#pragma once

#include <functional>

#include "etymon/tasks/laws/grammar.hpp"

namespace etymon::laws {

// Parallel changes, each of another source.
using Series = std::vector<int>;

// All of two or more changes, those that set the same features first.
std::vector<Series> parallel_changes(const Evidence& evidence);

// `pause` is called between steps, and may throw to end the search.
Grammar find_laws(const Evidence& evidence, const std::function<void()>& pause);

} // namespace etymon::laws
