#include "etymon/thesis/word_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr double kMaxWeight = 1e12;           // so that no sum along a path overflows
constexpr long long kMaxScores = 100'000'000; // in one call
constexpr double kNever = -1e18;              // below the score of any path

struct PlainSteps {
    const Scoring& scoring;
    Word source, target;

    double distance(int i, int j) const { return scoring.distances[source[i] * scoring.penalties.size() + target[j]]; }
    double penalty(Sound sound) const { return scoring.penalties[sound]; }

    double match(int i, int j) const {
        return scoring.match - distance(i, j) - penalty(source[i]) - penalty(target[j]);
    }
    double deletion(int /*i*/, int /*j*/) const { return scoring.gap; }
    double insertion(int /*i*/, int /*j*/) const { return scoring.gap; }
};

struct MergingSteps : PlainSteps {
    double merge;

    double compression(int i, int j) const {
        if (source[i] == target[j] || source[i + 1] == target[j]) return kNever;
        return merge - distance(i, j) - distance(i + 1, j) - penalty(target[j]) -
               std::max(penalty(source[i]), penalty(source[i + 1]));
    }
    double expansion(int i, int j) const {
        if (source[i] == target[j] || source[i] == target[j + 1]) return kNever;
        return merge - distance(i, j) - distance(i, j + 1) - penalty(source[i]) -
               std::max(penalty(target[j]), penalty(target[j + 1]));
    }
};

// Fills the lattice by the rule and steps that `scoring` asks for, and returns the best score. The path is traced
// only if `traced` is given.
double best_score(const Scoring& scoring, Word source, Word target, Lattice& lattice, ScoredPath* traced) {
    const auto run = [&]<class Rule>(Rule rule, const auto& steps) {
        const double last = lattice.fill(static_cast<int>(source.size()), static_cast<int>(target.size()), steps, rule);
        if (traced != nullptr) traced->start = lattice.trace<Rule>(steps, traced->path);
        if (!scoring.local) return last;
        const Cell best = lattice.best_cell();
        return lattice.at(best.i, best.j);
    };
    const auto run_steps = [&](const auto& steps) {
        return scoring.local ? run(LocalScore{}, steps) : run(MaxScore{}, steps);
    };
    const PlainSteps plain{scoring, source, target};
    return scoring.merge ? run_steps(MergingSteps{plain, *scoring.merge}) : run_steps(plain);
}

} // namespace

WordScorer::WordScorer(Words words, Scoring scoring) : words_(std::move(words)), scoring_(std::move(scoring)) {
    const int sounds = require_range(std::ssize(scoring_.penalties), 0, kMaxSounds, "the number of sounds");
    require(std::ssize(scoring_.distances) == 1LL * sounds * sounds, "distances must be a square, one row a sound");
    const auto moderate = [](double weight) { return std::abs(weight) <= kMaxWeight; };
    require(std::ranges::all_of(scoring_.distances, moderate) && std::ranges::all_of(scoring_.penalties, moderate) &&
                moderate(scoring_.gap) && moderate(scoring_.match) && moderate(scoring_.merge.value_or(0)),
            "every weight must be a number of at most 1e12");
    for (int w = 0; w < words_.size(); ++w) check_word(words_[w], sounds);
}

void WordScorer::check(int word) const { require_range(word, 0, words_.size() - 1, "a word id"); }

double WordScorer::score(int source, int target, Lattice& lattice) const {
    return best_score(scoring_, words_[source], words_[target], lattice, nullptr);
}

std::vector<double> WordScorer::scores(std::span<const int> rows, std::span<const int> columns) const {
    const int count = require_range(std::ssize(rows) * std::ssize(columns), 0, kMaxScores, "the number of word pairs");
    for (const int word : rows) check(word);
    for (const int word : columns) check(word);
    std::vector<double> result;
    result.reserve(count);
    Lattice lattice;
    for (const int source : rows)
        for (const int target : columns) result.push_back(score(source, target, lattice));
    return result;
}

std::vector<double> WordScorer::own_scores() const {
    std::vector<double> result(words_.size());
    Lattice lattice;
    for (int w = 0; w < words_.size(); ++w) result[w] = score(w, w, lattice);
    return result;
}

ScoredPath WordScorer::align(int source, int target) const {
    check(source);
    check(target);
    ScoredPath best;
    Lattice lattice;
    best.score = best_score(scoring_, words_[source], words_[target], lattice, &best);
    return best;
}

} // namespace etymon
