// The methods that the search of every pair model offers to Python.
#pragma once

#include "bindings.hpp"
#include "etymon/search.hpp"

namespace etymon::bindings {

// Appends an alignment's columns as (source, target) ids, through the tables that undo a model's own numbering.
inline void append_columns(std::vector<Sound>& columns, const Path& path, Word source, Word target,
                           std::span<const Sound> source_ids, std::span<const Sound> target_ids) {
    for_each_column(path, source, target, [&](Sound s, Sound t) {
        columns.insert(columns.end(), {s == kGap ? kGap : source_ids[s], t == kGap ? kGap : target_ids[t]});
    });
}

// The Model also gives source_sounds() and target_sounds(): the caller's id for each of its own.
template <class Model>
auto bind_search(py::module_& module, const char* name, const char* doc) {
    using Shared = Locked<Search<Model>>;
    const auto advance = [](Shared& shared, long long work) {
        return shared.use([&](auto& search) { return search.advance(work); });
    };
    const auto bits = [](Shared& shared) { return shared.use([](auto& search) { return search.model().bits(); }); };
    const auto alignments = [](Shared& shared) {
        std::vector<Sound> columns;
        std::vector<int> lengths;
        shared.use([&](auto& search) {
            const Model& model = search.model();
            for (int w = 0; w < model.words().size(); ++w) {
                append_columns(columns, search.paths()[w], model.words().source[w], model.words().target[w],
                               model.source_sounds(), model.target_sounds());
                lengths.push_back(static_cast<int>(search.paths()[w].size()));
            }
        });
        return std::pair(to_matrix(columns, 2), to_array(lengths));
    };
    return py::class_<Shared>(module, name, doc)
        .def("advance", advance, "work"_a = 100'000,
             "Sweep until about `work` word pairs are realigned, and return whether the search is over.")
        .def_property_readonly("bits", bits, "The total cost of the current alignments.")
        .def("alignments", alignments,
             "The columns of all alignments, one (source, target) row each, and the number of columns of each pair.");
}

} // namespace etymon::bindings
