#include "etymon/thesis/pair_model.hpp"

namespace etymon {
namespace {

template <class Model>
double align_one(Model& model, Word source, Word target, Lattice& lattice, Path& path) {
    lattice.best<MinCost>(static_cast<int>(source.size()), static_cast<int>(target.size()), model.costs(source, target),
                          path);
    return model.added_bits(source, target, path);
}

std::vector<Sound> renumber(Word word, std::span<const Sound> alphabet) {
    std::vector<Sound> renumbered;
    for (const Sound sound : word) {
        const auto found = std::ranges::lower_bound(alphabet, sound);
        require(found != alphabet.end() && *found == sound, "a word has a sound that the model does not know");
        renumbered.push_back(static_cast<Sound>(found - alphabet.begin()));
    }
    return renumbered;
}

// Takes one alignment off the front of `moves`.
Path take_path(std::span<const int>& moves, int n, int m) {
    Path path;
    path.reserve(n + m);
    while (n > 0 || m > 0) {
        require(!moves.empty(), "the alignments are shorter than the words");
        const Move move = path.emplace_back(static_cast<Move>(require_range(moves[0], 0, 2, "a move")));
        moves = moves.subspan(1);
        n -= source_step(move);
        m -= target_step(move);
        require(n >= 0 && m >= 0, "an alignment does not fit its words");
    }
    return path;
}

} // namespace

std::vector<double> Guesses::errors(const FeatureMatrix& features) const {
    features.check(guessed.sounds());
    features.check(truth.sounds());
    Lattice lattice;
    std::vector<double> errors;
    for (int w = 0; w < truth.size(); ++w) {
        const Word a = guessed[w], b = truth[w];
        const auto one = [](int, int) { return 1.0; };
        const StepsOf by_features{[&](int i, int j) { return features.difference(a[i], b[j]); }, one, one};
        errors.push_back(edit_distance(a, b, lattice));
        errors.push_back(lattice.fill<MinCost>(static_cast<int>(a.size()), static_cast<int>(b.size()), by_features));
        errors.push_back(static_cast<double>(b.size()));
    }
    return errors;
}

PairModel PairModel::counting(Aligner aligner, std::span<const int> moves) {
    std::vector<Path> paths;
    const auto count = [&](auto& model) {
        const WordPairs& words = model.words();
        for (int w = 0; w < words.size(); ++w) {
            const int n = static_cast<int>(words.source[w].size()), m = static_cast<int>(words.target[w].size());
            model.add(w, paths.emplace_back(take_path(moves, n, m)), 1);
        }
    };
    std::visit(count, aligner);
    require(moves.empty(), "the alignments are longer than the words");
    return {std::move(aligner), std::move(paths)};
}

const Renumbered& PairModel::numbering() const {
    return std::visit([](const auto& model) -> const Renumbered& { return model; }, aligner_);
}

double PairModel::bits() const {
    return std::visit([](const auto& model) { return model.bits(); }, aligner_);
}

void PairModel::append(Columns& columns, Word source, Word target, const Path& path) const {
    const auto sources = numbering().source_sounds(), targets = numbering().target_sounds();
    for_each_column(path, source, target, [&](Sound s, Sound t) {
        columns.sounds.push_back(s == kGap ? kGap : sources[s]);
        columns.sounds.push_back(t == kGap ? kGap : targets[t]);
    });
    columns.lengths.push_back(static_cast<int>(path.size()));
}

Columns PairModel::alignments() const {
    Columns columns;
    const WordPairs& words = numbering().words();
    for (int w = 0; w < words.size(); ++w) append(columns, words.source[w], words.target[w], paths_[w]);
    return columns;
}

std::pair<Columns, std::vector<double>> PairModel::align(const WordPairs& pairs) {
    Columns columns;
    std::vector<double> bits;
    Lattice lattice;
    Path path;
    for (int w = 0; w < pairs.size(); ++w) {
        const auto source = renumber(pairs.source[w], numbering().source_sounds());
        const auto target = renumber(pairs.target[w], numbering().target_sounds());
        std::visit([&](auto& model) { bits.push_back(align_one(model, source, target, lattice, path)); }, aligner_);
        append(columns, source, target, path);
    }
    return {std::move(columns), std::move(bits)};
}

Words PairModel::impute(const Words& sources) {
    Words guessed;
    for (int w = 0; w < sources.size(); ++w) {
        const auto source = renumber(sources[w], numbering().source_sounds());
        std::visit([&](auto& model) { guessed.push_back(model.impute(source)); }, aligner_);
    }
    return guessed;
}

// Calls visit(model, source word, target word) while that pair is out of the counts.
template <class Visit>
void PairModel::leave_each_out(int first, int last, Visit visit) {
    require_range(last, 0, std::ssize(paths_), "the end of the range");
    require_range(first, 0, last, "the start of the range");
    const auto each = [&](auto& model) {
        for (int w = first; w < last; ++w) {
            model.add(w, paths_[w], -1);
            visit(model, model.words().source[w], model.words().target[w]);
            model.add(w, paths_[w], 1);
        }
    };
    std::visit(each, aligner_);
}

std::vector<double> PairModel::left_out_bits(int first, int last) {
    std::vector<double> bits;
    Lattice lattice;
    Path path;
    leave_each_out(first, last, [&](auto& model, Word source, Word target) {
        bits.push_back(align_one(model, source, target, lattice, path));
    });
    return bits;
}

Guesses PairModel::impute_left_out(int first, int last) {
    Guesses guesses;
    leave_each_out(first, last, [&](auto& model, Word source, Word target) {
        guesses.guessed.push_back(model.impute(source));
        std::vector<Sound> truth;
        for (const Sound sound : target) truth.push_back(model.target_sounds()[sound]);
        guesses.truth.push_back(truth);
    });
    return guesses;
}

} // namespace etymon
