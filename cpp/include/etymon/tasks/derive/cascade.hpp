// An ordered list of sound changes: words taken through it, and the step at fault where one comes out wrong.
#pragma once

#include <optional>

#include "etymon/core/sounds.hpp"
#include "etymon/models/rule.hpp"

namespace etymon::derive {

// One line of a list: rules that act as one, or a new pattern of stress.
struct Step {
    std::vector<Rule> rules{};
    Direction direction = Direction::at_once;
    std::optional<Stress> stress{};
};

// Words that wait to be derived. A word passes the steps from its `first` on; one that enters late takes the stress of
// the last pattern before it, if there is one.
struct Entrants {
    Words words;
    std::vector<Marks> stress; // of each sound, end to end
    std::vector<int> first;
};

struct Derived {
    Words words;
    std::vector<Marks> stress;
    std::vector<int> changed; // how many words each step changed
    // The word and step at which the work stopped, because the word would pass kMaxWordLength.
    std::optional<std::pair<int, int>> too_long;
};

// A word as a step left it.
struct Stage {
    int step;
    MarkedWord word;
};

// A place where a derived word differs from the attested one. Sounds of one type that merge or split are one place,
// as uo for oː. Any of the three sequences may be empty.
struct Fault {
    static constexpr int kNoStep = -1;

    int word;
    std::vector<Sound> ancestor{}, derived{}, attested{};
    int step = kNoStep; // the one that took a sound away from the attested one, or else the last that touched it
};

// Immutable, so threads may share it. Every method throws std::invalid_argument for input out of range.
class Cascade {
public:
    Cascade(Syllabifier syllabifier, std::vector<Step> steps);

    int size() const { return static_cast<int>(steps_.size()); }

    Derived derive(const Entrants& entrants) const;
    // For each word: itself as it enters, with the step -1, and then after each step that changes it.
    std::vector<std::vector<Stage>> trace(const Entrants& entrants) const;
    // `attested` has a word for each entrant, without breaks. `features` has the rows of all sounds on both sides.
    std::vector<Fault> faults(const Entrants& entrants, const Words& attested, const FeatureMatrix& features) const;

private:
    void check(const Entrants& entrants) const;
    void enter(const Entrants& entrants, int w, MarkedWord& word) const;
    Applied take(int step, const MarkedWord& word, MarkedWord& result) const;

    Syllabifier syllabifier_;
    std::vector<Step> steps_;
    std::vector<std::optional<SoundSet>> triggers_; // a word needs one of these for the step to change it
    std::vector<std::optional<Stress>> entry_stress_;
};

} // namespace etymon::derive
