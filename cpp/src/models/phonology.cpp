// Natural classes, and which changes are parallel.
#include "etymon/models/phonology.hpp"

#include <algorithm>
#include <cmath>

namespace etymon {
namespace {

constexpr std::array<Marks, 4> kSyllableMarks{mark::stressed, mark::closed, mark::pretonic, mark::posttonic};
constexpr int kPastNext = 6, kPastPrevious = 7; // the shapes of a metathesis; all others are less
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

int ClassIndex::cheaper_than(double bits) const {
    return static_cast<int>(std::ranges::lower_bound(bits_, bits) - bits_.begin());
}

void ClassIndex::close(Sound sound) {
    if (std::ssize(places_) == firsts_.back()) return;
    ranks_[sound - Neighbourhood::kNothing] = rank_count();
    ranked_.push_back(sound);
    firsts_.push_back(static_cast<int>(places_.size()));
}

ClassIndex ClassIndex::among(const SoundSet& sounds) const {
    // Each sound parts every group of classes into those with it and those without. Group 0 has none of the sounds.
    std::vector<int> groups(size()), successors{0};
    const std::vector<Sound> members = sounds.members();
    for (const Sound sound : members) {
        const int known = static_cast<int>(successors.size());
        for (const int place : of(sound)) {
            if (successors[groups[place]] < known) {
                successors[groups[place]] = static_cast<int>(successors.size());
                successors.push_back(0);
            }
            groups[place] = successors[groups[place]];
        }
    }
    ClassIndex found;
    std::vector<bool> taken(successors.size());
    std::vector<int> kept(size(), -1);
    for (int place = 0; place < size(); ++place) {
        if (groups[place] == 0 || taken[groups[place]]) continue;
        taken[groups[place]] = true;
        kept[place] = found.size();
        found.numbers_.push_back(numbers_[place]), found.bits_.push_back(bits_[place]);
    }
    found.ranks_.resize(ranks_.size());
    for (const Sound sound : members) {
        for (const int place : of(sound))
            if (kept[place] >= 0) found.places_.push_back(kept[place]);
        found.close(sound);
    }
    return found;
}

NaturalClasses::NaturalClasses(std::span<const NaturalClass> classes, int sound_count)
    : blocks_((sound_count - Neighbourhood::kNothing + 63) / 64), members_(blocks_ * classes.size()) {
    std::vector<std::vector<int>> by_sound(sound_count - Neighbourhood::kNothing);
    for (const auto& [sounds, bits] : classes) {
        require(std::isfinite(bits) && bits >= (bits_.empty() ? 0 : bits_.back()),
                "the costs of classes must be finite, not negative and in rising order");
        for (const Sound sound : sounds) require_range(sound, kEdge, sound_count - 1, "a sound of a class");
        for (const Sound sound : sounds_.emplace_back(sounds).members()) {
            const int bit = sound - Neighbourhood::kNothing;
            by_sound[bit].push_back(size());
            members_[size() * blocks_ + bit / 64] |= std::uint64_t{1} << bit % 64;
        }
        numbers_.push_back(size());
        bits_.push_back(bits);
    }
    ranks_.resize(by_sound.size());
    for (Sound sound = kEdge; sound < sound_count; ++sound) {
        const auto& own = by_sound[sound - Neighbourhood::kNothing];
        places_.insert(places_.end(), own.begin(), own.end());
        close(sound);
    }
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
    if (source.size() == 2 && result == std::vector{source[1], source[0]}) // one sound moves past others of a type
        return {{kPastNext, source[0], table_.type_id(source[1])}, {kPastPrevious, source[1], type}};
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
