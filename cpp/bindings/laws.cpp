// The search for the sound laws of two languages.
#include "etymon/tasks/laws/findings.hpp"
#include "etymon/tasks/laws/search.hpp"
#include "interrupts.hpp"

namespace etymon::bindings {
namespace for_laws {

using namespace laws;

std::vector<Finding> search(const AlignedSets& aligned, int source, int target, const Phonology& phonology) {
    const Evidence evidence(aligned, source, target, phonology);
    return findings(evidence, find_laws(evidence, interrupt_check()));
}

std::size_t count(const Finding& finding, decltype(Witnessed::examples) Witnessed::* sites) {
    std::size_t total = 0;
    for (const Witnessed& clause : finding.clauses) total += (clause.*sites).size();
    return total;
}

} // namespace for_laws

void bind_laws(py::module_& module) {
    using namespace for_laws;
    py::class_<Witnessed>(
        module, "LawClause",
        "What a law says of one source. A site is a word pair of `Corpus.cognates`, and the start and "
        "stop of its columns.")
        .def_readonly("source", &Witnessed::source)
        .def_readonly("result", &Witnessed::result)
        .def_readonly("examples", &Witnessed::examples)
        .def_readonly("exceptions", &Witnessed::exceptions)
        .def_readonly("ranking", &Witnessed::ranking, "The numbers of the examples, the clearest first.");
    py::class_<Finding>(module, "LawFinding", "A law, or a sound's reflex outside all laws.")
        .def_readonly("conditions", &Finding::conditions)
        .def_readonly("rule", &Finding::rule, "Of a law; not of what a sound is elsewhere.")
        .def_property_readonly("follow", [](const Finding& self) { return count(self, &Witnessed::examples); })
        .def_property_readonly("fail", [](const Finding& self) { return count(self, &Witnessed::exceptions); })
        .def_readonly("clauses", &Finding::clauses)
        .def_readonly("parts", &Finding::parts)
        .def_readonly("elsewhere", &Finding::elsewhere)
        .def_readonly("reflexes", &Finding::reflexes)
        .def_readonly("after", &Finding::after)
        .def_readonly("spared", &Finding::spared)
        .def_readonly("bits", &Finding::bits);
    module.def("find_laws", &search, "aligned"_a, "source"_a, "target"_a, "phonology"_a, WithoutGil(),
               "The laws from one language to another, and then what each sound is elsewhere.");
}

} // namespace etymon::bindings
