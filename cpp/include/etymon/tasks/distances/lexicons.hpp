// What two languages share, concept by concept: their words, and the information in the sounds of those words.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/tasks/distances/sound_code.hpp"

namespace etymon {

// Sums over the units of a pair of languages: concepts in a wordlist, cognate sets in a dictionary.
enum LexicalTally : std::uint8_t {
    kFirstUnits,   // units where the first language has a judged word
    kSecondUnits,  // and the second
    kBothUnits,    // and both
    kCognateUnits, // units with a cognate
    kRetained,     // each unit's shared sets over the geometric mean of the two languages' sets
    kLost,         // each unit's share of a cognate's bits that the other language's word does not save
    kTallies,
};

// Immutable, so threads may share it.
class Lexicons {
public:
    struct Entry {
        int unit, set, word;
    };

    // `units` has one entry a word, -1 for one that does not count; `kinds` one for each sound.
    Lexicons(const Corpus& corpus, std::span<const int> units, std::span<const SoundLabels> kinds);

    // For each pair (firsts[p], seconds[p]), the tallies under each of `samples` weightings of the units, as
    // [pair][tally][sample]. `weights` is [unit][sample]. Without `sounds`, kLost stays 0.
    std::vector<double> tally(std::span<const int> firsts, std::span<const int> seconds,
                              std::span<const double> weights, int samples, bool sounds) const;

private:
    struct Unit {
        int id, shared;
        std::array<double, kTallies> tallies;
    };

    std::pair<int, int> nearest(std::span<const Entry> first, std::span<const Entry> second, Lattice& lattice) const;
    void compare(int first, int second, SoundCode* code, std::vector<Unit>& units) const;

    Words words_, local_words_;               // the second with each sound as its place among the language's phonemes
    std::vector<std::vector<Entry>> entries_; // of each language, by unit and set
    std::vector<Phonemes> inventories_;
    int unit_count_ = 0;
};

} // namespace etymon
