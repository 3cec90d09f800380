// A word with its syllables and stress, as a sound change sees it.
#pragma once

#include <vector>

#include "etymon/core/corpus.hpp"

namespace etymon {

// What is true of a sound by its place in the word, as bits.
using Marks = std::uint16_t;
namespace mark {
// On a nucleus only. These are carried from rule to rule; the others follow from the word as it stands.
inline constexpr Marks stressed = 1, half_stressed = 2, stress = stressed | half_stressed;
// On every sound of a syllable: it has a coda; a coda or a long nucleus; it is first or last in its word; it comes
// before or after the stressed one.
inline constexpr Marks closed = 4, heavy = 8, initial = 16, final = 32, pretonic = 64, posttonic = 128;
// On a consonant before or after its nucleus, and on the first sound of a syllable.
inline constexpr Marks onset = 256, coda = 512, starts_syllable = 1024;
} // namespace mark

// Where the stress falls. `latin` is the penult if it is heavy, and otherwise the antepenult.
enum class Stress : std::uint8_t { none, first, second, last, penultimate, antepenultimate, latin };

// The part that a sound plays in a syllable. An obstruent (here not a sibilant) and a liquid start one together.
enum class Slot : std::uint8_t {
    consonant,
    obstruent,
    liquid,
    geminate,
    short_nucleus,
    long_nucleus,
    tone,
    morpheme_break,
    word_break
};

// The three vectors have one entry a sound.
struct MarkedWord {
    static constexpr int kInserted = -1;

    std::vector<Sound> sounds;
    std::vector<Marks> marks;
    // The place of each sound's forerunner in the word that Syllabifier::marked was given, or kInserted.
    std::vector<int> origins;

    int size() const { return static_cast<int>(sounds.size()); }
    void clear() { sounds.clear(), marks.clear(), origins.clear(); }
    void push_back(Sound sound, Marks own, int origin) {
        sounds.push_back(sound), marks.push_back(own), origins.push_back(origin);
    }
};

// Each nucleus makes a syllable. Of the consonants between two, the last starts the next syllable, or the last two if
// they are an obstruent and a liquid. A geminate also closes the syllable before it.
class Syllabifier {
public:
    // One slot for each sound id.
    explicit Syllabifier(std::vector<Slot> slots);

    int sound_count() const { return static_cast<int>(slots_.size()); }
    Slot slot(Sound sound) const { return slots_[sound]; }
    bool is_nucleus(Sound sound) const {
        return slots_[sound] == Slot::short_nucleus || slots_[sound] == Slot::long_nucleus;
    }
    // Rules look past tones and morpheme breaks unless they name them.
    bool is_transparent(Sound sound) const {
        return slots_[sound] == Slot::tone || slots_[sound] == Slot::morpheme_break;
    }

    // `written` is empty, or has the stress marks of each sound. The word has at most kMaxWordLength sounds.
    MarkedWord marked(Word word, std::span<const Marks> written = {}) const;
    // Replaces the word's stress, in each word of a phrase.
    void stress(MarkedWord& word, Stress pattern) const;
    // Brings all marks but the stress up to date.
    void syllabify(MarkedWord& word) const;

private:
    int word_end(const MarkedWord& word, int start) const;
    int onset_start(const MarkedWord& word, int previous, int nucleus) const;
    void syllabify(MarkedWord& word, int start, int stop) const;

    std::vector<Slot> slots_;
};

} // namespace etymon
