// Trees and networks from distances.
#include "bindings.hpp"
#include "etymon/phylo/circular_order.hpp"
#include "etymon/phylo/joining.hpp"
#include "etymon/phylo/minimum_evolution.hpp"
#include "etymon/phylo/split_solver.hpp"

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

// A computation that Python drives to its end by calling `advance`.
template <class T>
py::class_<Locked<T>> bind_run(py::module_& module, const char* name, const char* doc) {
    return py::class_<Locked<T>>(module, name, doc)
        .def(
            "advance", [](Locked<T>& run) { return run.use([](T& value) { return value.advance(); }); },
            "Work for about a tenth of a second, and say whether all is done.");
}

template <class T, class Result>
auto getter(Result (T::*get)() const) {
    return [get](Locked<T>& run) { return run.use([get](T& value) { return (value.*get)(); }); };
}

} // namespace

void bind_phylo(py::module_& module) {
    module.def("estimate_missing", &estimate, "distances"_a,
               "Fill in each NaN of a symmetric matrix for which a third language is measured against both.");

    bind_run<Joining>(module, "Joining", "A binary tree in the making. The languages are its first nodes.")
        .def(py::init([](const Array<double>& values, const std::string& method, const Integers& clades) {
                 const Distances distances = to_distances(values);
                 return std::make_unique<Locked<Joining>>(distances, to_method(method),
                                                          Clades(clades, distances.size()));
             }),
             "distances"_a, "method"_a, "clades"_a = py::tuple(),
             "`clades` is a tree to keep to: the parent of each language (-1 if it is free), then of each clade.")
        .def_property_readonly("parents", getter(&Joining::parents))
        .def_property_readonly("lengths", getter(&Joining::lengths));

    bind_run<MinimumEvolution>(module, "MinimumEvolution", "A balanced minimum evolution tree in the making.")
        .def(py::init([](const Array<double>& values, const Integers& clades) {
                 const Distances distances = to_distances(values);
                 return std::make_unique<Locked<MinimumEvolution>>(distances, Clades(clades, distances.size()));
             }),
             "distances"_a, "clades"_a = py::tuple())
        .def_property_readonly("parents", getter(&MinimumEvolution::parents))
        .def_property_readonly("lengths", getter(&MinimumEvolution::lengths));

    bind_run<CircularOrder>(module, "CircularOrder", "NeighborNet's order of the languages, in the making.")
        .def(py::init([](const Array<double>& values) {
                 return std::make_unique<Locked<CircularOrder>>(to_distances(values));
             }),
             "distances"_a)
        .def_property_readonly("order", getter(&CircularOrder::order));

    bind_run<SplitSolver>(module, "SplitSolver", "The normal equations of circular splits, each [start, stop).")
        .def(py::init<const Integers&, const Integers&, int>(), "starts"_a, "stops"_a, "languages"_a)
        .def_property_readonly("work", getter(&SplitSolver::work), "About the multiplications that factoring takes.")
        .def(
            "solve",
            [](Locked<SplitSolver>& run, const Array<double>& sums) {
                const auto values = view(sums);
                return to_array(run.use([values](SplitSolver& solver) { return solver.solve(values); }));
            },
            "sums"_a, "The least-squares weights, given for each split the sum of the distances across it.");
}

} // namespace etymon::bindings
