// The context model of one language pair, and the search that grows its trees and realigns its words in turn.
#pragma once

#include <vector>

#include "etymon/thesis/context/tree.hpp"
#include "etymon/thesis/symbol_model.hpp"

namespace etymon::context_model {

struct CostParts {
    double trees = 0, source = 0, target = 0; // the steps are counted with the target
    double total() const { return trees + source + target; }
};

// Words and sounds are in the numbering of Renumbered. The trees begin as single leaves.
class Aligner : public Renumbered {
    // The steps that price_cells found.
    auto priced(Word target) const {
        const auto cost = [cells = cells_.data(), width = static_cast<int>(target.size()) + 1](Move move) {
            return [=](int i, int j) { return cells[i * width + j][static_cast<int>(move)]; };
        };
        return StepsOf{cost(Move::match), cost(Move::deletion), cost(Move::insertion)};
    }

    std::vector<std::array<double, 3>> cells_; // by Move

public:
    Aligner(Renumbered pairs, const FeatureMatrix& features, Contexts contexts, Code code);

    const Scheme& scheme() const { return scheme_; }
    const std::vector<Tree>& trees() const { return trees_; }
    const CountCode& code() const { return code_; }
    CostParts parts() const;
    double bits() const { return parts().total(); }

    // Replaces a tree, before any alignment is counted.
    void plant(int tree, std::span<const Question> questions) { trees_[tree] = {scheme_.choices()[tree], questions}; }
    // Grows each tree anew on the paths, which must be the ones counted, and keeps the cheaper of old and new.
    void regrow(const std::vector<Path>& paths, bool same_column);

    // Calls decide(tree, context, outcome) for each decision that codes the alignment.
    template <class Decide>
    void spell(Word source, Word target, const Path& path, Decide&& decide) {
        scheme_.surround(source, places_);
        scheme_.spell(places_, target, path, true, decide);
    }
    void add(int w, const Path& path, int change);
    // The change in the total if the alignment were added.
    double added_bits(Word source, Word target, const Path& path);

    // Steps for the lattice, each at the cost that it would have as the next one, less what all paths pay alike.
    // They last until the next call.
    auto costs(Word source, Word target) {
        scheme_.surround(source, places_);
        price_cells(target, kInfinity);
        return priced(target);
    }
    // As `improve`, which it calls.
    bool realign(int w, Path& path, Path& trial, Lattice& lattice, bool (*allowed)(const Path&, const Path&));

    // The likeliest target word by beam search, in the caller's ids. It has only sounds of the counted words.
    std::vector<Sound> impute(Word source);

    // The costs of the two outcomes of a step; that of advancing includes the source symbol, unless it is coded first.
    std::array<double, 2> step_bits(const Context& context) const;
    double target_bits(Context& context, Sound target) const;

private:
    class OnePair;

    // These are of the source word in `places_`. A move that no path of at most `limit` bits makes may cost infinity.
    void count(Word target, const Path& path, int change, bool whole);
    double added_bits(Word target, const Path& path, bool whole);
    void price_cells(Word target, double limit);
    double decision_bits(int tree, const Context& context, int outcome) const {
        return trees_[tree].step_bits(trees_[tree].leaf(scheme_, context), outcome, code_);
    }

    Scheme scheme_;
    CountCode code_;
    std::vector<Tree> trees_;
    std::vector<int> frequencies_; // of the target sounds in the counted words
    bool source_grown_ = false;
    std::vector<KnownSplits> splits_; // of each tree
    std::vector<Context> places_;
    // Of the pair that is being realigned:
    struct Decision {
        Tree* tree;
        const Tree::Node* leaf;
        int outcome;
    };
    std::vector<Decision> decisions_;
    Path old_path_;
    std::vector<double> reached_; // the least cost of each cell
};

// Starts from the alignments of the kinds model, found with the given options: a free search drifts into shifted
// alignments, which compress well and mean nothing.
class Search {
public:
    Search(const WordPairs& pairs, const FeatureMatrix& features, Contexts contexts, Code code,
           const SearchOptions& options)
        : Search({{pairs, SymbolModel::kinds, Code::prequential}, options}, features, contexts, code) {}
    // From such a search, which may be over.
    Search(SymbolSearch start, const FeatureMatrix& features, Contexts contexts, Code code);

    // Works about as long as a symbol model takes for `work`, and returns whether the search is over.
    bool advance(long long work);

    const Aligner& model() const { return model_; }
    const std::vector<Path>& paths() const { return paths_; }

private:
    void count_start();
    void step();

    SymbolSearch start_;
    Aligner model_;
    Lattice lattice_;
    std::vector<Path> paths_;
    Path trial_;
    int round_ = 0, next_ = 0; // the pair to realign next
    double bits_before_ = 0;   // when the round began
    bool moved_ = false, over_ = false;
};

} // namespace etymon::context_model
