// The context model's guess at a target word: a beam search along the source word.
#include "etymon/thesis/context/model.hpp"

namespace etymon::context_model {
namespace {

constexpr std::size_t kBeamWidth = 12;
constexpr double kBeamBits = 10; // a guess this much dearer than the best is dropped
constexpr int kMostInsertionsInARow = 3;

struct Guess {
    std::vector<Sound> sounds;
    Context past;
    double bits;
};

// The cheapest guesses, ascending. The probabilities of two ways to the same sounds add up.
class Beam {
public:
    const std::vector<Guess>& guesses() const { return guesses_; }
    // What a new guess must beat.
    double limit() const {
        if (guesses_.empty()) return kInfinity;
        return std::min(guesses_[0].bits + kBeamBits, guesses_.size() < kBeamWidth ? kInfinity : guesses_.back().bits);
    }

    // Offers `from` followed by `sound`, which may be kGap.
    void offer(const Scheme& scheme, const Guess& from, Sound sound, double bits) {
        if (bits >= limit()) return;
        Guess guess{from.sounds, from.past, bits};
        if (sound != kGap) {
            guess.sounds.push_back(sound);
            scheme.pass(guess.past, sound);
        }
        if (const auto same = std::ranges::find(guesses_, guess.sounds, &Guess::sounds); same != guesses_.end()) {
            guess.bits = std::min(bits, same->bits) - std::log2(1 + std::exp2(-std::abs(bits - same->bits)));
            guesses_.erase(same);
        }
        const auto place = std::ranges::upper_bound(guesses_, guess.bits, {}, &Guess::bits);
        guesses_.insert(place, std::move(guess));
        if (guesses_.size() > kBeamWidth) guesses_.pop_back();
    }

private:
    std::vector<Guess> guesses_;
};

// The guess of least expected edit distance from the others. An empty one is the last resort.
const Guess& most_central(const std::vector<Guess>& guesses) {
    Lattice lattice;
    return *std::ranges::min_element(guesses, {}, [&](const Guess& guess) {
        double risk = guess.sounds.empty() ? kInfinity : 0;
        for (const Guess& other : guesses)
            risk += std::exp2(guesses[0].bits - other.bits) * edit_distance(guess.sounds, other.sounds, lattice);
        return risk;
    });
}

} // namespace

std::vector<Sound> Aligner::impute(Word source) {
    scheme_.surround(source, places_);
    const int n = static_cast<int>(source.size());
    // Offers the guess followed by each sound, unless that is bound to cost `limit` or more.
    const auto extend = [&](const Guess& guess, Context context, double bits, double limit, Beam& beam) {
        for (Sound sound = 0; sound < std::ssize(frequencies_) && bits < limit; ++sound) {
            if (frequencies_[sound] == 0) continue;
            const double total = bits + target_bits(context, sound);
            if (total < limit) beam.offer(scheme_, guess, sound, total);
        }
    };
    Beam beam;
    beam.offer(scheme_, {{}, places_[0], 0}, kGap, 0);
    for (int i = 0; i <= n; ++i) {
        Beam advanced;
        for (int insertions = 0; insertions <= kMostInsertionsInARow; ++insertions) {
            Beam longer;
            for (const Guess& guess : beam.guesses()) {
                Context here = Scheme::joined(places_[2 * i], guess.past);
                const auto [advance, insert] = step_bits(here);
                advanced.offer(scheme_, guess, kGap, guess.bits + advance + (i < n ? target_bits(here, kGap) : 0));
                if (i < n) extend(guess, here, guess.bits + advance, advanced.limit(), advanced);
                if (insertions < kMostInsertionsInARow) {
                    extend(guess, Scheme::joined(places_[2 * i + 1], guess.past), guess.bits + insert, advanced.limit(),
                           longer);
                }
            }
            beam = std::move(longer);
        }
        beam = std::move(advanced);
    }
    std::vector<Sound> word = most_central(beam.guesses()).sounds;
    for (Sound& sound : word) sound = target_sounds()[sound];
    return word;
}

} // namespace etymon::context_model
