// Hearing Ctrl-C during a long search.
#pragma once

#include <chrono>
#include <functional>

#include "bindings.hpp"

namespace etymon::bindings {

// To be called often, without the GIL. Ten times a second it looks for a signal, and throws if there is one.
inline std::function<void()> interrupt_check() {
    return [last = std::chrono::steady_clock::now()]() mutable {
        if (std::chrono::steady_clock::now() - last < std::chrono::milliseconds(100)) return;
        const py::gil_scoped_acquire acquire;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        last = std::chrono::steady_clock::now();
    };
}

} // namespace etymon::bindings
