// How the words of a source language turn into those of a target language, sound by sound.
//
// Before each source sound, and before the end, the transducer may insert target sounds; then it replaces or deletes
// the source sound. Every probability depends on the neighbours in the source word, and gaps may run on.
#pragma once

#include <array>
#include <vector>

#include "etymon/tasks/predict/evidence.hpp"

namespace etymon::prediction {

// The target language, as one query sees it.
struct Setting {
    const Phonetics& phonetics;
    const ContextCounts& pooled; // the letters that stand against a sound of any other language
    Alphabet alphabet;           // the language's own letters, then the other sounds of the query
    int own_letters;
    std::vector<float> frequencies;
};

inline constexpr Context pooled_context(Sound sound) { return context(0, sound); }

// What one source sound, or the end of the word, does.
struct Position {
    // Its replacement by all of its neighbours, by none, by the left one, by the right one, and by two distant ones.
    enum View : std::int8_t { kFull, kPlain, kLeft, kRight, kFarLeft, kFarRight, kViews };
    std::array<std::vector<float>, kViews> replacement;
    std::vector<float> insertion;
    float insert = 0, insert_again = 0, drop = 0, drop_again = 0;
};

// Where the transducer stands after some target sounds: the probability that the next one replaces source sound i, or
// is inserted before it. Together they sum to 1.
struct Cursor {
    std::vector<float> replacing, inserting;
    int next = 0; // the likeliest number of source sounds used up
    float certainty = 1;
};

// The transducer of one source word.
class Reading {
public:
    explicit Reading(std::vector<Position> positions) : positions_(std::move(positions)) {}

    Cursor start() const;
    Cursor after(const Cursor& cursor, int letter) const;
    float probability(const Cursor& cursor, int letter, Position::View view = Position::kFull) const;
    // The position whose sound the letter most likely replaces.
    int likeliest_source(const Cursor& cursor, int letter) const;
    void expect(const Cursor& cursor, std::span<float> probabilities) const;

private:
    Cursor settled(Cursor arrivals) const;

    std::vector<Position> positions_;
};

class Transducer {
public:
    Transducer(const AlignedSets& sets, std::span<const AlignedPair> pairs, const Alphabet& alphabet,
               const Phonetics& phonetics);

    Reading read(Word source, const Setting& setting) const;
    // Refines the probabilities of the next letter by what followed the same last target sound in the same place.
    void recall(Word source, int next, Sound last, std::span<float> probabilities) const;

    // How many columns hold both sounds, and how many hold the source sound. Either sound may be kGap.
    int columns(Sound source, Sound target) const;
    int columns(Sound source) const;
    // P(source sound | target sound).
    float backward(Sound source, Sound target, const Phonetics& phonetics) const;
    // How much the neighbours of a source sound tell about its replacement.
    float conditioning() const { return conditioning_.mean(); }
    void align(Word source, Word target, const Phonetics& phonetics, Lattice& lattice, Path& path) const;

private:
    void learn(Word source, Word target, const Path& path, const Alphabet& alphabet, const Phonetics& phonetics);
    std::vector<float> plain(Sound sound, const Setting& setting) const;

    int onward_; // the step towards the end of the spoken word: -1 if words are mirrored
    ContextCounts counts_;
    Gain conditioning_;
    float unchanged_ = 0; // the share of different correspondences that keep the sound
};

} // namespace etymon::prediction
