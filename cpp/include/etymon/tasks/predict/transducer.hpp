// The reflex model of one source language as prediction uses it: with many contexts, and read letter by letter.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/aligned_sets.hpp"
#include "etymon/models/prior.hpp"
#include "etymon/models/reflexes.hpp"

namespace etymon::predict {

inline constexpr Smoothing kDiscounted{1, 0.6F};

// The target language, as one query sees it.
struct Setting {
    const SoundPrior& prior;
    const ReflexModel& pooled; // the letters that stand against a sound of any other language
    int own_letters;
    std::vector<float> frequencies;
    ReflexPrior reflexes; // its inventory has the language's own letters, then the other sounds of the query
};

// Where the transducer stands after some target sounds. It points into the memory that it was given.
struct Cursor {
    // The probability that the next letter replaces a source sound, or is inserted before it. All of them sum to 1.
    struct Chances {
        float replacing, inserting;
    };
    // An entry for each place in the source word. Those outside [first, last) are too unlikely to matter, and not set.
    ByMove* row = nullptr; // of the lattice
    Chances* chances = nullptr;
    int first = 0, last = 0;
    int next = 0; // the likeliest number of source sounds used up
    float certainty = 1;
};

// The transducer given one source word: a weighted automaton over the target's letters.
class Automaton {
public:
    // What a source sound, or the end of the word, gives: its replacement by all of its neighbours, by none, by the
    // left one, by the right one, and by two distant ones; and the letter that is inserted before it.
    enum View : std::int8_t { kFull, kPlain, kLeft, kRight, kFarLeft, kFarRight, kInserted, kViews };
    // Of one letter: its probability by each view of replacement, and the place whose sound it most likely replaces.
    struct Outlook {
        std::array<float, kInserted> probabilities;
        int source;
    };

    int places() const { return static_cast<int>(transitions_.size()); }
    // These fill in a cursor that has room for `places`.
    void start(Cursor& cursor) const;
    void advance(const Cursor& from, int letter, Cursor& cursor) const;
    float probability(const Cursor& cursor, int letter) const;
    Outlook outlook(const Cursor& cursor, int letter) const;
    // Of every letter, and 0 up to the end of the last vector lanes.
    void expect(const Cursor& cursor, float* probabilities) const;

private:
    friend class Transducer;
    Automaton(int places, int letters);
    std::span<float> view(int place, View view) { return {&outputs_[(place * kViews + view) * stride_], letters_}; }
    const float* view(int place, View view) const { return &outputs_[(place * kViews + view) * stride_]; }
    auto steps(int letter, int first) const;
    void settle(Cursor& cursor) const;

    std::size_t letters_, stride_;
    std::vector<Transitions> transitions_;
    std::vector<float> outputs_;
};

class Transducer {
public:
    Transducer(const Corpus& corpus, std::span<const AlignedPair> pairs, bool reversed, const Inventory& target,
               const SoundTable& table);

    Automaton given(Word source, const Setting& setting) const;
    // Refines the probabilities of the next letter by what followed the same last target sound in the same place.
    void recall(Word source, int next, Sound last, std::span<float> probabilities) const;

    // The letters that stood against a source sound, or against a gap.
    Counts::Row columns(Sound source) const { return reflexes_.columns(source); }
    // P(source sound | target sound).
    float backward(Sound source, Sound target, const SoundPrior& prior) const;
    void align(Word source, Word target, const SoundPrior& prior, Lattice& lattice, Path& path) const;

    int pairs() const { return pairs_; }
    // How well the source predicts the target: nats a column, with each column left out of the counts in turn.
    float cost() const { return cost_; }
    // How much the neighbours of a source sound tell about its replacement.
    float conditioning() const { return conditioning_.mean(); }

private:
    void learn(Word source, Word target, const Path& path, const Inventory& inventory, const SoundTable& table);
    void plain(Sound sound, const Setting& setting, std::span<float> letters, std::span<float> pooled) const;

    ReflexModel reflexes_, sources_; // the second has columns only, with each source sound + 1 as the letter
    Counts recalled_;
    Gain conditioning_;
    int pairs_;
    float columns_ = 0, cost_ = 0;
    float unchanged_ = 0; // the share of different correspondences that keep the sound
};

} // namespace etymon::predict
