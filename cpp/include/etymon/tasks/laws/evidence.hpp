// The evidence for sound laws: every place where a source sound stands, what answers it, and what surrounds it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"

namespace etymon::laws {

enum class Role : std::uint8_t { consonant, vowel, tone, word_break, morpheme_break, other };

// Where a condition looks, from the sound in question. Tones are not neighbours: `tone` is that of the syllable, and
// `onset`, which only tones have, is its first sound.
enum class Position : std::uint8_t {
    before,
    after,
    second_before,
    second_after,
    vowel_before,
    vowel_after,
    second_vowel_before,
    second_vowel_after,
    consonant_before,
    consonant_after,
    anywhere_before,
    anywhere_after,
    tone,
    onset
};
inline constexpr int kPositions = 14;

struct Phone {
    Role role;
    int kin;                   // its broad class, for the test of kinship
    std::vector<int> features; // two changes that set the same features to the same values are parallel
};

// Sounds that a condition may name together. kGap among them is the edge of the word.
struct NaturalClass {
    std::vector<Sound> sounds;
    double bits;
};

// The alignments of one language pair.
class Alignments {
public:
    // Rows end to end, with kGap; a length and a cognate set for each word pair. Throws std::invalid_argument.
    Alignments(std::span<const Sound> source, std::span<const Sound> target, std::span<const int> lengths,
               std::span<const int> sets, int sound_count);

    int size() const { return source_.size(); }
    Word source(int pair) const { return source_[pair]; }
    Word target(int pair) const { return target_[pair]; }
    int set(int pair) const { return sets_[pair]; }
    // Variants and repeated words are no new evidence: a set counts by its most alike pair, and a pair counts once.
    bool counts(int pair) const { return counts_[pair]; }

private:
    Words source_, target_;
    std::vector<int> sets_;
    std::vector<bool> counts_;
};

// One bit for each site of a subject.
using Sites = std::vector<std::uint64_t>;

inline bool has(const Sites& sites, int site) { return (sites[site / 64] >> (site % 64) & 1) != 0; }
inline void include(Sites& sites, int site) { sites[site / 64] |= 1ULL << (site % 64); }

// The columns [start, stop) of a word pair that answer one source sound, or that lie between two.
struct Site {
    int pair, start, stop, reflex;
    std::array<int, 2> halves{}; // of a compound: its sites in the two parts
};

// A source sound with all its sites. The subject without a sound has the places between sounds, where some may be
// inserted. A compound is two others side by side: a cluster (nt > d), or a sound and the place next to it (o > uo).
struct Subject {
    std::vector<Sound> sounds;
    std::optional<std::array<int, 2>> parts; // of a compound
    std::vector<Site> sites;
    std::vector<std::vector<Sound>> reflexes; // the first is the sound unchanged
    Sites counted;
    std::vector<int> totals;                         // of each reflex, at the sites that count
    std::vector<std::vector<std::uint64_t>> meeting; // for each machine word of sites, those that meet each question

    bool is_sound() const { return !parts && !sounds.empty(); }
    int width() const { return static_cast<int>(counted.size()); }
    Sites with_reflex(int reflex) const;
};

// Whether a compound with this reflex is one change: two sounds that fuse to a third, a double sound made single, or a
// sound that splits in two of its own kind. Anything else is a change of one sound next to another.
bool is_one_change(Word sounds, Word reflex, std::span<const Phone> phones);

// Whether the sound at a position is of a class.
struct Question {
    Position position;
    int natural_class;
    double class_bits;
};

struct Evidence {
    // Throws std::invalid_argument for a class out of range, and for more sites and questions than memory should hold.
    Evidence(const Alignments& alignments, std::span<const Phone> phones, std::span<const NaturalClass> classes);

    std::vector<Subject> subjects;                    // compounds last
    std::vector<Question> questions;                  // by position
    std::array<int, kPositions + 1> first_question{}; // of each position
};

// The sites of a part that lie in these sites of a compound.
Sites claimed(const Evidence& evidence, const Subject& compound, const Sites& sites, int part);

} // namespace etymon::laws
