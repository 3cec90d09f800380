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
    like_before,  // the last sound of the same type; for a tone, the first sound of its syllable
    nucleus_after // the next tone, or else the next vowel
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
    // A gap, or any sound, between two others.
    Surroundings(Sound previous, Sound here, Sound next, const SoundTable& table) {
        see(Position::here, here, table);
        see(Position::previous, previous, table);
        see(Position::next, next, table);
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

} // namespace etymon
