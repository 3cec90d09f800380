// The one vocabulary of contexts: where a model may look from a sound, and what it may ask of the sound there.
#pragma once

#include <array>

#include "etymon/core/counts.hpp"
#include "etymon/core/sounds.hpp"

namespace etymon {

enum class Position : std::uint8_t {
    // As the word is written, where tones and boundaries take a place like any sound:
    here,
    previous,
    next,
    // Further off:
    like_before,   // the last sound of the same type; for a tone, the first sound of its syllable
    nucleus_after, // the next tone, or else the next vowel
    // As a sound law sees the word, where tones take no place. A Neighbourhood answers for these:
    before,
    after,
    second_before,
    second_after,
    vowel_before, // the nearest one, across any consonants
    vowel_after,
    second_vowel_before,
    second_vowel_after,
    consonant_before,
    consonant_after,
    tone,     // of the syllable
    onset,    // for a tone: the first sound of its syllable
    syllable, // for a vowel: no sound, but a number for the stress and shape of its syllable
    anywhere_before,
    anywhere_after
};

enum class Detail : std::uint8_t { nothing, sound, sound_class, type, is_edge };

// Such as "the class of the next sound".
struct Question {
    Position position = Position::here;
    Detail detail = Detail::nothing;
};

// A kind of context: the answers to its questions make one.
using Pattern = std::array<Question, 3>;

// The place of word[i]; i may be the word's length, for its end.
class Surroundings {
public:
    // Without `far`, only the next and the previous sound may be asked for. If `reversed`, the word is stored
    // backwards: `previous` and `next` follow the storage, and the others the spoken word.
    Surroundings(Word word, int i, const SoundTable& table, bool far = false, bool reversed = false) {
        see(Position::here, sound_at(word, i), table);
        see(Position::previous, sound_at(word, i - 1), table);
        see(Position::next, sound_at(word, i + 1), table);
        if (far) look_far(word, i, reversed ? -1 : 1, table);
    }

    Sound sound() const { return answer({Position::here, Detail::sound}); }
    int answer(Question question) const {
        return answers_[static_cast<int>(question.position)][static_cast<int>(question.detail)];
    }
    // `kind` tells the contexts of different patterns apart in one table, and `source` those of different languages.
    Context context(int kind, const Pattern& pattern, int source = 0) const {
        return etymon::context(kind, answer(pattern[0]), answer(pattern[1]), answer(pattern[2]), source);
    }

private:
    void see(Position position, Sound sound, const SoundTable& table) {
        answers_[static_cast<int>(position)] = {0, sound, table.sound_class(sound), table.type_id(sound),
                                                sound == kEdge};
    }
    void look_far(Word word, int i, int onward, const SoundTable& table);

    std::array<std::array<int, 5>, 5> answers_{}; // by position and detail
};

// What stands around a stretch of a word, or around a place between two sounds. It points into the word.
class Neighbourhood {
public:
    static constexpr Sound kNothing = -2; // at a position that the word does not have, such as the second past its edge
    static constexpr int kFirst = static_cast<int>(Position::before);
    static constexpr int kPositions = static_cast<int>(Position::anywhere_after) + 1 - kFirst;

    Neighbourhood(Word word, int start, int stop, const SoundTable& table, int syllable = kNothing);

    // The positions from `before` on, counted from 0.
    static constexpr int index(Position position) { return static_cast<int>(position) - kFirst; }
    static constexpr Position position(int index) { return static_cast<Position>(index + kFirst); }
    static constexpr bool is_anywhere(Position position) { return position >= Position::anywhere_before; }

    // For a position that is not `anywhere`.
    Sound at(Position position) const { return sounds_[index(position)]; }
    // For one that is: the rest of the word on that side.
    Word side(Position position) const { return position == Position::anywhere_before ? left_ : right_; }

private:
    int look(Word word, int from, int step, const SoundTable& table);

    std::array<std::int16_t, kPositions - 2> sounds_{};
    Word left_, right_;
};

} // namespace etymon
