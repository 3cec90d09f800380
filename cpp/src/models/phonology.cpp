// Natural classes, and which changes are parallel.
#include "etymon/models/phonology.hpp"

#include <algorithm>
#include <cmath>

namespace etymon {
namespace {

constexpr std::array<Marks, 4> kSyllableMarks{mark::stressed, mark::closed, mark::pretonic, mark::posttonic};
constexpr int kSyllableNumbers = 1 << kSyllableMarks.size();

std::vector<NaturalClass> syllable_classes() {
    std::vector<NaturalClass> classes;
    for (const auto& [with, without, bits] : kSyllableClasses) {
        NaturalClass& named = classes.emplace_back(std::vector<Sound>{}, bits);
        const int needed = syllable_number(with), barred = syllable_number(without);
        for (int number = 0; number < kSyllableNumbers; ++number)
            if ((number & needed) == needed && (number & barred) == 0) named.sounds.push_back(number);
    }
    return classes;
}

} // namespace

NaturalClasses::NaturalClasses(std::span<const NaturalClass> classes, int sound_count)
    : by_sound_(sound_count - Neighbourhood::kNothing) {
    for (const auto& [sounds, bits] : classes) {
        require(std::isfinite(bits) && bits >= (bits_.empty() ? 0 : bits_.back()),
                "the costs of classes must be finite, not negative and in rising order");
        for (const Sound sound : sounds) require_range(sound, kEdge, sound_count - 1, "a sound of a class");
        for (const Sound sound : sounds_.emplace_back(sounds).members())
            by_sound_[sound - Neighbourhood::kNothing].push_back(size());
        bits_.push_back(bits);
    }
}

int NaturalClasses::cheaper_than(double bits) const {
    return static_cast<int>(std::ranges::lower_bound(bits_, bits) - bits_.begin());
}

int syllable_number(Marks marks) {
    int number = 0;
    for (const Marks own : kSyllableMarks) number = 2 * number + ((marks & own) != 0 ? 1 : 0);
    return number;
}

Phonology::Phonology(SoundTable table, std::span<const NaturalClass> classes, FeatureMatrix broad, Word weak)
    : table_(std::move(table)), classes_(classes, table_.size()), syllables_(syllable_classes(), kSyllableNumbers),
      broad_(std::move(broad)), weak_(weak) {
    require(broad_.sounds() == table_.size(), "every sound needs broad features");
    for (Sound sound = 0; sound < table_.size(); ++sound) {
        by_type_[table_.type_id(sound)].insert(sound);
        if (!table_.is(sound, SoundType::tone) && !table_.is(sound, SoundType::boundary)) segments_.insert(sound);
    }
}

bool Phonology::is_one_change(const Mapping& mapping) const {
    const auto& [source, result] = mapping;
    if (source.size() + result.size() != 3 || source.empty() || result.empty()) return false;
    const SoundType type = table_.type(source[0]);
    if (type != SoundType::consonant && type != SoundType::vowel) return false;
    const auto is_own = [&](Sound sound) { return table_.is(sound, type); };
    const auto is_half = [&](Sound sound) { return is_own(sound) || (type == SoundType::vowel && is_weak(sound)); };
    if (source.size() == 1) return std::ranges::all_of(result, is_half) && std::ranges::any_of(result, is_own);
    if (source[0] == source[1]) return is_own(result[0]);
    if (result[0] == source[0] || result[0] == source[1]) return false;
    if (is_weak(source[0]) && table_.is(source[1], SoundType::vowel)) return table_.is(result[0], SoundType::vowel);
    return is_own(result[0]) && (is_own(source[1]) || table_.is(source[1], SoundType::consonant));
}

std::vector<SeriesKey> Phonology::series_of(const Mapping& mapping) const {
    const auto& [source, result] = mapping;
    std::vector<SeriesKey> keys;
    if (source.empty()) return keys;
    const int type = table_.type_id(source[0]);
    const auto differing = [&](Sound a, Sound b) {
        int count = 0;
        for (int f = 0; f < broad_.features(); ++f) count += broad_.value(a, f) != broad_.value(b, f) ? 1 : 0;
        return count;
    };
    // A consonant that changes one feature is parallel only to those that change the same: t > d is not like dː > d.
    if (source.size() == 1 &&
        (result.size() != 1 || !table_.is(source[0], SoundType::consonant) || differing(source[0], result[0]) != 1)) {
        keys.push_back({0, type, broad_.value(source[0], std::min(1, broad_.features() - 1))});
        keys.back().insert(keys.back().end(), result.begin(), result.end());
    }
    if (result.empty() || (source.size() + result.size() > 2 && !is_one_change(mapping))) return keys;

    // Of two sounds, the last of the other side's type is the one that carries on.
    const Sound to = table_.type_id(result.back()) == type ? result.back() : result[0];
    const Sound from = table_.type_id(source.back()) == table_.type_id(to) ? source.back() : source[0];
    if (table_.type_id(from) != table_.type_id(to)) return keys;
    const bool doubled = source.size() == 2 && source[0] == source[1];
    SeriesKey key{static_cast<int>(2 * source.size() + result.size()), type, table_.type_id(source.back()),
                  doubled || to != result.back(), result.size() == 2 && is_weak(result[0])};
    const std::size_t shape = key.size();
    for (int f = 0; f < broad_.features(); ++f)
        if (broad_.value(to, f) != broad_.value(from, f)) key.insert(key.end(), {f, broad_.value(to, f)});
    // A vowel that breaks takes its glide from itself, whatever becomes of its nucleus; and tones shift as a system.
    if (table_.is(from, SoundType::tone) || (result.size() == 2 && table_.is(from, SoundType::vowel)))
        key.resize(shape);
    else if (key.size() == shape && source.size() + result.size() == 2)
        return keys;
    keys.insert(keys.begin(), key);
    return keys;
}

} // namespace etymon
