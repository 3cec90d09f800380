// What every binding file shares. A binding checks, converts, releases the GIL and makes one call.
#pragma once

#include <pybind11/native_enum.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/typing.h>

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/require.hpp"

namespace etymon::bindings {

namespace py = pybind11;
using namespace py::literals;

// One for each binding file.
void bind_changes(py::module_& module);
void bind_codes(py::module_& module);
void bind_cognates(py::module_& module);
void bind_corpus(py::module_& module);
void bind_derive(py::module_& module);
void bind_distances(py::module_& module);
void bind_doubts(py::module_& module);
void bind_family(py::module_& module);
void bind_lattice(py::module_& module);
void bind_laws(py::module_& module);
void bind_loans(py::module_& module);
void bind_network(py::module_& module);
void bind_pair_model(py::module_& module);
void bind_phonology(py::module_& module);
void bind_phylo(py::module_& module);
void bind_predict(py::module_& module);
void bind_reconstruct(py::module_& module);
void bind_related(py::module_& module);
void bind_rule(py::module_& module);
void bind_sounds(py::module_& module);
void bind_symbol_counts(py::module_& module);
void bind_word_scorer(py::module_& module);

using WithoutGil = py::call_guard<py::gil_scoped_release>;

// A C-ordered array. Lists and other dtypes are converted, and so is an unaligned array, such as one that Dask sent.
template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast | int{py::detail::npy_api::NPY_ARRAY_ALIGNED_}>;

// An array of any integer type, or a list. Fractions and numbers past 32 bits are refused, never rounded or wrapped.
struct Integers {
    std::vector<int> values;
    operator std::span<const int>() const { return values; }
};

template <class T>
std::span<const T> view(const Array<T>& array) {
    return {array.data(), static_cast<std::size_t>(array.size())};
}

template <class T>
std::vector<T> to_vector(const Array<T>& array) {
    return {array.data(), array.data() + array.size()};
}

// The caller checks the sounds, and whether a word may be empty.
template <class Given>
Words to_words(const std::vector<Given>& given, int longest = kMaxWordLength) {
    require_range(std::ssize(given), 0, kMaxWords, "the number of words");
    Words words;
    for (const Word word : given) {
        require_range(std::ssize(word), 0, longest, "a word's length");
        words.push_back(word);
    }
    return words;
}

// For a method without arguments. Bound by its own pointer, it would take None for `self` as a null pointer.
template <class T, class Result>
auto by_reference(Result (T::*method)() const) {
    return [method](const T& self) { return (self.*method)(); };
}

template <class Range>
auto to_array(const Range& values) {
    return py::array_t<std::ranges::range_value_t<Range>>(std::ssize(values), std::data(values));
}

// A copy of row-major values with the given number of columns.
template <class Range>
auto to_matrix(const Range& values, py::ssize_t columns) {
    const py::ssize_t rows = columns > 0 ? std::ssize(values) / columns : 0;
    return py::array_t<std::ranges::range_value_t<Range>>({rows, columns}, std::data(values));
}

// A mutable object that Python threads may share: each use releases the GIL and holds the object's lock.
template <class T>
class Locked {
public:
    template <class... Arguments>
    explicit Locked(Arguments&&... arguments) : value_(std::forward<Arguments>(arguments)...) {}

    template <class Use>
    auto use(Use&& action) {
        const py::gil_scoped_release release;
        const std::scoped_lock lock(mutex_);
        return action(value_);
    }

private:
    T value_;
    std::mutex mutex_;
};

} // namespace etymon::bindings

template <>
struct pybind11::detail::type_caster<etymon::bindings::Integers> {
    PYBIND11_TYPE_CASTER(etymon::bindings::Integers, const_name("numpy.typing.ArrayLike"));

    bool load(handle source, bool /*convert*/) {
        const auto given = array::ensure(source);
        if (!given || given.ndim() != 1) return false;
        if (given.size() > 0 && given.dtype().kind() != 'i' && given.dtype().kind() != 'u') return false;
        const auto wide = etymon::bindings::Array<long long>::ensure(given);
        if (!wide) return false;
        const long long lowest = given.dtype().kind() == 'u' ? 0 : INT32_MIN;
        value.values.reserve(wide.size());
        for (const long long number : etymon::bindings::view(wide))
            value.values.push_back(etymon::require_range(number, lowest, INT32_MAX, "a number"));
        return true;
    }
};
