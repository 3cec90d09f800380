// The small network, the names of its features, and the examples that it is fitted on.
#include "etymon/models/network.hpp"

#include "bindings.hpp"

namespace etymon::bindings {
namespace {

using Names = std::vector<std::string>;

auto scores(const Network& network, const Array<float>& by_option, const std::optional<Array<float>>& by_witness) {
    std::vector<float> found;
    {
        const py::gil_scoped_release release;
        found = network.scores(view(by_option), by_witness ? view(*by_witness) : std::span<const float>());
        require(std::ranges::all_of(found, [](float score) { return std::isfinite(score); }),
                "the features must be finite");
    }
    return to_array(found);
}

} // namespace

void bind_network(py::module_& module) {
    module.attr("NETWORK_HEADS") = Network::kHeads;
    module.attr("NETWORK_POOLED") = Network::kPooled;

    py::class_<FeatureNames>(module, "FeatureNames", "The names of a network's inputs.")
        .def(py::init([](Names by_option, Names by_witness) {
                 return FeatureNames{std::move(by_witness), std::move(by_option)};
             }),
             "by_option"_a, "by_witness"_a = Names())
        .def_readonly("by_option", &FeatureNames::by_option)
        .def_readonly("by_witness", &FeatureNames::by_witness)
        .def("__reduce__", [](const FeatureNames& names) {
            return py::make_tuple(py::type::of<FeatureNames>(), py::make_tuple(names.by_option, names.by_witness));
        });

    py::class_<Network>(module, "Network", "Scores options from their features. It is immutable, and can be pickled.")
        .def(py::init([](const FeatureNames& features, const Array<float>& witness, const Array<float>& hidden,
                         const Array<float>& output) {
                 return Network(features, {to_vector(witness), to_vector(hidden), to_vector(output)});
             }),
             "features"_a, "witness"_a, "hidden"_a, "output"_a,
             "Each layer is a matrix with a row for each input, and a last row of biases.")
        .def_property_readonly("features", [](const Network& network) { return network.features(); })
        .def_property_readonly("layers", [](const Network& network) { return network.layers(); })
        .def("__reduce__",
             [](const Network& network) {
                 const auto& [witness, hidden, output] = network.layers();
                 return py::make_tuple(py::type::of<Network>(),
                                       py::make_tuple(FeatureNames(network.features()), witness, hidden, output));
             })
        .def("scores", &scores, "by_option"_a, "by_witness"_a = py::none(),
             "A score for each option, from its row of features and its rows for equally many witnesses.");

    py::class_<Batch>(module, "Batch", "Choices with known answers: flat features, and three numbers for each choice.")
        .def_property_readonly("by_witness", [](const Batch& batch) { return to_array(batch.by_witness); })
        .def_property_readonly("by_option", [](const Batch& batch) { return to_array(batch.by_option); })
        .def_property_readonly("options", [](const Batch& batch) { return to_array(batch.options); })
        .def_property_readonly("witnesses", [](const Batch& batch) { return to_array(batch.witnesses); })
        .def_property_readonly("right", [](const Batch& batch) { return to_array(batch.right); });
}

} // namespace etymon::bindings
