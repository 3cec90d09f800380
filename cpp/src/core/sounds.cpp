#include "etymon/core/sounds.hpp"

#include <algorithm>

namespace etymon {

SoundTable::SoundTable(FeatureMatrix features, std::span<const int> classes, std::span<const int> bases,
                       Sound word_break)
    : features_(std::move(features)), word_break_(word_break) {
    const int sounds = features_.sounds();
    require(std::ssize(classes) == sounds && std::ssize(bases) == sounds, "each sound needs a class and a base");
    require_range(word_break, kGap, sounds - 1, "the word break");
    for (Sound s = 0; s < sounds; ++s) {
        rows_.push_back(
            {require_range(features_.value(s, 0), 0, static_cast<int>(SoundType::unknown), "a sound's type"),
             require_range(classes[s], 0, kMaxSoundClasses - 1, "a sound's class"),
             require_range(bases[s], 0, kMaxSounds - 1, "a sound's base")});
        class_count_ = std::max(class_count_, classes[s] + 1);
    }
}

void SoundTable::check(const Corpus& corpus) const {
    require(corpus.sound_count() <= size(), "the table of sounds must cover every sound of the corpus");
}

} // namespace etymon
