// The search for ordered sound changes.
#include "bindings.hpp"
#include "etymon/tasks/changes/search.hpp"
#include "interrupts.hpp"

namespace etymon::bindings {
namespace for_changes {

using namespace changes;
using GivenStep = std::tuple<std::vector<Rule>, Direction, std::optional<Stress>>;

Account search(const ChangeCode& code, const WordPairs& pairs, const Integers& written,
               const std::vector<GivenStep>& given, std::optional<Stress> stress, bool strata, bool affixes,
               bool thorough, bool add, bool one_change) {
    const py::gil_scoped_release release;
    changes::SearchOptions options{{}, stress, strata, affixes, thorough, one_change ? Additions::one : Additions::all};
    if (!add) options.additions = Additions::none;
    for (const auto& [rules, direction, pattern] : given) options.given.push_back({rules, direction, pattern});
    std::vector<Marks> marks;
    marks.reserve(written.values.size());
    for (const int own : written.values) marks.push_back(require_range(own, 0, mark::stress, "a stress"));
    options.pause = interrupt_check();
    return find_changes(code, pairs, marks, options);
}

} // namespace for_changes

void bind_changes(py::module_& module) {
    using namespace for_changes;
    py::class_<Account::Entry>(module, "FoundChange", "A change, and the numbers of the words for and against it.")
        .def_property_readonly("given", [](const Account::Entry& self) { return self.law.mappings.empty(); })
        .def_property_readonly("conditions", [](const Account::Entry& self) { return self.law.conditions; })
        .def_readonly("rule", &Account::Entry::rule)
        .def_readonly("morphology", &Account::Entry::morphology)
        .def_readonly("bits", &Account::Entry::bits)
        .def_readonly("examples", &Account::Entry::examples)
        .def_readonly("exceptions", &Account::Entry::exceptions);
    py::class_<Account>(module, "ChangeAccount", "Ordered changes, and what they do to each different pair of words.")
        .def_readonly("changes", &Account::changes)
        .def_readonly("word_of", &Account::word_of, "The number of each pair that was given.")
        .def_readonly("stress", &Account::stress)
        .def_property_readonly(
            "orderings",
            [](const Account& self) {
                std::vector<std::tuple<int, int, int, std::vector<Sound>>> found;
                found.reserve(self.orderings.size());
                for (const auto& [earlier, later, word, otherwise] : self.orderings)
                    found.emplace_back(earlier, later, word, otherwise);
                return found;
            },
            "The earlier and the later change, the word that shows it, and how that would come out otherwise.")
        .def_property_readonly(
            "words",
            [](const Account& self) {
                std::vector<std::tuple<std::vector<Sound>, double, double, std::vector<int>>> found;
                found.reserve(self.words.size());
                for (const auto& [derived, bits, inherited, skipped] : self.words)
                    found.emplace_back(derived, bits, inherited, skipped);
                return found;
            },
            "The derived word, the bits of its faults, the probability that it is inherited, and the changes skipped.");

    py::class_<ChangeCode>(module, "ChangeCode", "The costs of changes and faults over some sounds. It is immutable.")
        .def(py::init<const Phonology&, const Syllabifier&, const SoundPrior&>(), "phonology"_a, "syllabifier"_a,
             "prior"_a)
        .def(
            "search", &search, "pairs"_a, "written"_a, "given"_a, "stress"_a, "strata"_a, "affixes"_a, "thorough"_a,
            "add"_a, "one_change"_a,
            "`written` is empty, or has the stress of each sound of the source words. `given` steps stay in the list.");
}

} // namespace etymon::bindings
