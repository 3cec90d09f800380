// A symbol model of one language pair, in the form that Search asks for.
#pragma once

#include <vector>

#include "etymon/search.hpp"
#include "etymon/symbol_counts.hpp"

namespace etymon {

// Words renumbered to the sounds that they use, since the codes depend on the size of the alphabet.
struct Alphabet {
    explicit Alphabet(const Words& given);
    int size() const { return static_cast<int>(sounds.size()); }

    std::vector<Sound> sounds; // the given id of each new one, ascending
    Words words;
};

class SymbolAligner {
public:
    SymbolAligner(const WordPairs& pairs, SymbolModel model, Code code);

    const WordPairs& words() const { return words_; }
    const SymbolCounts& counts() const { return counts_; }
    std::span<const Sound> source_sounds() const { return source_sounds_; }
    std::span<const Sound> target_sounds() const { return target_sounds_; }

    void first_path(int w, Path& path);
    void add(int w, const Path& path, int change) { counts_.add(words_.source[w], words_.target[w], path, change); }
    auto costs(int w) const { return counts_.costs(words_.source[w], words_.target[w]); }
    double added_bits(int w, const Path& path) { return counts_.added_bits(words_.source[w], words_.target[w], path); }
    double bits() const { return counts_.parts().total(); }
    std::vector<std::vector<int>> rare_groups(const std::vector<Path>& paths) const;

    void temper(double temperature, bool smooth);
    auto weights(int w) const {
        const Sound *source = words_.source[w].data(), *target = words_.target[w].data();
        const double *match = weights_[0].data(), *deletion = weights_[1].data(), *insertion = weights_[2].data();
        return StepsOf{[=, this](int i, int j) { return match[counts_.count(source[i], target[j])]; },
                       [=, this](int i, int) { return deletion[counts_.count(source[i], kGap)]; },
                       [=, this](int, int j) { return insertion[counts_.count(kGap, target[j])]; }};
    }

private:
    SymbolAligner(Alphabet source, Alphabet target, SymbolModel model, Code code);

    std::vector<Sound> source_sounds_, target_sounds_;
    WordPairs words_;
    SymbolCounts counts_;
    Lattice lattice_;
    std::vector<double> powers_;                 // by count: its factor in a step's probability, raised to 1/T
    std::array<std::vector<double>, 3> weights_; // by Move and count
    std::pair<double, bool> tempered_{0, false};
};

using SymbolSearch = Search<SymbolAligner>;
extern template class Search<SymbolAligner>;

// C(a, a) of the normalised compression distance: the cost of aligning each word with itself.
double self_bits(const Words& words, SymbolModel model, Code code);

} // namespace etymon
