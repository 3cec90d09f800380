#include "etymon/core/contexts.hpp"

namespace etymon {
namespace {

Sound like_before(Word word, int i, int onward, const SoundTable& table) {
    const Sound own = sound_at(word, i);
    const bool is_tone = table.is(own, SoundType::tone);
    Sound onset = kEdge;
    for (i -= onward; sound_at(word, i) != kEdge; i -= onward) {
        if (is_tone && (table.is(word[i], SoundType::tone) || table.is(word[i], SoundType::boundary))) break;
        if (table.type_id(word[i]) == table.type_id(own)) return word[i];
        if (is_tone) onset = word[i];
    }
    return onset;
}

Sound nucleus_after(Word word, int i, int onward, const SoundTable& table) {
    for (const SoundType type : {SoundType::tone, SoundType::vowel})
        for (int k = i + onward; sound_at(word, k) != kEdge; k += onward)
            if (table.is(word[k], type)) return word[k];
    return kEdge;
}

// The last sound from `from` on before a boundary or a tone; or, with `tone`, the tone that ends that stretch.
Sound syllable_end(Word word, int from, int step, const SoundTable& table, bool tone) {
    Sound last = Neighbourhood::kNothing;
    for (int k = from; sound_at(word, k) != kEdge && !table.is(word[k], SoundType::boundary); k += step) {
        if (table.is(word[k], SoundType::tone)) return tone ? word[k] : last;
        last = word[k];
    }
    return tone ? Neighbourhood::kNothing : last;
}

} // namespace

void Surroundings::look_far(Word word, int i, int onward, const SoundTable& table) {
    see(Position::like_before, like_before(word, i, onward, table), table);
    see(Position::nucleus_after, nucleus_after(word, i, onward, table), table);
}

Neighbourhood::Neighbourhood(Word word, int start, int stop, const SoundTable& table, int syllable) {
    sounds_.fill(kNothing);
    const int first = look(word, start - 1, -1, table) + 1, end = look(word, stop, 1, table);
    left_ = word.subspan(first, start - first);
    right_ = word.subspan(stop, end - stop);
    const bool is_tone = start < stop && table.is(word[start], SoundType::tone);
    const Sound far = syllable_end(word, is_tone ? start - 1 : stop, is_tone ? -1 : 1, table, !is_tone);
    sounds_[index(is_tone ? Position::onset : Position::tone)] = static_cast<std::int16_t>(far);
    sounds_[index(Position::syllable)] = static_cast<std::int16_t>(syllable);
}

// Fills in one side, and returns the place of the word's edge there. Each position `after` follows its `before`.
int Neighbourhood::look(Word word, int from, int step, const SoundTable& table) {
    const auto see = [&](Position position, Sound sound) {
        std::int16_t& seen = sounds_[index(position) + (step > 0 ? 1 : 0)];
        if (seen != kNothing) return false;
        seen = static_cast<std::int16_t>(sound);
        return true;
    };
    for (int k = from;; k += step) {
        const Sound sound = table.is_word_break(sound_at(word, k)) ? kEdge : sound_at(word, k);
        if (table.is(sound, SoundType::tone)) continue;
        if (!see(Position::before, sound)) see(Position::second_before, sound);
        if ((sound == kEdge || table.is(sound, SoundType::vowel)) && !see(Position::vowel_before, sound))
            see(Position::second_vowel_before, sound);
        if (table.is(sound, SoundType::consonant)) see(Position::consonant_before, sound);
        if (sound == kEdge) return k;
    }
}

} // namespace etymon
