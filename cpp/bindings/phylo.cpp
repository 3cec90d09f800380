// Trees and networks from distances.
#include "bindings.hpp"
#include "etymon/phylo/joining.hpp"

namespace etymon::bindings {
namespace {

Distances to_distances(const Array<double>& values) {
    require(values.ndim() == 2 && values.shape(0) == values.shape(1), "the distances must be a square matrix");
    return {view(values), static_cast<int>(values.shape(0))};
}

py::array_t<double> estimate(const Array<double>& values) {
    Distances distances = to_distances(values);
    {
        const py::gil_scoped_release release;
        distances = estimate_missing(distances);
    }
    return to_matrix(distances.values(), distances.size());
}

JoiningMethod to_method(const std::string& name) {
    if (name == "nj") return JoiningMethod::kNeighbour;
    if (name == "bionj") return JoiningMethod::kBionj;
    require(name == "upgma", "the method must be nj, bionj or upgma");
    return JoiningMethod::kUpgma;
}

void bind_joining(py::module_& module) {
    using Run = Locked<Joining>;
    py::class_<Run>(module, "Joining", "A binary tree in the making. The languages are its first nodes, the root last.")
        .def(py::init([](const Array<double>& values, const std::string& method) {
                 return std::make_unique<Run>(to_distances(values), to_method(method));
             }),
             "distances"_a, "method"_a)
        .def(
            "advance", [](Run& run) { return run.use([](Joining& j) { return j.advance(); }); },
            "Join for about a tenth of a second, and say whether the tree is whole.")
        .def_property_readonly("parents", [](Run& run) { return run.use([](Joining& j) { return j.parents(); }); })
        .def_property_readonly("lengths", [](Run& run) { return run.use([](Joining& j) { return j.lengths(); }); });
}

void bind(py::module_& module) {
    module.def("estimate_missing", &estimate, "distances"_a,
               "Fill in each NaN of a symmetric matrix for which a third language is measured against both.");
    bind_joining(module);
}

const Topic topic(10, bind);

} // namespace
} // namespace etymon::bindings
