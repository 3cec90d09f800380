// What one language makes of the sounds of its relatives, and what its words look like anyway. Both are counts from
// which a word can be taken out again.
#pragma once

#include <span>
#include <vector>

#include "etymon/models/prior.hpp"

namespace etymon {

// The weight, in counts, that each level of the back-off gives to the level below.
struct BackOff {
    double prior, pooled, sound, gap;
};

// Where a witness's sound, or its gap, stands in its word.
enum class Zone : std::uint8_t { first, inner, last };

// What a cognate shows in one column. Languages are numbered by their closeness to the one that is predicted.
struct Evidence {
    int language;
    Sound sound; // or kGap
    Zone zone;
};

// P(reflex | evidence). Reflexes are numbered by their place in the language's inventory.
class ReflexCounts {
public:
    static constexpr int kLanguages = 64; // farther ones have no counts of their own

    // `frequencies` are those of the sounds of `inventory`.
    ReflexCounts(const SoundPrior& prior, std::vector<Sound> inventory, std::vector<double> frequencies,
                 const BackOff& strengths);

    // The reflex may be kGap. `share` is the witness's part in the counts that all languages pool.
    void add(const Evidence& evidence, int reflex, double weight, double share);

    double gap(const Evidence& evidence) const;
    // The probability of each reflex, given that there is one and that the witness has a sound.
    void sounds(const Evidence& evidence, std::span<double> probabilities) const;

private:
    struct Tally {
        double gaps = 0, all = 0;
    };
    std::size_t context(int language, Sound sound) const {
        return language * (prior_.size() + std::size_t{1}) + sound + 1;
    }
    int kind_context(int language, const Evidence& evidence) const;
    double* row(int& start);
    void add_prior(Sound sound);

    const SoundPrior& prior_;
    BackOff strengths_;
    std::vector<Sound> inventory_;
    std::vector<double> frequencies_;
    // Where the row of each context starts in cells_, or 0. A row has a count for each reflex, and then their sum.
    std::vector<int> prior_rows_, sound_rows_, placed_rows_;
    std::vector<double> cells_;
    std::vector<Tally> kind_gaps_, sound_gaps_;
};

// A bigram model of a language's words. Sounds are numbered as reflexes are.
class Phonotactics {
public:
    // `strength` is the k of the back-off to kinds of sound.
    Phonotactics(std::vector<int> kinds, double strength);

    void add(std::span<const int> word, double weight);
    // The probability of each sound of a word, and then of its end.
    void probabilities(std::span<const int> word, std::vector<double>& found) const;

private:
    std::vector<int> kinds_; // the edge comes last, and is a kind of its own
    std::vector<double> pairs_, singles_, kind_pairs_, kind_singles_, kind_sizes_;
    double strength_;
};

// How often a language has a sound that its relatives lack, such as the second half of a broken vowel.
class Insertions {
public:
    Insertions(int sounds, double strength)
        : tallies_(static_cast<std::size_t>(sounds + 1) * sounds), sounds_(sounds), strength_(strength) {}

    void add(std::span<const int> word, int place, bool inserted, double weight);
    // The probability that word[place], after the sound before it, has no column; `usual` is that of any sound.
    double probability(std::span<const int> word, int place, double usual) const;

private:
    struct Tally {
        double inserted = 0, all = 0;
    };
    std::size_t context(std::span<const int> word, int place) const {
        return static_cast<std::size_t>(place > 0 ? word[place - 1] : sounds_) * sounds_ + word[place];
    }

    std::vector<Tally> tallies_;
    int sounds_;
    double strength_;
};

} // namespace etymon
