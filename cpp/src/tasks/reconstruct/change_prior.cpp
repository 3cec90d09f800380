#include "etymon/tasks/reconstruct/change_prior.hpp"

#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

ChangePrior::ChangePrior(SoundTable table, std::vector<float> changes, std::span<const int> plain)
    : table_(std::move(table)), changes_(std::move(changes)), plain_(plain.begin(), plain.end()) {
    const auto sounds = static_cast<std::size_t>(size());
    require(changes_.size() == (sounds + 1) * (sounds + 1), "the prior needs a row and a column for each sound");
    require(plain_.size() == sounds, "each sound needs its plain form");
    require(environment_starts(table_).back() < 8000, "there are too many classes of sounds");
    table_.features().check(plain_);
    for (const float value : changes_) require(value >= 1e-12F && value <= 1, "a probability is out of range");
    for (Sound sound = 0; sound < size(); ++sound)
        require_range(table_.type_id(sound), 0, static_cast<int>(SoundType::unknown), "a type of sound");
}

} // namespace etymon::reconstruction
