// A symbol model of one language pair, in the form that Search asks for.
#pragma once

#include <map>
#include <vector>

#include "etymon/thesis/search.hpp"
#include "etymon/thesis/symbol_counts.hpp"

namespace etymon {

// Word pairs with each side renumbered to the sounds that it uses, since the codes depend on the size of the alphabet.
class Renumbered {
public:
    explicit Renumbered(const WordPairs& pairs);

    const WordPairs& words() const { return words_; }
    // The caller's id of each sound, ascending.
    std::span<const Sound> source_sounds() const { return source_sounds_; }
    std::span<const Sound> target_sounds() const { return target_sounds_; }

private:
    std::vector<Sound> source_sounds_, target_sounds_;
    WordPairs words_;
};

class SymbolAligner : public Renumbered {
public:
    SymbolAligner(const WordPairs& pairs, SymbolModel model, Code code);

    const SymbolCounts& counts() const { return counts_; }

    void first_path(int w, Path& path);
    [[gnu::flatten]] void add(int w, const Path& path, int change) {
        int* cell = &cells_[spans_[w].first];
        for_each_column(path, words().source[w], words().target[w], [&](Sound s, Sound t) {
            *cell++ = counts_.cell(s, t);
            counts_.add(s, t, change);
        });
        counts_.add(kGap, kGap, change);
        spans_[w].second = static_cast<int>(path.size());
    }
    void hide(int w, int change) {
        counts_.shift(std::span(cells_).subspan(spans_[w].first, spans_[w].second), change);
    }
    double add_terms(int w, const Path& path, int change) {
        return counts_.add_terms(words().source[w], words().target[w], path, change);
    }
    auto costs(int w) const { return counts_.costs(words().source[w], words().target[w]); }
    double added_bits(int w, const Path& path) {
        return counts_.added_bits(words().source[w], words().target[w], path);
    }
    auto costs(Word source, Word target) const { return counts_.costs(source, target); }
    double added_bits(Word source, Word target, const Path& path) { return counts_.added_bits(source, target, path); }
    // The thesis's guess at the target word, in the caller's ids: for each sound, the largest count of its row.
    std::vector<Sound> impute(Word source) const;
    double bits() const { return counts_.parts().total(); }
    std::vector<std::vector<int>> rare_groups(const std::vector<Path>& paths) const;
    std::vector<std::vector<int>> rival_groups(const std::vector<Path>& paths, const std::vector<Path>& other) const;

    void temper(double temperature, bool smooth);
    auto weights(int w) const {
        const Sound *source = words().source[w].data(), *target = words().target[w].data();
        const double *match = weights_[0].data(), *deletion = weights_[1].data(), *insertion = weights_[2].data();
        const int *gap = counts_.row(kGap), *first = counts_.row(0), width = counts_.target_sounds() + 1;
        return StepsOf{[=](int i, int j) { return match[first[source[i] * width + target[j]]]; },
                       [=](int i, int) { return deletion[first[source[i] * width + kGap]]; },
                       [=](int, int j) { return insertion[gap[target[j]]]; }};
    }

private:
    SymbolCounts counts_;
    Lattice lattice_;
    // The cells of the matrix that each pair's alignment counts in, and where they begin and how many they are.
    std::vector<int> cells_;
    std::vector<std::pair<int, int>> spans_;
    // By the temperature and `smooth`, and then by count: its factor in a step's probability, raised to 1/T.
    std::map<std::pair<double, bool>, std::vector<double>> powers_;
    std::array<std::vector<double>, 3> weights_; // by Move and count
};

using SymbolSearch = Search<SymbolAligner>;
extern template class Search<SymbolAligner>;

} // namespace etymon
