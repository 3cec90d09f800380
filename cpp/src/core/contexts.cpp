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

} // namespace

void Surroundings::look_far(Word word, int i, int onward, const SoundTable& table) {
    see(Position::like_before, like_before(word, i, onward, table), table);
    see(Position::nucleus_after, nucleus_after(word, i, onward, table), table);
}

} // namespace etymon
