// Taking words through an ordered list of changes.
#include "bindings.hpp"
#include "etymon/tasks/derive/cascade.hpp"

namespace etymon::bindings {
namespace for_derive {

using namespace derive;

Words split(std::span<const int> sounds, std::span<const int> lengths) {
    require_range(std::ssize(lengths), 0, kMaxWords, "the number of words");
    Words words;
    for (const int length : lengths) {
        require_range(length, 0, std::min<long long>(kMaxWordLength, std::ssize(sounds)), "a word's length");
        words.push_back(sounds.first(length));
        sounds = sounds.subspan(length);
    }
    require(sounds.empty(), "the lengths must add up to the number of sounds");
    return words;
}

Entrants make_entrants(const Integers& sounds, const Integers& stress, const Integers& lengths, const Integers& first) {
    Entrants made{split(sounds, lengths), {}, first.values};
    for (const int marks : stress.values) made.stress.push_back(require_range(marks, 0, mark::stress, "a stress"));
    return made;
}

Cascade make_cascade(const Syllabifier& syllabifier,
                     const std::vector<std::tuple<std::vector<Rule>, Direction, std::optional<Stress>>>& given) {
    std::vector<Step> steps;
    steps.reserve(given.size());
    for (const auto& [rules, direction, stress] : given) steps.push_back({rules, direction, stress});
    return {syllabifier, std::move(steps)};
}

auto derive_all(const Cascade& cascade, const Entrants& entrants) {
    const Derived derived = [&] {
        const py::gil_scoped_release release;
        return cascade.derive(entrants);
    }();
    std::vector<int> lengths(derived.words.size());
    for (int w = 0; w < derived.words.size(); ++w) lengths[w] = static_cast<int>(derived.words[w].size());
    return std::tuple(to_array(derived.words.sounds()), to_array(derived.stress), lengths, derived.changed,
                      derived.too_long);
}

auto trace_all(const Cascade& cascade, const Entrants& entrants) {
    std::vector<std::vector<std::tuple<int, std::vector<Sound>, std::vector<Marks>>>> traces;
    for (const auto& stages : cascade.trace(entrants)) {
        auto& trace = traces.emplace_back();
        for (const auto& [step, word] : stages) trace.emplace_back(step, word.sounds, word.marks);
    }
    return traces;
}

auto faults_of(const Cascade& cascade, const Entrants& entrants, const Integers& sounds, const Integers& lengths,
               const FeatureMatrix& features) {
    std::vector<std::tuple<int, std::vector<Sound>, std::vector<Sound>, std::vector<Sound>, int>> found;
    for (const Fault& fault : cascade.faults(entrants, split(sounds, lengths), features))
        found.emplace_back(fault.word, fault.ancestor, fault.derived, fault.attested, fault.step);
    return found;
}

} // namespace for_derive

void bind_derive(py::module_& module) {
    using namespace for_derive;
    py::class_<Entrants>(module, "Entrants", "Words end to end, with each sound's stress and each word's first step.")
        .def(py::init(&make_entrants), "sounds"_a, "stress"_a, "lengths"_a, "first"_a);
    py::class_<Cascade>(module, "Cascade", "An ordered list of changes.")
        .def(py::init(&make_cascade), "syllabifier"_a, "steps"_a,
             "A step is rules that act as one, with their direction, or else a pattern of stress.")
        .def("derive", &derive_all, "entrants"_a,
             "The derived sounds, their stress, the words' lengths, the number of words that each step changed, and "
             "the word and step that stopped the work by growing too long, if any.")
        .def("trace", &trace_all, "entrants"_a, WithoutGil(),
             "For each word the step, sounds and marks as it enters (step -1), and after each step that changes it.")
        .def("faults", &faults_of, "entrants"_a, "sounds"_a, "lengths"_a, "features"_a, WithoutGil(),
             "Where the derived words differ from these attested ones: the word; the ancestor's, the derived and the "
             "attested sounds; and the step at fault, or -1.");
}

} // namespace etymon::bindings
