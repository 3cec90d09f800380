#include "etymon/tasks/laws/kinship.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace etymon::laws {
namespace {

// The nth sound of a role from the start of a word, or from its end if negative; kGap if it has none.
Sound landmark(Word row, std::span<const Phone> phones, Role role, int nth) {
    for (int k = 0, left = std::abs(nth); k < std::ssize(row); ++k) {
        const Sound sound = row[nth > 0 ? k : row.size() - 1 - k];
        if (sound != kGap && phones[sound].role == role && --left == 0) return sound;
    }
    return kGap;
}

// log2 of P(targets | sources) / P(targets). P(t | s) = (n(s, t) + a B(t | s)) / (n(s) + a) is learnt pair by pair;
// B is half the frequency of t, and half its frequency among the sounds akin to s.
double dependence_bits(const std::vector<std::pair<Sound, Sound>>& pairs, std::span<const Phone> phones) {
    constexpr double kPrior = 4;
    std::map<Sound, double> targets, sources;
    std::map<int, double> kins;
    std::map<std::pair<Sound, Sound>, double> joint;
    for (const auto& [source, target] : pairs) {
        ++targets[target];
        ++kins[phones[target].kin];
    }
    const auto total = static_cast<double>(pairs.size());
    double bits = 0;
    for (const auto& [source, target] : pairs) {
        const double alone = targets[target] / total, akin = kins[phones[source].kin];
        double base = alone;
        if (akin > 0) base = (alone + (phones[source].kin == phones[target].kin ? targets[target] / akin : 0)) / 2;
        bits += std::log2((joint[{source, target}]++ + kPrior * base) / (sources[source]++ + kPrior) / alone);
    }
    return bits;
}

} // namespace

// Each landmark may or may not be informative, with even odds.
double kinship_bits(const Alignments& alignments, std::span<const Phone> phones) {
    constexpr std::array<std::pair<Role, int>, 7> kLandmarks{{{Role::consonant, 1},
                                                              {Role::consonant, 2},
                                                              {Role::consonant, -1},
                                                              {Role::vowel, 1},
                                                              {Role::vowel, -1},
                                                              {Role::tone, 1},
                                                              {Role::other, 1}}};
    double total = 0;
    for (const auto& [role, nth] : kLandmarks) {
        std::vector<std::pair<Sound, Sound>> pairs;
        for (int pair = 0; pair < alignments.size(); ++pair) {
            const Sound source = landmark(alignments.source(pair), phones, role, nth);
            const Sound target = landmark(alignments.target(pair), phones, role, nth);
            if (alignments.counts(pair) && source != kGap && target != kGap) pairs.emplace_back(source, target);
        }
        const double bits = dependence_bits(pairs, phones);
        total += std::max(bits, 0.0) + std::log2(1 + std::exp2(-std::abs(bits))) - 1; // log2((1 + 2^bits) / 2)
    }
    return total;
}

} // namespace etymon::laws
