#include "etymon/tasks/reconstruct/habits.hpp"

namespace etymon::reconstruction {
namespace {

constexpr int kTypesOfColumns = static_cast<int>(SoundType::unknown) + 2; // with that of an empty one

} // namespace

Habits::Habits(const Tree& tree, const SoundTable& table)
    : nodes_(tree.size()), counts_(nodes_ * ColumnKind::kZones * (kTypesOfColumns + table.class_count() + 1)) {}

std::array<std::size_t, 2> Habits::starts(ColumnKind kind) const {
    const auto start = [&](int group) { return nodes_ * ((group + 1) * ColumnKind::kZones + kind.zone); };
    return {start(kind.type), start(kTypesOfColumns + kind.sound_class)};
}

void Habits::count(const Attestation& attested, float weight) {
    const auto witnesses = static_cast<int>(attested.nodes.size());
    for (int k = 0; witnesses > 1 && k < attested.lineage.width(); ++k) {
        if (attested.gaps[k] == witnesses || (attested.gaps[k] == 0 && witnesses > 2)) continue;
        for (const std::size_t start : starts(attested.kinds[k])) {
            for (int w = 0; const Sound sound : attested.sounds(k)) {
                Holding& holding = counts_[start + attested.nodes[w++]];
                holding.held += weight * flag(sound != kGap), holding.all += weight;
            }
        }
    }
}

void Habits::describe(const Attestation& attested, int column, std::vector<float>& features) const {
    const auto all = static_cast<float>(attested.nodes.size()), lacking = static_cast<float>(attested.gaps[column]);
    const float holding = all - lacking;
    if (lacking == 0 || holding == 0) return features.resize(features.size() + kNames.size());
    std::array<float, 2> sum{}, most{}; // of those that lack the sound, and those that hold it
    const auto [of_type, of_class] = starts(attested.kinds[column]);
    float nats = -lacking * std::log(lacking / all) - holding * std::log(holding / all);
    for (int w = 0; const Sound sound : attested.sounds(column)) {
        const Holding wide = counts_[of_type + attested.nodes[w]], narrow = counts_[of_class + attested.nodes[w]];
        const float chance = estimate(narrow.held, narrow.all, estimate(wide.held, wide.all, 0.4F, {2}), {8});
        const bool holds = sound != kGap;
        sum[holds] += chance, most[holds] = std::max(most[holds], chance);
        nats += std::log(holds ? chance : 1 - chance);
        ++w;
    }
    const float of_holders = sum[1] / holding, of_lackers = sum[0] / lacking;
    append(features, {of_holders, most[1], of_lackers, most[0], 2 * (of_holders - of_lackers), 2 * nats / all});
}

} // namespace etymon::reconstruction
