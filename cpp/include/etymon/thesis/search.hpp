// The searches for the alignments of least total cost. Each sweep realigns every word pair given all the others.
//
// A Model holds the counts of the current alignments, and offers:
//
//     words()                    the WordPairs
//     first_path(w, path)        a plausible alignment of pair w, for the fast search to start from
//     add(w, path, change)       count an alignment in (+1) or out (-1)
//     add_terms(w, path, change) the same, giving what that takes off the total, apart from counts().frame()
//     hide(w, change)            quickly take the alignment last added out of weights() alone, or put it back
//     costs(w)                   lattice steps, in bits given the counts
//     added_bits(w, path)        the exact change in the total if the alignment were counted in
//     temper(T, smooth)          prepare weights() for a sweep; `smooth` asks for a code that is lenient to new events
//     weights(w)                 lattice steps, as probabilities raised to 1/T
//     rare_groups(paths)         sets of pairs that share a rare event, which no pair can give up alone
//     rival_groups(paths, other) sets of pairs in which the other paths have one event more, or one less
//     bits()                     the total
#pragma once

#include <vector>

#include "etymon/core/codes.hpp"
#include "etymon/core/lattice.hpp"
#include "etymon/core/require.hpp"

namespace etymon {

enum class Method : std::uint8_t { fast, thesis, greedy };

struct SearchOptions {
    Method method = Method::fast;
    std::uint64_t seed = 1;
    int restarts = 0; // independent runs; 0 is one, or for the fast search as many as it takes for two to agree
    int sweeps = 20;  // of sampling, in each run of the fast search
};

// Thesis eq. 10: each cell keeps, with equal chance, one of the arrivals that a random threshold lets through.
struct Annealed : MinCost {
    double temperature;
    Random* random;

    double merge(double a, double b, double c) const {
        const double limit = MinCost::merge(a, b, c) - temperature * std::log(1 - random->uniform());
        std::array<double, 3> kept{a, b, c};
        int count = 0;
        for (const double arrival : {a, b, c}) {
            if (arrival <= limit) kept[count++] = arrival;
        }
        return kept[random->below(count)];
    }
};

// The work of realigning a pair: 1 for ordinary words, and more for long ones, by the cells of their lattice.
inline int work_of(const WordPairs& pairs, int w) {
    constexpr std::size_t kOrdinaryCells = 50;
    return 1 + static_cast<int>(pairs.source[w].size() * pairs.target[w].size() / kOrdinaryCells);
}

// Lattice::fill. The usual lengths of a target word each have their own code, in which a row needs no loop.
template <class Rule, int Length = 2, class Steps>
[[gnu::flatten]] double fill_unrolled(Lattice& lattice, int n, int m, const Steps& steps) {
    constexpr int kLongest = 8;
    if constexpr (Length > kLongest)
        return lattice.fill<Rule>(n, m, steps);
    else
        return m == Length ? lattice.fill<Rule>(n, Length, steps)
                           : fill_unrolled<Rule, Length + 1>(lattice, n, m, steps);
}

// The cheapest path of pair w.
template <class Steps>
void find_cheapest(const WordPairs& pairs, int w, const Steps& costs, Lattice& lattice, Path& path) {
    fill_unrolled<MinCost>(lattice, static_cast<int>(pairs.source[w].size()), static_cast<int>(pairs.target[w].size()),
                           costs);
    lattice.trace<MinCost>(costs, path);
}

// Realigns pair w, and returns whether its path changed. The new one, found in `trial`, is kept only if the exact total
// falls, so greedy sweeps end. allowed(new path, old path), if given, can refuse it too.
template <class Model>
bool improve(Model& model, int w, Path& path, Path& trial, Lattice& lattice,
             bool (*allowed)(const Path&, const Path&) = nullptr) {
    model.add(w, path, -1);
    find_cheapest(model.words(), w, model.costs(w), lattice, trial);
    const bool improved = trial != path && (allowed == nullptr || allowed(trial, path)) &&
                          model.added_bits(w, trial) < model.added_bits(w, path) - kLeastGain;
    if (improved) path = trial;
    model.add(w, path, 1);
    return improved;
}

template <class Model>
class Search {
public:
    Search(Model model, const SearchOptions& options);

