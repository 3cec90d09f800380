#include "etymon/thesis/context/model.hpp"

namespace etymon::context_model {
namespace {

constexpr int kSameColumnRounds = 1, kMostRounds = 12;
constexpr double kLeastProgress = 2e-4; // of the total, in one round

// How often a deletion stands next to an insertion.
int unpaired(const Path& path) {
    int count = 0;
    for (std::size_t k = 1; k < path.size(); ++k)
        count += path[k] != path[k - 1] && path[k] != Move::match && path[k - 1] != Move::match;
    return count;
}

} // namespace

Aligner::Aligner(Renumbered pairs, const FeatureMatrix& features, Contexts contexts, Code code)
    : Renumbered(std::move(pairs)), scheme_(features, source_sounds(), target_sounds(), contexts), code_(code),
      frequencies_(target_sounds().size()), splits_(scheme_.choices().size()) {
    for (const Choice& choice : scheme_.choices()) trees_.emplace_back(choice, std::array{Question{}});
}

CostParts Aligner::parts() const {
    CostParts parts;
    for (std::size_t t = 0; t < trees_.size(); ++t) {
        parts.trees += trees_[t].structure_bits();
        (scheme_.choices()[t].level == Level::source ? parts.source : parts.target) += trees_[t].leaf_bits(code_);
    }
    return parts;
}

void Aligner::regrow(const std::vector<Path>& paths, bool same_column) {
    // A source word that is coded first does not depend on the alignment, so its trees are grown once.
    const bool whole = !scheme_.source_first() || !(source_grown_ || same_column);
    std::vector<std::vector<Event>> events(trees_.size());
    for (std::size_t t = 0; t < trees_.size(); ++t)
        if (whole || scheme_.choices()[t].level != Level::source) events[t].reserve(trees_[t].total());
    for (int w = 0; w < words().size(); ++w) {
        scheme_.surround(words().source[w], places_);
        scheme_.spell(places_, words().target[w], paths[w], whole,
                      [&](int t, const Context& context, int outcome) { events[t].push_back({context, outcome}); });
    }
    for (int t = 0; t < std::ssize(trees_); ++t) {
        if (!whole && scheme_.choices()[t].level == Level::source) continue;
        Tree grown = grow(scheme_, scheme_.choices()[t], events[t], code_, same_column, splits_[t]);
        if (grown.bits(code_) < trees_[t].bits(code_)) trees_[t] = std::move(grown);
    }
    source_grown_ |= !same_column;
}

void Aligner::count(Word target, const Path& path, int change, bool whole) {
    scheme_.spell(places_, target, path, whole, [&](int t, const Context& context, int outcome) {
        trees_[t].add(trees_[t].leaf(scheme_, context), outcome, change);
    });
}

void Aligner::add(int w, const Path& path, int change) {
    scheme_.surround(words().source[w], places_);
    count(words().target[w], path, change, true);
    for (const Sound sound : words().target[w]) frequencies_[sound] += change;
}

double Aligner::added_bits(Word source, Word target, const Path& path) {
    scheme_.surround(source, places_);
    return added_bits(target, path, true);
}

double Aligner::added_bits(Word target, const Path& path, bool whole) {
    double bits = 0;
    scheme_.spell(places_, target, path, whole, [&](int t, const Context& context, int outcome) {
        const Tree::Node& leaf = trees_[t].leaf(scheme_, context);
        bits += trees_[t].step_bits(leaf, outcome, code_);
        trees_[t].add(leaf, outcome, 1);
    });
    count(target, path, -1, whole);
    return bits;
}

// The model as `improve` sees it while one pair is realigned. It leaves alone what all paths pay alike, and remembers
// the old path's decisions: they bound the search, and are mostly the ones to count in again.
class Aligner::OnePair {
public:
    OnePair(Aligner& model, int w)
        : model_(model), target_(model.words().target[w]), whole_(!model.scheme_.source_first()) {
        model.scheme_.surround(model.words().source[w], model.places_);
        model.decisions_.clear();
    }

    const WordPairs& words() const { return model_.words(); }
    double added_bits(int /*w*/, const Path& path) { return model_.added_bits(target_, path, whole_); }

    void add(int /*w*/, const Path& path, int change) {
        if (change < 0) {
            model_.old_path_ = path;
            model_.scheme_.spell(model_.places_, target_, path, whole_,
                                 [&](int t, const Context& context, int outcome) {
                                     Tree& tree = model_.trees_[t];
                                     model_.decisions_.push_back({&tree, &tree.leaf(model_.scheme_, context), outcome});
                                 });
        } else if (path != model_.old_path_) {
            return model_.count(target_, path, change, whole_);
        }
        for (const auto& [tree, leaf, outcome] : model_.decisions_) tree->add(*leaf, outcome, change);
    }

