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
    // `units` has one entry a word, -1 for one that does not count. `fixed` is empty, or gives each sound of the corpus
    // its column in an alignment that the user has fixed, or -1. The priors point into the object, so it stays where it
    // is.
    Lexicons(Corpus corpus, std::span<const int> units, const SoundTable& table, std::span<const int> fixed);
    Lexicons(const Lexicons&) = delete;
    Lexicons& operator=(const Lexicons&) = delete;

    // For each pair (firsts[p], seconds[p]), the tallies under each of `samples` weightings of the units, as
    // [pair][tally][sample]. `weights` is [unit][sample]. Without `sounds`, kLost stays 0.
    std::vector<double> tally(std::span<const int> firsts, std::span<const int> seconds,
                              std::span<const double> weights, int samples, bool sounds) const;

private:
    // A language's words of one set for one unit.
    struct Lexeme {
        int unit, sets; // how many the language has for the unit
        int group;      // a number for the unit and the set together
        int variant;    // for a single word that may be aligned freely, a number for its sounds within the group; or -1
        int start, size; // in `words_`
        double bits;     // of the first word alone
    };
    struct Vocabulary {
        std::vector<Lexeme> entries; // by unit and set
        bool is_full = false;        // whether it has most units
        std::vector<int> listed;     // the units that it then lacks, or else those that it has
    };
    class PairTallier;

    void add_language(int language, std::span<const int> units);
    void number_groups();
    double bits_alone(int word) const;

    Corpus corpus_;
    Correspondences family_;
    std::vector<int> fixed_, words_;
    std::vector<Vocabulary> lexicons_;
    std::vector<ReflexPrior> priors_;
    std::vector<int> variants_; // how many each group has
    int unit_count_ = 0;
};

} // namespace etymon
