// Codes for counts, and the options of the searches.
#include "etymon/core/codes.hpp"
#include "bindings.hpp"
#include "etymon/thesis/search.hpp"

namespace etymon::bindings {
namespace {

constexpr int kMostEvents = 1'000'000'000;

double count_bits(const Integers& counts, Code code) {
    require_range(std::ssize(counts.values), 0, kMostEvents, "the number of outcomes");
    long long total = 0;
    for (const int count : counts.values) total += require_range(count, 0, kMostEvents, "a count");
    require_range(total, 0, kMostEvents, "the sum of the counts");
    return CountCode(code).bits(counts);
}

double regret(int outcomes, int total) {
    return nml_regret(require_range(outcomes, 1, (kMaxSounds + 1) * (kMaxSounds + 1), "outcomes"),
                      require_range(total, 0, kMostEvents, "total"));
}

} // namespace

void bind_codes(py::module_& module) {
    py::native_enum<Code>(module, "Code", "enum.Enum", "The code for counts.")
        .value("prequential", Code::prequential)
        .value("nml", Code::nml)
        .finalize();
    py::native_enum<Method>(module, "Method", "enum.Enum", "How alignments are searched.")
        .value("fast", Method::fast)
        .value("thesis", Method::thesis)
        .value("greedy", Method::greedy)
        .finalize();

    const SearchOptions usual;
    py::class_<SearchOptions>(module, "SearchOptions",
                              "`restarts` is the number of independent runs; 0 is one, or for the fast search as many "
                              "as it takes for two to agree. `sweeps` is the sampling sweeps of a fast run.")
        .def(py::init<Method, std::uint64_t, int, int>(), "method"_a, py::kw_only(), "seed"_a = usual.seed,
             "restarts"_a = usual.restarts, "sweeps"_a = usual.sweeps);

    module.def("count_bits", &count_bits, "counts"_a, "code"_a, "The cost of counts, one for each outcome.");
    module.def("nml_regret", &regret, "outcomes"_a, "total"_a, "log2 C(K, n), the regret of NML.");
}

} // namespace etymon::bindings