    auto costs(int /*w*/) {
        double bits = kLeastGain;
        for (const auto& [tree, leaf, outcome] : model_.decisions_)
            bits += tree->step_bits(*leaf, outcome, model_.code_);
        model_.price_cells(target_, bits);
        return model_.priced(target_);
    }

private:
    Aligner& model_;
    Word target_;
    bool whole_;
};

bool Aligner::realign(int w, Path& path, Path& trial, Lattice& lattice, bool (*allowed)(const Path&, const Path&)) {
    OnePair pair(*this, w);
    return improve(pair, w, path, trial, lattice, allowed);
}

std::array<double, 2> Aligner::step_bits(const Context& context) const {
    const Tree& tree = trees_[Scheme::kStepTree];
    const Tree::Node& leaf = tree.leaf(scheme_, context);
    std::array bits{tree.step_bits(leaf, Scheme::kAdvance, code_), tree.step_bits(leaf, Scheme::kInsert, code_)};
    if (!scheme_.source_first()) {
        scheme_.spell_source(context, [&](int t, const Context&, int outcome) {
            bits[Scheme::kAdvance] += decision_bits(t, context, outcome);
        });
    }
    return bits;
}

double Aligner::target_bits(Context& context, Sound target) const {
    double bits = 0;
    scheme_.spell_target(context, target,
                         [&](int t, const Context&, int outcome) { bits += decision_bits(t, context, outcome); });
    return bits;
}

void Aligner::price_cells(Word target, double limit) {
    const int n = static_cast<int>(places_.size() / 2) - 1, m = static_cast<int>(target.size()), width = m + 1;
    cells_.assign((n + 1) * width, {kInfinity, kInfinity, kInfinity});
    reached_.assign(cells_.size(), kInfinity);
    reached_[0] = 0;
    Context context = places_[0];
    for (int j = 0; j <= m; ++j) {
        for (int i = 0; i <= n; ++i) {
            const int cell = i * width + j;
            if (reached_[cell] > limit) continue;
            Scheme::move_to(context, places_[2 * i]);
            const auto price = [&](Move move, double step, Sound sound) {
                if (reached_[cell] + step > limit) return;
                const double bits = cells_[cell][static_cast<int>(move)] = step + target_bits(context, sound);
                double& next = reached_[cell + source_step(move) * width + target_step(move)];
                next = std::min(next, reached_[cell] + bits);
            };
            const auto [advance, insert] = step_bits(context);
            if (i < n) price(Move::deletion, advance, kGap);
            if (i < n && j < m) price(Move::match, advance, target[j]);
            Scheme::move_to(context, places_[2 * i + 1]);
            if (j < m) price(Move::insertion, insert, target[j]);
        }
        if (j < m) scheme_.pass(context, target[j]);
    }
}

Search::Search(SymbolSearch start, const FeatureMatrix& features, Contexts contexts, Code code)
    : start_(std::move(start)), model_(start_.model(), features, contexts, code), paths_(start_.paths().size()) {
    count_start();
}

void Search::count_start() {
    for (int w = 0; w < std::ssize(paths_); ++w) {
        if (paths_[w] == start_.paths()[w]) continue;
        if (!paths_[w].empty()) model_.add(w, paths_[w], -1);
        model_.add(w, paths_[w] = start_.paths()[w], 1);
    }
}

bool Search::advance(long long work) {
    constexpr int kWorkFactor = 50; // how much longer a pair takes than in a symbol model
    if (round_ == 0) {
        if (!start_.advance(work)) return false;
        count_start();
    }
    for (; work > 0 && !over_; next_ = (next_ + 1) % static_cast<int>(paths_.size())) {
        step();
        work -= kWorkFactor * work_of(model_.words(), next_);
    }
    return over_;
}

// A round regrows the trees and then realigns each pair. Neither can raise the total.
void Search::step() {
    if (next_ == 0) {
        bits_before_ = model_.bits();
        moved_ = false;
        model_.regrow(paths_, ++round_ <= kSameColumnRounds);
    }
    // Sounds that say little about each other are a shade cheaper lost and inserted than paired. The trees would learn
    // to expect that, and the words would slide apart.
    const auto holds_together = [](const Path& path, const Path& old) { return unpaired(path) <= unpaired(old); };
    moved_ |= model_.realign(next_, paths_[next_], trial_, lattice_, holds_together);
    if (next_ + 1 == std::ssize(paths_) && round_ > kSameColumnRounds)
        over_ = !moved_ || model_.bits() > bits_before_ * (1 - kLeastProgress) || round_ == kMostRounds;
}

} // namespace etymon::context_model