    // Sweeps until `work` is done, as work_of counts it. Returns whether the search is over; the model then holds
    // the best alignments of all runs.
    bool advance(long long work);

    const Model& model() const { return model_; }
    const std::vector<Path>& paths() const { return paths_; }

private:
    enum class Stage : std::uint8_t { running, regrouping, polishing, over };

    static constexpr double kHot = 1.1, kCold = 0.5, kSmoothShare = 0.3;
    static constexpr int kSweepsAtOneTemperature = 4;
    // A pair whose sampled path had probability p sits out kRest / (1 - p) sweeps, up to kLongestRest.
    static constexpr double kRest = 0.3, kLongestRest = 6;
    static constexpr double kSettled = 0.2; // below this 1 - p, a pair keeps its sampled path at the end of a run
    static constexpr int kAgreeingRuns = 2, kMostRuns = 8;
    static constexpr double kAgreement = 1.001;
    static constexpr double kThesisHot = 50, kThesisCooling = 0.99;
    static constexpr int kThesisSweeps = 550;

    bool is_fast() const { return options_.method == Method::fast; }
    int size() const { return static_cast<int>(paths_.size()); }
    int rows(int w) const { return static_cast<int>(model_.words().source[w].size()); }
    int columns(int w) const { return static_cast<int>(model_.words().target[w].size()); }
    void cheapest(int w, Path& path) { find_cheapest(model_.words(), w, model_.costs(w), lattice_, path); }

    void set_path(int w, const Path& path) {
        if (path == paths_[w]) return;
        if (!paths_[w].empty()) model_.add(w, paths_[w], -1);
        model_.add(w, paths_[w] = path, 1);
    }

    void start_run() {
        sweep_ = 0;
        const auto one = [](int, int) { return 1.0; };
        const StepsOf any{one, one, one};
        for (int w = 0; w < size(); ++w) {
            if (!is_fast()) {
                lattice_.fill<SumProbability>(rows(w), columns(w), any);
                lattice_.sample(any, random_, path_);
            }
            set_path(w, is_fast() ? first_paths_[w] : path_);
        }
    }

    void sweep() {
        const int sweep = sweep_++;
        if (stage_ == Stage::regrouping) {
            // Each run may have some sounds right, so the best one first takes over what the others did better.
            for (const std::vector<Path>& rival : rivals_)
                improve_groups(model_.rival_groups(paths_, rival), [&](int w) { paths_[w] = rival[w]; });
            improve_groups(model_.rare_groups(paths_), [&](int w) { cheapest(w, paths_[w]); });
            stage_ = Stage::polishing;
        } else if (stage_ == Stage::polishing) {
            if (!improve_all()) stage_ = Stage::over;
        } else if (is_fast() && sweep < options_.sweeps) {
            sample_all(sweep);
        } else if (options_.method == Method::thesis && sweep < kThesisSweeps) {
            anneal_all(kThesisHot * std::pow(kThesisCooling, sweep));
        } else if (is_fast()) {
            for (int w = 0; w < size(); ++w)
                if (doubts_[w] > kSettled) improve(model_, w, paths_[w], path_, lattice_);
            end_run();
        } else if (!improve_all()) {
            end_run();
        }
    }

    bool improve_all() {
        bool improved = false;
        for (int w = 0; w < size(); ++w) improved |= improve(model_, w, paths_[w], path_, lattice_);
        return improved;
    }

    // Draws each pair's whole alignment from the lattice's forward sums.
    void sample_all(int sweep) {
        const int smooth_sweeps = static_cast<int>(std::ceil(kSmoothShare * options_.sweeps));
        const double cooled = (sweep - sweep % kSweepsAtOneTemperature) / static_cast<double>(options_.sweeps);
        model_.temper(kHot * std::pow(kCold / kHot, cooled), sweep < smooth_sweeps);
        if (sweep == 0 || sweep == smooth_sweeps) std::ranges::fill(rest_, 0);
        for (int w = 0; w < size(); ++w) {
            if (rest_[w]-- > 0) continue;
            model_.hide(w, -1);
            const auto weights = model_.weights(w);
            const bool drawn = std::isnormal(fill_unrolled<SumProbability>(lattice_, rows(w), columns(w), weights));
            if (drawn) {
                const double doubt = doubts_[w] = 1 - lattice_.sample(weights, random_, path_);
                rest_[w] = static_cast<int>(doubt > kRest / kLongestRest ? kRest / doubt : kLongestRest);
            }
            model_.hide(w, 1);
            if (drawn) {
                set_path(w, path_);
            } else { // the probabilities of very long words underflow; their costs do not
                model_.add(w, paths_[w], -1);
                cheapest(w, paths_[w]);
                model_.add(w, paths_[w], 1);
            }
        }
    }

