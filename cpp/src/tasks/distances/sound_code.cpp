#include "etymon/tasks/distances/sound_code.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etymon {
namespace {

enum Step : std::uint8_t { kSame, kSameLetter, kSameClass, kOtherVowel, kSameType, kOtherType, kToGap };

// The prior cost in bits of each step, beyond that of the sound's frequency.
constexpr std::array<int, 7> kStepBits{0, 1, 3, 4, 7, 13, 5};
constexpr auto kStepOdds = [] {
    std::array<double, kStepBits.size()> odds{};
    for (std::size_t step = 0; step < odds.size(); ++step) odds[step] = 1.0 / (1 << kStepBits[step]);
    return odds;
}();
constexpr double kGapFrequency = 0.1; // a loss competes as a common sound does
constexpr double kInsertion = 0.125;  // the chance of a sound that has no counterpart
constexpr double kPriorCount = 2;     // the columns that the prior is worth

Step step(const Phonemes& first, int a, const Phonemes& second, int b) {
    if (first.sounds[a] == second.sounds[b]) return kSame;
    const SoundLabels &x = first.kinds[a], &y = second.kinds[b];
    if (x.type != y.type) return kOtherType;
    if (x.base == y.base) return kSameLetter;
    if (x.sound_class == y.sound_class) return kSameClass;
    return x.vowel ? kOtherVowel : kSameType;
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

Phonemes::Phonemes(std::span<const int> counts, std::span<const SoundLabels> family_kinds) {
    const double tokens = std::accumulate(counts.begin(), counts.end(), 0.0);
    for (Sound sound = 0; sound < std::ssize(counts); ++sound) {
        if (counts[sound] == 0) continue;
        sounds.push_back(sound);
        kinds.push_back(family_kinds[sound]);
        frequencies.push_back(counts[sound] / tokens);
    }
    prior_sums.assign(size(), kGapFrequency * kStepOdds[kToGap]);
    for (int a = 0; a < size(); ++a) {
        for (int b = 0; b < size(); ++b) prior_sums[a] += kStepOdds[step(*this, a, *this, b)] * frequencies[b];
    }
}

void SoundCode::start(const Phonemes& first, const Phonemes& second) {
    sides_ = {&first, &second};
    width_ = second.size() + 1;
    steps_.assign((first.size() + 1) * width_, kToGap);
    counts_.assign(steps_.size(), 0);
    for (int side = 0; side < 2; ++side) {
        totals_[side].assign(sides_[side]->size() + 1, 0);
        prior_sums_[side].assign(sides_[side]->size(), kGapFrequency * kStepOdds[kToGap]);
        prior_sums_[side].push_back(kStepOdds[kToGap]);
    }
    for (int a = 0; a < first.size(); ++a) {
        for (int b = 0; b < second.size(); ++b) {
            const double odds = kStepOdds[steps_[cell({a, b})] = step(first, a, second, b)];
            prior_sums_[0][a] += odds * second.frequencies[b];
            prior_sums_[1][b] += odds * first.frequencies[a];
        }
    }
    columns_.clear();
    starts_.assign(1, 0);
}

void SoundCode::add(Word first, Word second) {
    const auto gap = [](int, int) { return double{kStepBits[kToGap]}; };
    const StepsOf steps{[&](int i, int j) -> double { return kStepBits[steps_[cell({first[i], second[j]})]]; }, gap,
                        gap};
    lattice_.best<MinCost>(static_cast<int>(first.size()), static_cast<int>(second.size()), steps, path_);
    for_each_column(path_, first, second, [&](Sound a, Sound b) {
        const Column column{a == kGap ? sides_[0]->size() : a, b == kGap ? sides_[1]->size() : b};
        columns_.push_back(column);
        ++counts_[cell(column)];
        ++totals_[0][column[0]];
        ++totals_[1][column[1]];
    });
    starts_.push_back(columns_.size());
}

// A column costs -log (count + c prior) / (total + c). With the word's own columns in the counts that is too little,
// and without them too much, by the same amount to first order in 1 / total: so the cost is the mean of the two.
double SoundCode::lost_share(int pair) const {
    const auto word = std::span(columns_).subspan(starts_[pair], starts_[pair + 1] - starts_[pair]);
    Bits given, same, alone; // the first two count each column twice
    for (const Column& column : word) {
        const int count = counts_[cell(column)];
        const auto own = static_cast<int>(std::ranges::count(word, column));
        for (int side = 0; side < 2; ++side) {
            const int from = column[side], to = column[1 - side], total = totals_[side][from];
            const bool inserted = from == sides_[side]->size(), lost = to == sides_[1 - side]->size();
            const double frequency = lost ? kGapFrequency : sides_[1 - side]->frequencies[to];
            const double prior = kPriorCount * frequency * kStepOdds[steps_[cell(column)]] / prior_sums_[side][from];
            const auto own_total = static_cast<int>(std::ranges::count(word, from, [&](Column c) { return c[side]; }));
            const double scale = 1 / ((total + kPriorCount) * (total - own_total + kPriorCount));
            given.add((count + prior) * (count - own + prior) * scale * (inserted ? kInsertion * kInsertion : 1));
            if (!lost) alone.add(frequency);
            if (inserted) continue;
            const double kept = kPriorCount * sides_[side]->frequencies[from] / sides_[side]->prior_sums[from];
            same.add((total + kept) * (total - own_total + kept) * scale);
        }
    }
    const double floor = same.total() / 2, excess = given.total() / 2 - floor, room = alone.total() - floor;
    return excess < 1e-9 ? 0 : excess < room ? excess / room : 1;
}

} // namespace etymon
