// The search for ordered sound changes.
#include "bindings.hpp"
#include "etymon/tasks/changes/search.hpp"
#include "interrupts.hpp"

namespace etymon::bindings {
namespace for_changes {

using namespace changes;
using GivenStep = std::tuple<std::vector<Rule>, Direction, std::optional<Stress>>;

Account search(const ChangeCode& code, const Integers& sounds, const Integers& lengths,
               const std::vector<GivenStep>& given, std::optional<Stress> stress, bool strata, bool affixes,
               bool thorough, bool add, bool one_change) {
    const py::gil_scoped_release release;
    changes::SearchOptions options{{}, stress, strata, affixes, thorough, one_change ? Additions::one : Additions::all};
    if (!add) options.additions = Additions::none;
    for (const auto& [rules, direction, pattern] : given) options.given.push_back({rules, direction, pattern});
    WordPairs pairs;
    std::vector<Marks> marks;
    std::vector<Sound> word;
    std::span<const int> rest = sounds;
    require_range(std::ssize(lengths.values), 0, kMaxWords, "the number of words");
    for (std::size_t w = 0; w < lengths.values.size(); ++w) {
        const auto most = std::min<std::ptrdiff_t>(kMaxWordLength, std::ssize(rest));
        word.clear();
        for (const int own :
             rest.first(require_range(lengths.values[w], 0, static_cast<int>(most), "a word's length"))) {
            word.push_back(own >> 2);
            if (w % 2 == 0) marks.push_back(own & mark::stress);
        }
        (w % 2 == 0 ? pairs.source : pairs.target).push_back(word);
        rest = rest.subspan(word.size());
    }
    require(rest.empty(), "the lengths must add up to the number of sounds");
    options.pause = interrupt_check();
    return find_changes(code, pairs, marks, options);
}

py::tuple tuple_of(const auto& items, const auto& convert) {
    py::tuple found(items.size());
    for (std::size_t k = 0; k < items.size(); ++k) PyTuple_SET_ITEM(found.ptr(), k, convert(items[k]).release().ptr());
    return found;
}

py::tuple spelt(const std::vector<Sound>& word, const py::tuple& texts) {
    return tuple_of(word, [&](Sound sound) { return py::object(texts[sound]); });
}

py::tuple numbered(const std::vector<int>& numbers) {
    return tuple_of(numbers, [](int number) { return py::int_(number); });
}

py::tuple fate_columns(const Account& account, const py::tuple& texts, const std::vector<int>& numbers) {
    require(numbers.size() == account.changes.size(), "every change needs a number");
    const auto column = [&](const auto& cell) {
        return tuple_of(account.word_of, [&](int w) { return cell(account.words[w]); });
    };
    const auto skipped = [&](const Account::Fate& fate) {
        std::vector<int> found;
        for (const int place : fate.skipped)
            if (numbers[place] > 0) found.push_back(numbers[place]);
        return numbered(found);
    };
    const auto steps = [&](const Account::Fate& fate) {
        std::vector<py::tuple> found;
        for (const auto& [place, word] : fate.steps)
            if (numbers[place] > 0) found.push_back(py::make_tuple(numbers[place], spelt(word, texts)));
        return tuple_of(found, [](py::tuple step) { return step; });
    };
    return py::make_tuple(column([&](const Account::Fate& fate) { return spelt(fate.derived, texts); }),
                          column([](const Account::Fate& fate) { return py::bool_(fate.fault_bits == 0); }),
                          column([](const Account::Fate& fate) { return py::float_(fate.inherited); }), column(skipped),
                          column(steps));
}

py::tuple mappings_of(const Account::Entry& entry) {
    return tuple_of(entry.law.mappings, [](const Mapping& mapping) {
        return py::make_tuple(numbered(mapping.source), numbered(mapping.result));
    });
}

py::tuple conditions_key(const Account::Entry& entry) {
    return tuple_of(entry.law.conditions, [](const Condition& condition) {
        return py::make_tuple(static_cast<int>(condition.position), numbered(condition.classes), condition.negated);
    });
}

} // namespace for_changes

void bind_changes(py::module_& module) {
    using namespace for_changes;
    py::class_<Account::Entry>(module, "FoundChange", "A change, and the numbers of the words for and against it.")
        .def_property_readonly("given", [](const Account::Entry& self) { return self.law.mappings.empty(); })
        .def_property_readonly("conditions", [](const Account::Entry& self) { return self.law.conditions; })
        .def_property_readonly("mappings", &mappings_of, "The sounds of each source and of its result, as tuples.")
        .def_property_readonly("conditions_key", &conditions_key,
                               "It is equal for equal conditions, and can be hashed.")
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
        .def("fates", &fate_columns, "texts"_a, "numbers"_a,
             "Columns with an entry for each pair that was given: the derived word, whether it is right, the "
             "probability "
             "that it is inherited, the changes skipped, and the steps. Sounds are named by `texts`, and changes by "
             "`numbers`, where 0 leaves one out.");

    py::class_<ChangeCode>(module, "ChangeCode", "The costs of changes and faults over some sounds. It is immutable.")
        .def(py::init<const Phonology&, const Syllabifier&, const SoundPrior&>(), "phonology"_a, "syllabifier"_a,
             "prior"_a)
        .def(
            "search", &search, "sounds"_a, "lengths"_a, "given"_a, "stress"_a, "strata"_a, "affixes"_a, "thorough"_a,
            "add"_a, "one_change"_a,
            "The words are an ancestor's and its descendant in turn, and each sound is 4 times its id plus its stress. "
            "`given` steps stay in the list.");
}

} // namespace etymon::bindings
