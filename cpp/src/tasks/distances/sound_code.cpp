#include "etymon/tasks/distances/sound_code.hpp"

#include <algorithm>
#include <cmath>

namespace etymon {
namespace {

constexpr double kGapOdds = 1.0 / 32;
constexpr float kLoss = 0.05F;
constexpr double kInsertion = 0.125; // the chance of a sound that has no counterpart
constexpr Smoothing kSmoothing{2};

int bits_between(Sound a, Sound b, const SoundTable& table) {
    if (a == b) return 0;
    if (table.type(a) != table.type(b)) return 13;
    if (table.base(a) == table.base(b)) return 1;
    if (table.sound_class(a) == table.sound_class(b) && !table.is(a, SoundType::unknown)) return 3;
    return table.is(a, SoundType::vowel) ? 4 : 7;
}

// A product of many probabilities, which would underflow as one number.
class Bits {
public:
    void add(double probability) {
        product_ *= probability;
        if (product_ < 1e-150) bits_ -= std::log2(std::exchange(product_, 1));
    }
    double total() const { return bits_ - std::log2(product_); }

private:
    double bits_ = 0, product_ = 1;
};

} // namespace

Correspondences coarse_correspondences(const SoundTable& table) {
    Correspondences found(table.size(), kLoss);
    for (Sound a = 0; a < table.size(); ++a)
        for (Sound b = 0; b <= a; ++b) found.set_odds(a, b, 1.0 / (1 << bits_between(a, b, table)));
    return found;
}

void SoundCode::start(const ReflexPrior& first, const ReflexPrior& second) {
    priors_ = {&first, &second};
    reflexes_[0].clear(second.inventory().size());
    reflexes_[1].clear(first.inventory().size());
    columns_.clear();
    starts_.assign(1, 0);
}

void SoundCode::add(Word first, Word second) {
    const auto gap = [](int, int) { return kGapOdds; };
    const StepsOf steps{[&](int i, int j) -> double { return family_.odds(first[i], second[j]); }, gap, gap};
    lattice_.best<BestProbability>(static_cast<int>(first.size()), static_cast<int>(second.size()), steps, path_);
    add(first, second, path_);
}

void SoundCode::add(Word first, Word second, const Path& path) {
    for_each_column(path, first, second, [&](Sound a, Sound b) {
        columns_.push_back({a, b});
        reflexes_[0].add(a, priors_[1]->inventory().letter(b));
        reflexes_[1].add(b, priors_[0]->inventory().letter(a));
    });
    starts_.push_back(columns_.size());
}

// A column costs -log (count + c prior) / (total + c). With the word's own columns in the counts that is too little,
// and without them too much, by the same amount to first order in 1 / total: so the cost is the mean of the two.
double SoundCode::lost_share(int pair) const {
    const auto word = std::span(columns_).subspan(starts_[pair], starts_[pair + 1] - starts_[pair]);
    Bits given, same, alone; // the first two count each column twice
    for (const Column& column : word) {
        const auto own = static_cast<float>(std::ranges::count(word, column));
        for (int side = 0; side < 2; ++side) {
            const ReflexPrior &source = *priors_[side], &target = *priors_[1 - side];
            const Sound from = column[side];
            const int to = target.inventory().letter(column[1 - side]);
            const Counts::Row row = reflexes_[side].columns(from);
            const auto own_total =
                static_cast<float>(std::ranges::count(word, from, [&](Column c) { return c[side]; }));
            const auto with_and_without = [&](float count, float own_count, float prior) -> double {
                return double{estimate(count, row.total(), prior, kSmoothing)} *
                       estimate(count - own_count, row.total() - own_total, prior, kSmoothing);
            };
            given.add(with_and_without(row.count(to), own, target.probability(from, to)) *
                      (from == kGap ? kInsertion * kInsertion : 1));
            if (to != Inventory::kNone) alone.add(target.frequency(to));
            if (from != kGap)
                same.add(with_and_without(row.total(), own_total,
                                          source.probability(from, source.inventory().letter(from))));
        }
    }
    const double floor = same.total() / 2, excess = given.total() / 2 - floor, room = alone.total() - floor;
    return excess < 1e-9 ? 0 : excess < room ? excess / room : 1;
}

} // namespace etymon
