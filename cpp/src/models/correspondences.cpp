#include "etymon/models/correspondences.hpp"

#include <numeric>

namespace etymon {

ReflexPrior::ReflexPrior(const Correspondences& family, Inventory inventory, std::vector<float> frequencies)
    : family_(&family), inventory_(std::move(inventory)), frequencies_(std::move(frequencies)) {
    frequencies_[Inventory::kNone] = 0;
}

void ReflexPrior::expect(Sound sound, std::span<float> probabilities) const {
    float total = probabilities[Inventory::kNone] = 0;
    for (int k = 1; k < inventory_.size(); ++k)
        total += probabilities[k] = frequencies_[k] * (sound == kGap ? 1 : family_->odds(sound, inventory_.sound(k)));
    const float unit = total > 0 ? 1 / total : 0;
    for (float& probability : probabilities) probability *= unit;
}

void ReflexPrior::normalize() {
    scales_.assign(family_->size(), std::max(1 - std::reduce(frequencies_.begin(), frequencies_.end()), 0.0F));
    for (int k = 1; k < inventory_.size(); ++k)
        for (Sound a = 0; a < family_->size(); ++a)
            scales_[a] += frequencies_[k] * family_->odds(inventory_.sound(k), a);
    for (Sound a = 0; a < family_->size(); ++a) scales_[a] = scales_[a] > 0 ? (1 - family_->loss(a)) / scales_[a] : 0;
}

std::vector<float> frequencies_of(const Inventory& inventory) {
    std::vector<float> shares(inventory.size());
    for (int k = 1; k < inventory.size(); ++k)
        shares[k] = static_cast<float>(inventory.count(k)) / static_cast<float>(inventory.tokens());
    return shares;
}

} // namespace etymon
