#include "etymon/models/prior.hpp"

#include <algorithm>
#include <cmath>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

void require_table(const std::vector<double>& weights, int rows, int columns) {
    require(std::ssize(weights) == static_cast<std::ptrdiff_t>(rows) * columns, "a table of weights has a wrong size");
    for (const double weight : weights)
        require(std::abs(weight) <= kMaxLogWeight, "a log weight must be a number from -50 to 50");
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

SoundPrior::SoundPrior(SoundTable table, StepTables weights) : sounds_(std::move(table)) {
    const int sounds = size();
    require_table(weights.match, sounds, sounds);
    require_table(weights.gap, sounds, 1);
    require_table(weights.role_match, kRoles, kRoles);
    require_table(weights.role_gap, kRoles, kCuts);
    require_table(weights.runs, kCuts, 2);
    require_symmetric(weights.match, sounds);
    require_symmetric(weights.role_match, kRoles);
    for (auto* values : {&weights.match, &weights.gap, &weights.role_match, &weights.role_gap, &weights.runs})
        for (double& value : *values) value = std::exp(value);
    odds_ = std::make_shared<const StepTables>(std::move(weights));
    Correspondences likeness(sounds, kUsualLoss);
    std::vector<double> scales;
    for (Sound a = 0; a < sounds; ++a) {
        scales.push_back(1 / std::sqrt(match_odds(a, a)));
        for (Sound b = 0; b <= a; ++b)
            likeness.set_odds(a, b, std::clamp(match_odds(a, b) * scales[a] * scales[b], 1e-6, 1.0));
    }
    likeness_ = std::make_shared<const Correspondences>(std::move(likeness));
}

} // namespace etymon
