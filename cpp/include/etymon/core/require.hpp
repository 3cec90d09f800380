// The check at the core's doors: what comes from outside is refused here, and trusted inside.
#pragma once

#include <stdexcept>
#include <string>

namespace etymon {

inline void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
}

// Returns `value` if it lies in [low, high].
inline int require_range(long long value, long long low, long long high, const char* what) {
    if (value < low || value > high) {
        throw std::invalid_argument(std::string(what) + " is " + std::to_string(value) + ", but must be from " +
                                    std::to_string(low) + " to " + std::to_string(high));
    }
    return static_cast<int>(value);
}

} // namespace etymon
