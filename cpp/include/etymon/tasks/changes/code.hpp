// The description length of a history: the bits of each change, and of what the changes get wrong in each word.
#pragma once

#include "etymon/core/lattice.hpp"
#include "etymon/models/prior.hpp"
#include "etymon/models/sound_law.hpp"

namespace etymon::changes {

// Immutable, so threads may share it, and one serves all the branches of a tree.
class ChangeCode {
public:
    static constexpr double kJoiningBits = 4;   // for each mapping of a law after the first
    static constexpr double kMendingBits = 2.2; // more than two wrong sounds can differ by: a fault less

    // Throws std::invalid_argument unless all three are of the same sounds.
    ChangeCode(Phonology phonology, Syllabifier syllabifier, const SoundPrior& prior);

    const Phonology& phonology() const { return phonology_; }
    const SoundTable& table() const { return phonology_.table(); }
    const Syllabifier& syllabifier() const { return syllabifier_; }

    // Of the sounds from `start` to `stop`. It points into the word.
    Neighbourhood around(const MarkedWord& word, int start, int stop) const;

    // 0 for equal sounds, and about 1 for the least alike.
    float distance(Sound a, Sound b) const { return distances_[static_cast<std::size_t>(a) * table().size() + b]; }
    // The cost of correcting a derived word to the attested one, sound by sound: 0 if they are equal.
    double fault_bits(Word derived, Word attested, Lattice& lattice) const;
    // The corrections themselves.
    void align(Word derived, Word attested, Lattice& lattice, Path& path) const;
    // Of one of them. Either sound may be kGap.
    double fault_bits(Sound derived, Sound attested) const;

    // A law without conditions that makes this one mapping. A natural one costs less.
    double naming_bits(const Mapping& mapping) const;
    // Infinite unless its mappings are all of one series, or take a natural class to one result.
    double law_bits(const SoundLaw& law) const;
    // The class that is exactly the sources of a law with one result, or -1.
    int source_class(const SoundLaw& law) const;
    // No vowel is lost everywhere.
    bool needs_condition(const Mapping& mapping) const {
        return mapping.result.empty() && table().is(mapping.source[0], SoundType::vowel);
    }
    // They depend on the kind of sound that changes.
    const ConditionCosts& condition_costs(const Mapping& mapping) const;

    // Whether a law adds, drops or replaces an affix: it works at an end of the word, and is no plausible sound change.
    bool is_morphology(const SoundLaw& law) const;
    // The condition that a sound is first (Position::before) or last (Position::after) in its word.
    Condition at_edge(Position side) const { return {side, {edge_class_}}; }

private:
    bool is_plausible(const Mapping& mapping, const Conditions& conditions, bool initial) const;

    Phonology phonology_;
    Syllabifier syllabifier_;
    std::vector<float> distances_;
    int edge_class_ = -1;
};

} // namespace etymon::changes
