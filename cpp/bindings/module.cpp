// The module etymon._core.
#include "bindings.hpp"

namespace etymon::bindings {
namespace {

// Closes two ways in which any class of pybind11's can crash.
void guard(const py::handle& type) {
    auto* info = py::detail::get_type_info(reinterpret_cast<PyTypeObject*>(type.ptr()));
    if (info == nullptr) return; // an enum
    // This is called only to hand out raw memory in place of an object whose __init__ has not run.
    info->operator_new = [](std::size_t) -> void* { throw py::type_error("the object is not initialised"); };
    // Python's own __reduce__ would make an object of pybind11's base class under protocols 0 and 1, which aborts.
    if (type.attr("__dict__").contains("__reduce__")) return;
    const auto refuse = [](const py::object& self) -> py::tuple {
        throw py::type_error(py::str("cannot pickle or copy {!r}").format(py::type::of(self)));
    };
    type.attr("__reduce__") = py::cpp_function(refuse, py::name("__reduce__"), py::is_method(type));
}

} // namespace
} // namespace etymon::bindings

PYBIND11_MODULE(_core, module) {
    using namespace etymon::bindings;
    module.doc() = "The C++ core of etymon. Sounds, languages and sets are integers from 0; a gap is -1; costs are in "
                   "bits. Anything out of range raises ValueError.";
    // In an order in which each signature names only classes that are bound already.
    for (const auto bind :
         {bind_corpus,      bind_network,   bind_codes,         bind_lattice, bind_rule,    bind_sounds,
          bind_word_scorer, bind_phonology, bind_symbol_counts, bind_derive,  bind_laws,    bind_pair_model,
          bind_distances,   bind_family,    bind_phylo,         bind_doubts,  bind_changes, bind_predict,
          bind_reconstruct, bind_cognates,  bind_related,       bind_loans})
        bind(module);
    for (const auto& [name, member] : py::dict(module.attr("__dict__"))) {
        if (py::isinstance<py::type>(member)) guard(member);
    }
}
