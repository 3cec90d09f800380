// Whether each language has a sound in the columns where only some have.
//
// After a regular loss it is always the same languages that keep the sound. An affix may turn up in any.
#pragma once

#include "etymon/tasks/reconstruct/attestation.hpp"

namespace etymon::reconstruction {

class Habits {
public:
    static constexpr auto kNames = std::to_array<const char*>(
        {"holders hold", "holders hold most", "lackers hold", "lackers hold most", "contrast", "by habit"});

    Habits(const Tree& tree, const SoundTable& table);

    // A negative weight takes the lineage out again.
    void count(const Attestation& attested, float weight);
    void describe(const Attestation& attested, int column, std::vector<float>& features) const;

private:
    struct Holding {
        float held = 0, all = 0;
    };

    // Where the counts of the nodes begin: for a column's type and zone, and for its class and zone.
    std::array<std::size_t, 2> starts(ColumnKind kind) const;

    std::size_t nodes_;
    std::vector<Holding> counts_;
};

} // namespace etymon::reconstruction