    void anneal_all(double temperature) {
        for (int w = 0; w < size(); ++w) {
            model_.add(w, paths_[w], -1);
            const auto costs = model_.costs(w);
            lattice_.fill(rows(w), columns(w), costs, Annealed{{}, temperature, &random_});
            lattice_.trace<MinCost>(costs, paths_[w]);
            model_.add(w, paths_[w], 1);
        }
    }

    // Takes out all the pairs of a group, puts them back as realign(w) has them, and keeps the result if the total
    // fell.
    template <class Realign>
    void improve_groups(const std::vector<std::vector<int>>& groups, Realign&& realign) {
        std::vector<Path> before;
        for (const std::vector<int>& group : groups) {
            before.resize(std::max(before.size(), group.size()));
            double gain = model_.counts().frame().total();
            for (std::size_t k = 0; k < group.size(); ++k)
                gain += model_.add_terms(group[k], before[k] = paths_[group[k]], -1);
            for (const int w : group) {
                realign(w);
                gain += model_.add_terms(w, paths_[w], 1);
            }
            gain -= model_.counts().frame().total();
            for (std::size_t k = 0; k < group.size() && gain <= kLeastGain; ++k) set_path(group[k], before[k]);
        }
    }

    bool enough_runs() const {
        const int runs = static_cast<int>(totals_.size());
        if (options_.restarts > 0 || !is_fast()) return runs >= options_.restarts;
        return runs == kMostRuns || (runs >= kAgreeingRuns && totals_[kAgreeingRuns - 1] <= kAgreement * totals_[0]);
    }

    void end_run() {
        const double bits = model_.bits();
        std::vector<Path> found = paths_;
        if (totals_.empty() || bits < totals_[0]) std::swap(found, best_paths_);
        if (is_fast() && !found.empty() && std::ssize(rivals_) < kMostRuns) rivals_.push_back(std::move(found));
        totals_.insert(std::ranges::upper_bound(totals_, bits), bits);
        if (enough_runs()) {
            for (int w = 0; w < size(); ++w) set_path(w, best_paths_[w]);
            stage_ = is_fast() ? Stage::regrouping : Stage::over;
        } else {
            start_run();
        }
    }

    Model model_;
    SearchOptions options_;
    Random random_;
    Lattice lattice_;
    std::vector<Path> paths_, first_paths_, best_paths_;
    std::vector<std::vector<Path>> rivals_; // the results of the other runs
    std::vector<int> rest_;
    std::vector<double> doubts_; // of each pair: 1 less the probability of its last sampled path
    std::vector<double> totals_; // of the finished runs, ascending
    Path path_;
    Stage stage_ = Stage::running;
    int sweep_ = 0;
    long long work_of_sweep_ = 0;
};

// These two are not inline, so that `extern template` keeps the sweeps out of the bindings, which are compiled for
// size.
template <class Model>
Search<Model>::Search(Model model, const SearchOptions& options)
    : model_(std::move(model)), options_(options), random_(options.seed), paths_(model_.words().size()),
      rest_(paths_.size()), doubts_(paths_.size(), 1) {
    require(!paths_.empty(), "there are no word pairs to align");
    require_range(options.restarts, 0, 1'000'000, "restarts");
    require_range(options.sweeps, 1, 1'000'000, "sweeps");
    for (int w = 0; w < size(); ++w) work_of_sweep_ += work_of(model_.words(), w);
    if (is_fast()) {
        first_paths_.resize(size());
        for (int w = 0; w < size(); ++w) model_.first_path(w, first_paths_[w]);
    }
    start_run();
}

template <class Model>
bool Search<Model>::advance(long long work) {
    while (work > 0 && stage_ != Stage::over) {
        sweep();
        work -= work_of_sweep_;
    }
    return stage_ == Stage::over;
}

} // namespace etymon
