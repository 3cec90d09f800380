// One line of a list of changes, and a word on its way through such lines.
#pragma once

#include "etymon/tasks/changes/code.hpp"
#include "etymon/tasks/derive/cascade.hpp"

namespace etymon::changes {

// Bit s mod 64 for each sound s: a quick test for sounds that a word lacks.
using Signature = std::uint64_t;
inline Signature signature(Sound sound) { return Signature{1} << (sound & 63); }
// Every word has the bit of its edge, for the insertions, which need no sound.
inline Signature signature(Word word) {
    Signature sounds = signature(kEdge);
    for (const Sound sound : word) sounds |= signature(sound);
    return sounds;
}

// The user's own have no law, and stay as they are.
struct Change {
    Change(const ChangeCode& code, SoundLaw found);
    explicit Change(derive::Step given);

    bool is_given() const { return law.mappings.empty(); }

    SoundLaw law;
    derive::Step step;
    double bits = 0;
    SoundSet sources;            // the sounds that it may alter
    Signature triggers = 0;      // a word needs one of them to change
    std::vector<Sound> firsts;   // of each mapping's source
    bool reads_syllables = true; // whether it asks for any mark but the stress
};

// Does what `apply_rule` does, but faster for the laws of the search. A word is copied only once a change alters it,
// and its syllables are marked anew only when they are asked for.
class Deriver {
public:
    explicit Deriver(const ChangeCode& code) : code_(&code) {}

    // The form must stay as it is while the deriver is used.
    void start(const MarkedWord& form, Signature sounds) { now_ = &form, sounds_ = sounds, marked_ = true; }
    // Whether the change alters the word.
    bool pass(const Change& change) { return (change.triggers & sounds_) != 0 && apply(change); }
    // Makes a mapping at one place. A stress goes to the first nucleus of the result.
    void replace(int start, const Mapping& mapping);

    Word word() const { return now_->sounds; }
    Signature sounds() const { return sounds_; }
    const MarkedWord& form();
    // In its sounds and its stress, from which all else follows.
    bool is_like(const MarkedWord& other) const;

private:
    bool apply(const Change& change);
    bool apply_step(const derive::Step& step);
    bool is_site(const Change& change, int start, int stop);
    MarkedWord& own();

    const ChangeCode* code_;
    const MarkedWord* now_ = nullptr;
    Signature sounds_ = 0;
    bool marked_ = true;
    MarkedWord own_, next_;
};

} // namespace etymon::changes
