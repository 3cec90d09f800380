#include "etymon/models/prior.hpp"

#include <algorithm>
#include <cmath>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

std::vector<double> odds_of(const std::vector<double>& weights, int rows, int columns) {
    require(std::ssize(weights) == static_cast<std::ptrdiff_t>(rows) * columns, "a table of weights has a wrong size");
    std::vector<double> odds(weights.size());
    std::ranges::transform(weights, odds.begin(), [](double weight) {
        require(std::abs(weight) <= kMaxLogWeight, "a log weight must be a number from -50 to 50");
        return std::exp(weight);
    });
    return odds;
}

void require_symmetric(const std::vector<double>& table, int size) {
    for (int a = 0; a < size; ++a) {
        for (int b = 0; b < a; ++b)
            require(std::abs(table[a * size + b] - table[b * size + a]) < 1e-4, "match weights must be symmetric");
    }
}

} // namespace

StepTables StepTables::zeros(int sounds) {
    using Table = std::vector<double>;
    const std::size_t size = sounds, roles = kRoles;
    return {Table(size * size), Table(size), Table(roles * roles), Table(roles * kCuts), Table(std::size_t{2} * kCuts)};
}

SoundPrior::SoundPrior(SoundTable table, StepTables weights)
    : sounds_(std::move(table)), weights_(std::move(weights)), likeness_(size(), kUsualLoss) {
    const int sounds = size();
    odds_ = {odds_of(weights_.match, sounds, sounds), odds_of(weights_.gap, sounds, 1),
             odds_of(weights_.role_match, kRoles, kRoles), odds_of(weights_.role_gap, kRoles, kCuts),
             odds_of(weights_.runs, kCuts, 2)};
    require_symmetric(weights_.match, sounds);
    require_symmetric(weights_.role_match, kRoles);
    std::vector<double> scales;
    for (Sound a = 0; a < sounds; ++a) {
        scales.push_back(std::exp(-match(a, a) / 2));
        for (Sound b = 0; b <= a; ++b)
            likeness_.set_odds(a, b, std::clamp(match_odds(a, b) * scales[a] * scales[b], 1e-6, 1.0));
    }
}

} // namespace etymon
