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

// Some classes, the cheapest first, listed by the sounds that they have.
class ClassIndex {
public:
    int size() const { return static_cast<int>(bits_.size()); }
    // Of the class at a place of the index.
    int number(int place) const { return numbers_[place]; }
    double bits(int place) const { return bits_[place]; }
    // The sounds that have a class are counted from 1, and all others have rank 0. A sound may be kEdge or
    // Neighbourhood::kNothing.
    int rank(Sound sound) const { return ranks_[sound - Neighbourhood::kNothing]; }
    Sound sound(int rank) const { return ranked_[rank]; }
    int rank_count() const { return static_cast<int>(firsts_.size()) - 1; }
    // The places of a sound's classes, in order.
    std::span<const int> of_rank(int rank) const {
        return {places_.data() + firsts_[rank], places_.data() + firsts_[rank + 1]};
    }
    std::span<const int> of(Sound sound) const { return of_rank(rank(sound)); }
    // How many cost less than this.
    int cheaper_than(double bits) const;
    // For words of these sounds alone. Classes that have the same of them are one, and the cheapest stands for it.
    ClassIndex among(const SoundSet& sounds) const;

protected:
    // Ends the list of a sound's classes, which are the last of `places_`.
    void close(Sound sound);

    std::vector<int> numbers_, ranks_, places_, firsts_{0, 0};
    std::vector<Sound> ranked_{Neighbourhood::kNothing};
    std::vector<double> bits_;
};

// All the classes. The place of each is its number.
class NaturalClasses : public ClassIndex {
public:
    // Throws std::invalid_argument for a sound out of range, and unless the costs are finite and never fall.
    NaturalClasses(std::span<const NaturalClass> classes, int sound_count);

    const SoundSet& sounds(int number) const { return sounds_[number]; }
    // The sound may be kEdge or Neighbourhood::kNothing.
    bool contains(int number, Sound sound) const {
        const auto bit = static_cast<unsigned>(sound - Neighbourhood::kNothing);
        return (members_[number * blocks_ + bit / 64] >> bit % 64 & 1) != 0;
    }

private:
    std::vector<SoundSet> sounds_;
    std::size_t blocks_;
    std::vector<std::uint64_t> members_; // the same sets in `blocks_` numbers each, to be read without a branch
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
