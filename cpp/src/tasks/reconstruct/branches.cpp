#include "etymon/tasks/reconstruct/branches.hpp"

namespace etymon::reconstruction {

BranchModel::BranchModel(Sites& sites, const SoundTable& table, ReflexCode& code)
    : sounds_(sites.sounds()), sources_(1) {
    constexpr float kStrength = 50;
    const auto starts = environment_starts(table);
    std::array<float, 2> all{kStrength, kStrength}, changed{kStrength * kChangeRate, kStrength * kInsertionRate};
    sources_.reserve(sounds_.size() + 1);
    for (int letter = 0; letter < sounds_.size(); ++letter) {
        const Sound sound = sounds_.sound(letter);
        code.length(sound, sites);
        count(sound, sites, code.reflexes(), starts);
        all[sound == kGap] += static_cast<float>(sites.count(sound));
        for (const Reflex& reflex : code.reflexes()) changed[sound == kGap] += static_cast<float>(reflex.count);
    }
    for (std::size_t k = 0; k < rates_.size(); ++k) rates_[k] = std::min(changed[k] / all[k], 0.7F);
}

void BranchModel::count(Sound sound, Sites& sites, std::span<const Reflex> reflexes, std::span<const int> starts) {
    SoundCounts& source = sources_.emplace_back();
    source.first_condition = static_cast<int>(conditions_.size());
    source.first_other = static_cast<int>(others_.size());
    source.total = static_cast<float>(sites.count(sound));
    float unchanged = source.total;
    for (const Reflex& reflex : reflexes) {
        const auto count = static_cast<float>(reflex.count);
        unchanged -= count;
        if (reflex.kind == Reflex::kAnywhere || source.conditions == kMostConditions) {
            others_.push_back({reflex.sound, count});
            continue;
        }
        const int start = static_cast<int>(answers_.size()) - starts[reflex.kind];
        conditions_.push_back({reflex.sound, reflex.kind, start, count / (source.total + 1)});
        answers_.resize(start + starts[reflex.kind + 1]);
        if (sound == kGap)
            for (const Place* place : sites.empty) answers_[start + (*place)[reflex.kind]].all += 1;
        source.total -= count;
        ++source.conditions;
    }
    others_.push_back({sound, unchanged});
    source.others = static_cast<int>(others_.size()) - source.first_other;
    source.outline = {source.conditions > 0 ? ~0ULL : 0, estimate(0, source.total, 1, kAnyReflex)};
    for (const Weighted& other : std::span(others_).subspan(source.first_other))
        source.outline.reflexes |= bit(other.reflex);
    if (source.conditions == 0) return;
    for (const Site& site : sites.of(sound)) {
        for (const Condition& condition : std::span(conditions_).subspan(source.first_condition)) {
            Answers& answers = answers_[condition.start + (*site.place)[condition.kind]];
            answers.all += 1;
            if (*site.child != condition.reflex) continue;
            answers.yes += 1;
            break;
        }
    }
}

} // namespace etymon::reconstruction
