// How readily each sound turns into each other one, before any word is seen.
#pragma once

#include <vector>

#include "etymon/core/sounds.hpp"

namespace etymon::reconstruction {

// Throws std::invalid_argument unless the parts fit the table.
class ChangePrior {
public:
    // `changes` is square, the gap first: the probability of each outcome if the row's sound changes at all.
    // `plain` gives each sound without its marks.
    ChangePrior(SoundTable table, std::vector<float> changes, std::span<const int> plain);

    const SoundTable& table() const { return table_; }
    int size() const { return table_.size(); }
    float change(Sound from, Sound to) const { return changes_[(from + 1) * (size() + 1) + to + 1]; }
    Sound plain(Sound sound) const { return plain_[sound]; }

private:
    SoundTable table_;
    std::vector<float> changes_;
    std::vector<Sound> plain_;
};

} // namespace etymon::reconstruction
