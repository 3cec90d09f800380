#include "etymon/tasks/distances/sound_code.hpp"

#include <algorithm>
#include <cmath>

#include "etymon/core/counts.hpp"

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

SoundCode::Aligned SoundCode::align(Word first, Word second) {
    const auto gap = [](int, int) { return kGapOdds; };
    const StepsOf steps{[&](int i, int j) -> double { return family_.odds(first[i], second[j]); }, gap, gap};
    if (std::ranges::equal(first, second))
        path_.assign(first.size(), Move::match);
    else
        lattice_.best<BestProbability>(static_cast<int>(first.size()), static_cast<int>(second.size()), steps, path_);
    return align(first, second, path_);
}

SoundCode::Aligned SoundCode::align(Word first, Word second, const Path& path) {
    const auto start = static_cast<int>(columns_.size());
    for_each_column(path, first, second, [&](Sound a, Sound b) {
        columns_.push_back({{static_cast<std::int16_t>(a), static_cast<std::int16_t>(b)}, 0, {}});
    });
    const auto word = std::span(columns_).subspan(start);
    for (SoundPair& column : word) {
        int both = 0, firsts = 0, seconds = 0;
        for (const SoundPair& other : word) {
            const int a = other.sounds[0] == column.sounds[0], b = other.sounds[1] == column.sounds[1];
            both += a & b, firsts += a, seconds += b;
        }
        column.own = static_cast<std::uint8_t>(both);
        column.own_totals = {static_cast<std::uint8_t>(firsts), static_cast<std::uint8_t>(seconds)};
    }
    return {start, static_cast<int>(word.size())};
}

void SoundCode::count(const ReflexPrior& first, const ReflexPrior& second, std::span<const Aligned> cognates) {
    priors_ = {&first, &second};
    for (const CellCount& tally : tallies_) places_[tally.cell] = 0;
    const int height = first.inventory().size(), width = second.inventory().size();
    places_.resize(std::max(places_.size(), static_cast<std::size_t>(height) * width));
    std::size_t most = 1;
    for (const Aligned words : cognates) most += words.size;
    cells_.resize(std::max(cells_.size(), most));
    totals_[0].assign(height, 0), totals_[1].assign(width, 0);
    std::size_t used = 0;
    for (const Aligned words : cognates) {
        for (const SoundPair& column : columns(words)) {
            const int own = cells_[used] = cell(column);
            used += places_[own]++ == 0; // for now it holds the count
        }
    }
    tallies_.resize(used);
    for (std::size_t k = 0; k < used; ++k) {
        const int own = cells_[k];
        const auto times = static_cast<float>(std::exchange(places_[own], static_cast<int>(k)));
        tallies_[k] = {own, times};
        totals_[0][own / width] += times, totals_[1][own % width] += times;
    }
}

// A column costs -log (count + c prior) / (total + c). With the word's own columns in the counts that is too little,
// and without them too much, by the same amount to first order in 1 / total: so the cost is the mean of the two.
SoundCode::ColumnChances SoundCode::chances(const SoundPair& column, float count) const {
    ColumnChances found{1, 1};
    for (int side = 0; side < 2; ++side) {
        const Sound from = column.sounds[side];
        const float total = totals_[side][letter(column, side)], own_total = column.own_totals[side];
        const auto with_and_without = [&](float all, float own, float prior) -> double {
            return double{estimate(all, total, prior, kSmoothing)} *
                   estimate(all - own, total - own_total, prior, kSmoothing);
        };
        found.given *=
            with_and_without(count, column.own, priors_[1 - side]->probability(from, letter(column, 1 - side)));
        if (from == kGap)
            found.given *= kInsertion * kInsertion;
        else
            found.same *= with_and_without(total, own_total, priors_[side]->probability(from, letter(column, side)));
    }
    return found;
}

double SoundCode::lost_share(Aligned words, double alone) {
    Bits given, same;
    for (const SoundPair& column : columns(words)) {
        CellCount& tally = tallies_[places_[cell(column)]];
        const bool is_usual = column.own_totals[0] + column.own_totals[1] == 2;
        const ColumnChances own = is_usual && tally.usual.given > 0 ? tally.usual : chances(column, tally.count);
        if (is_usual) tally.usual = own;
        given.add(own.given), same.add(own.same);
    }
    const double floor = same.total() / 2, excess = given.total() / 2 - floor, room = alone - floor;
    return excess < 1e-9 ? 0 : excess < room ? excess / room : 1;
}

} // namespace etymon
