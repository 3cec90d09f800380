// The module etymon._core.
#include "bindings.hpp"

PYBIND11_MODULE(_core, module) {
    module.doc() = "The C++ core of etymon. Sounds, languages and sets are integers from 0; a gap is -1; costs are in "
                   "bits. Anything out of range raises ValueError.";
    for (const auto& [rank, bind] : etymon::bindings::Topic::all()) bind(module);
}
