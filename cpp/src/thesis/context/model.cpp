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

Aligner::Aligner(const WordPairs& pairs, const FeatureMatrix& features, Contexts contexts, Code code)
    : Renumbered(pairs), scheme_(features, source_sounds(), target_sounds(), contexts), code_(code),
      frequencies_(target_sounds().size()) {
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
    const auto settled = [&](int t) {
        return scheme_.source_first() && scheme_.choices()[t].level == Level::source && (source_grown_ || same_column);
    };
    std::vector<std::vector<Event>> events(trees_.size());
    for (int w = 0; w < words().size(); ++w) {
        spell(words().source[w], words().target[w], paths[w], [&](int t, const Context& context, int outcome) {
            if (!settled(t)) events[t].push_back({context, outcome});
        });
    }
    for (int t = 0; t < std::ssize(trees_); ++t) {
        if (settled(t)) continue;
        Tree grown = grow(scheme_, scheme_.choices()[t], events[t], code_, same_column);
        if (grown.bits(code_) < trees_[t].bits(code_)) trees_[t] = std::move(grown);
    }
    source_grown_ |= !same_column;
}

void Aligner::count(Word source, Word target, const Path& path, int change) {
    spell(source, target, path, [&](int t, const Context& context, int outcome) {
        trees_[t].add(trees_[t].leaf(scheme_, context), outcome, change);
    });
}

void Aligner::add(int w, const Path& path, int change) {
    count(words().source[w], words().target[w], path, change);
    for (const Sound sound : words().target[w]) frequencies_[sound] += change;
}

double Aligner::added_bits(Word source, Word target, const Path& path) {
    double bits = 0;
    spell(source, target, path, [&](int t, const Context& context, int outcome) {
        const Tree::Node& leaf = trees_[t].leaf(scheme_, context);
        bits += trees_[t].step_bits(leaf, outcome, code_);
        trees_[t].add(leaf, outcome, 1);
    });
    count(source, target, path, -1);
    return bits;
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

void Aligner::price_cells(Word source, Word target) {
    const int n = static_cast<int>(source.size()), m = static_cast<int>(target.size());
    scheme_.surround(source, places_);
    cells_.resize((n + 1) * (m + 1));
    Context past = places_[0];
    for (int j = 0; j <= m; ++j) {
        for (int i = 0; i <= n; ++i) {
            auto& [match, deletion, insertion] = cells_[i * (m + 1) + j];
            Context here = Scheme::joined(places_[2 * i], past), before = Scheme::joined(places_[2 * i + 1], past);
            const auto [advance, insert] = step_bits(here);
            if (i < n) deletion = advance + target_bits(here, kGap);
            if (i < n && j < m) match = advance + target_bits(here, target[j]);
            if (j < m) insertion = insert + target_bits(before, target[j]);
        }
        if (j < m) scheme_.pass(past, target[j]);
    }
}

Search::Search(const WordPairs& pairs, const FeatureMatrix& features, Contexts contexts, Code code,
               const SearchOptions& options)
    : start_({pairs, SymbolModel::kinds, Code::prequential}, options), model_(pairs, features, contexts, code),
      paths_(pairs.size()) {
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
    moved_ |= improve(model_, next_, paths_[next_], trial_, lattice_, holds_together);
    if (next_ + 1 == std::ssize(paths_) && round_ > kSameColumnRounds)
        over_ = !moved_ || model_.bits() > bits_before_ * (1 - kLeastProgress) || round_ == kMostRounds;
}

} // namespace etymon::context_model
