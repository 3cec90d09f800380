// What phonetics says of an alignment before any counting: a log weight, in nats, for every step.
//
// A match weighs match[a, b] + role_match[role of a, role of b]. A sound against a gap weighs gap[a] +
// role_gap[role of a, cut], where the cut is the place in the other word at which the gap stands. It gains
// runs[cut, 0] after a gap in the same word, and runs[cut, 1] after one in the other word.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "etymon/models/correspondences.hpp"

namespace etymon {

// What stands beside a sound. Tones and morpheme boundaries are both seams to their neighbours.
enum class Neighbour : std::uint8_t { consonant, vowel, seam, edge };

inline constexpr int kCuts = 16;           // 4 * the neighbour before + the neighbour after
inline constexpr int kRoles = 4 * kCuts;   // 16 * the type + the cut that the sound fills
inline constexpr float kUsualLoss = 0.15F; // the share of sounds without a counterpart, before any counting
inline constexpr double kMaxLogWeight = 50;

// A number for each term of the weights above: the weights themselves, or counts of their use.
struct StepTables {
    std::vector<double> match, gap, role_match, role_gap, runs;
    static StepTables zeros(int sounds);
};

class SoundPrior {
public:
    // Throws std::invalid_argument unless the tables fit the sounds, are symmetric and lie within kMaxLogWeight.
    SoundPrior(SoundTable table, StepTables weights);

    const SoundTable& sounds() const { return sounds_; }
    int size() const { return sounds_.size(); }
    // For the roles, an unknown symbol is taken for a consonant.
    SoundType kind(Sound a) const { return sounds_.is(a, SoundType::unknown) ? SoundType::consonant : sounds_.type(a); }

    // How readily one sound stands for another, up to 1 for itself: exp(match[a, b] - (match[a, a] + match[b, b]) / 2).
    // kEdge is like nothing but itself.
    float likeness(Sound a, Sound b) const {
        return a == kEdge || b == kEdge ? static_cast<float>(a == b) : likeness_->odds(a, b);
    }
    // With these for odds.
    const Correspondences& correspondences() const { return *likeness_; }

    // The terms as factors, exp(weight).
    double match_odds(Sound a, Sound b) const { return odds_->match[a * size() + b]; }
    double gap_odds(Sound a) const { return odds_->gap[a]; }
    const double* role_match_odds(int role) const { return &odds_->role_match[role * kRoles]; }
    const double* role_gap_odds(int role) const { return &odds_->role_gap[role * kCuts]; }
    double run_odds(int cut) const { return odds_->runs[2 * cut]; }
    double switch_odds(int cut) const { return odds_->runs[2 * cut + 1]; }

    // The cut before word[i]; i may be the word's length.
    int cut(Word word, int i) const { return 4 * neighbour(word, i - 1) + neighbour(word, i); }
    int role(Word word, int i) const {
        return kCuts * static_cast<int>(kind(word[i])) + 4 * neighbour(word, i - 1) + neighbour(word, i + 1);
    }

private:
    int neighbour(Word word, int i) const {
        if (i < 0 || i >= std::ssize(word)) return static_cast<int>(Neighbour::edge);
        return std::min(static_cast<int>(kind(word[i])), static_cast<int>(Neighbour::seam));
    }

    SoundTable sounds_;
    // Copies share these, which grow with the square of the sounds.
    std::shared_ptr<const StepTables> odds_;
    std::shared_ptr<const Correspondences> likeness_;
};

} // namespace etymon
