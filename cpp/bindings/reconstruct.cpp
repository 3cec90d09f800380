// The history of a family on its tree.
#include <numbers>

#include "bindings.hpp"
#include "etymon/tasks/reconstruct/history.hpp"

namespace etymon::bindings {
namespace for_reconstruct {

using namespace reconstruction;
using SharedHistory = Locked<FamilyHistory>;
using Row = py::typing::Tuple<py::str, py::ellipsis>;
using Options = std::vector<std::pair<py::str, double>>;
// The set, the witnesses' common ancestor, the nodes, their words and their rows, and the options of each column.
using Found = std::tuple<int, int, std::vector<int>, std::vector<int>, std::vector<Row>, std::vector<Options>>;

constexpr float kWorthListing = 0.02F;

// `texts` has the gap first. A node that has its parent's word shares its row.
Found found_in(const Lineage& lineage, const std::vector<py::str>& texts) {
    std::vector<int> columns;
    std::vector<Options> options;
    for (int k = 0; k < lineage.width(); ++k) {
        if (!lineage.has_sound(k)) continue;
        columns.push_back(k);
        std::vector<Option> own = lineage.columns[k].options;
        const Sound chosen = lineage.at(lineage.root(), k);
        std::erase_if(own, [&](const Option& one) { return one.probability < kWorthListing && one.sound != chosen; });
        std::ranges::stable_sort(own, {},
                                 [&](const Option& one) { return std::pair(one.sound != chosen, -one.probability); });
        options.emplace_back();
        for (const Option& one : own)
            options.back().emplace_back(texts[one.sound + 1], std::round(one.probability * 1e4) / 1e4);
    }
    std::vector<Row> rows(lineage.size());
    for (int node = lineage.root(); node >= 0; --node) {
        const auto same = [&](int k) { return lineage.at(node, k) == lineage.at(lineage.above[node], k); };
        if (node != lineage.root() && std::ranges::all_of(columns, same)) {
            rows[node] = rows[lineage.above[node]];
            continue;
        }
        py::tuple row(columns.size());
        for (std::size_t k = 0; k < columns.size(); ++k) row[k] = texts[lineage.at(node, columns[k]) + 1];
        rows[node] = row;
    }
    std::vector<int> words = lineage.words;
    words.back() = lineage.given_word;
    return {lineage.set, lineage.nodes[lineage.top], lineage.nodes, words, rows, options};
}

std::vector<Found> all_found(SharedHistory& shared, const std::vector<py::str>& texts) {
    return shared.use([&](const FamilyHistory& history) {
        require(std::ssize(texts) == history.prior().size() + 1, "the gap and each sound need a text");
        const py::gil_scoped_acquire acquire;
        std::vector<Found> found;
        for (const Lineage& lineage : history.lineages()) found.push_back(found_in(lineage, texts));
        return found;
    });
}

std::vector<std::tuple<int, Sound, Sound>> all_splits(SharedHistory& shared) {
    std::vector<std::tuple<int, Sound, Sound>> found;
    for (const auto [node, sound, reflex] : shared.use([](FamilyHistory& history) { return history.splits(); }))
        found.emplace_back(node, sound, reflex);
    return found;
}

} // namespace for_reconstruct

void bind_reconstruct(py::module_& module) {
    using namespace for_reconstruct;
    py::class_<Tree>(module, "Tree", "A rooted tree of languages. It is immutable.")
        .def(py::init<const Integers&, const Integers&>(), "parents"_a, "languages"_a,
             "Each node comes after its children. -1 is the root's parent, and the language of a node that has none.");

    py::native_enum<Step>(module, "ProtoStep", "enum.Enum", "The steps in which proto-forms are chosen.")
        .value("compare", Step::compare)
        .value("follow", Step::follow)
        .finalize();

    module.def("proto_features", &Evidence::names, "step"_a, "The inputs of a step's network.");

    py::class_<ChangePrior, std::shared_ptr<ChangePrior>>(module, "ChangePrior", "What is known of sounds beforehand.")
        .def(py::init([](const SoundTable& table, const Array<float>& changes, const Integers& plain) {
                 return std::make_shared<ChangePrior>(table, to_vector(changes), plain);
             }),
             "table"_a, "changes"_a, "plain"_a);

    py::class_<SharedHistory>(module, "FamilyHistory",
                              "A word for every node of every cognate set, found in a few steps.")
        .def(py::init<const AlignedSets&, const Tree&, std::shared_ptr<ChangePrior>, const Integers&,
                      const std::vector<std::vector<Sound>>&, int>(),
             "aligned"_a, "tree"_a, "prior"_a, "sets"_a, "typed"_a, "jobs"_a = 1, WithoutGil())
        .def("copy",
             [](SharedHistory& self) {
                 return self.use([](FamilyHistory& own) { return std::make_unique<SharedHistory>(own); });
             })
        .def(
            "learn", [](SharedHistory& self) { return self.use([](FamilyHistory& own) { return own.learn(); }); },
            "One round of the search for the shortest description; returns whether it was the last.")
        .def("bits",
             [](SharedHistory& self) {
                 return self.use([](FamilyHistory& own) { return own.description_length() / std::numbers::ln2; });
             })
        .def(
            "expect",
            [](SharedHistory& self, const std::vector<std::vector<Prediction>>& words) {
                self.use([&](FamilyHistory& own) { own.expect(words); });
            },
            "predictions"_a,
            "For each set of the corpus, words that are predicted for the root, with their probabilities.")
        .def(
            "choose",
            [](SharedHistory& self, Step step, const Network& network) {
                self.use([&](FamilyHistory& own) { own.choose(step, network); });
            },
            "step"_a, "network"_a)
        .def(
            "examples",
            [](SharedHistory& self, Step step, const std::vector<std::vector<Sound>>& truths) {
                return self.use([&](FamilyHistory& own) { return own.examples(step, truths); });
            },
            "step"_a, "truths"_a)
        .def("regularity",
             [](SharedHistory& self) { return self.use([](FamilyHistory& own) { return own.regularity(); }); })
        .def("finish", [](SharedHistory& self) { self.use([](FamilyHistory& own) { own.finish(); }); })
        .def("splits", &all_splits, "The node, proto-sound and reflex of each split that has no condition.")
        .def("lineages", &all_found, "texts"_a,
             "For each set: its id, its witnesses' common ancestor, its nodes, their words (-1 for none) and aligned "
             "rows, and for each column the root's sound and its rivals with their probabilities.");
}

} // namespace etymon::bindings
