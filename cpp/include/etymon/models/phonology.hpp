// What sound laws are made of: natural classes, and changes of single sounds that may be parallel to each other.
#pragma once

#include <compare>

#include "etymon/core/contexts.hpp"
#include "etymon/models/rule.hpp"

namespace etymon {

// Sounds that a condition may name together, and the cost of naming them. kEdge may be among them.
struct NaturalClass {
    std::vector<Sound> sounds;
    double bits;
};

// Classes by their numbers, the cheapest first.
class NaturalClasses {
public:
    // Throws std::invalid_argument for a sound out of range, and unless the costs are finite and never fall.
    NaturalClasses(std::span<const NaturalClass> classes, int sound_count);

    int size() const { return static_cast<int>(bits_.size()); }
    double bits(int number) const { return bits_[number]; }
    const SoundSet& sounds(int number) const { return sounds_[number]; }
    // The classes of a sound, in order. It may be kEdge, or Neighbourhood::kNothing, which has none.
    std::span<const int> of(Sound sound) const { return by_sound_[sound - Neighbourhood::kNothing]; }
    bool contains(int number, Sound sound) const { return sound >= kEdge && sounds_[number].contains(sound); }
    // How many cost less than this.
    int cheaper_than(double bits) const;

private:
    std::vector<double> bits_;
    std::vector<SoundSet> sounds_;
    std::vector<std::vector<int>> by_sound_;
};

// The classes at Position::syllable: a syllable is of one if it has all the marks `with` and none of `without`.
struct SyllableClass {
    Marks with, without;
    double bits;
};
inline constexpr std::array<SyllableClass, 8> kSyllableClasses{{{mark::stressed, 0, 1.5},
                                                                {0, mark::stressed, 2},
                                                                {0, mark::closed, 4},
                                                                {mark::closed, 0, 4},
                                                                {mark::pretonic, 0, 4},
                                                                {mark::posttonic, 0, 4},
                                                                {mark::stressed, mark::closed, 4},
                                                                {mark::stressed | mark::closed, 0, 5}}};
// What a Neighbourhood holds at Position::syllable for a vowel with these marks.
int syllable_number(Marks marks);

// These sounds become those. An insertion has no source, and a loss no result.
struct Mapping {
    std::vector<Sound> source, result;
    auto operator<=>(const Mapping&) const = default;
};

// Mappings with one key are parallel, as p > b and t > d, or mp > b and nt > d, and one law may make them all.
using SeriesKey = std::vector<int>;

// Immutable, so threads may share it.
class Phonology {
public:
    // `broad` has the features by which changes are parallel, with near values made one: first type and manner. `weak`
    // are the consonants that come and go beside vowels: glides and glottals. Throws std::invalid_argument unless all
    // fit the table.
    Phonology(SoundTable table, std::span<const NaturalClass> classes, FeatureMatrix broad, Word weak);

    const SoundTable& table() const { return table_; }
    const NaturalClasses& classes(Position position = Position::before) const {
        return position == Position::syllable ? syllables_ : classes_;
    }
    bool is_weak(Sound sound) const { return weak_.contains(sound); }
    // The sounds of one type.
    const SoundSet& all(SoundType type) const { return by_type_[static_cast<int>(type)]; }
    // All but tones and boundaries.
    const SoundSet& segments() const { return segments_; }

    // Whether a mapping of two sounds to one, or of one to two, is one change: two sounds that fuse to a third, a
    // double sound made single, or a sound that splits. Anything else is a change of one sound next to another.
    bool is_one_change(const Mapping& mapping) const;
    // The key of the mappings that have the same shape and set the same features to the same values, if it sets any;
    // and for a single sound, that of the sounds of its type and manner with the same result.
    std::vector<SeriesKey> series_of(const Mapping& mapping) const;

private:
    SoundTable table_;
    NaturalClasses classes_, syllables_;
    FeatureMatrix broad_;
    SoundSet weak_, segments_;
    std::array<SoundSet, 5> by_type_;
};

} // namespace etymon
