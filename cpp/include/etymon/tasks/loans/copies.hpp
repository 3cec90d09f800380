// How far a word is from being a copy of another language's word, made with the sounds of its own language.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "etymon/core/lattice.hpp"
#include "etymon/models/prior.hpp"

namespace etymon {

// Immutable, so threads may share it.
class Copies {
public:
    Copies(Corpus corpus, SoundPrior prior);

    // For each word, the bits of the changes that make it from its source. A borrower says the nearest sound that it
    // has, so that costs nothing; another sound costs 1 and log2 of how much less alike it is.
    std::vector<float> costs(std::span<const int> words, std::span<const int> sources) const;
    // For each word, its cheapest source among all the donor's words that have much the same consonants, or -1.
    std::vector<int> nearest(std::span<const int> words, int donor) const;
    // The columns of a word's cheapest alignment with its source: the source's sound, and the word's.
    std::vector<std::pair<Sound, Sound>> columns(int word, int source) const;

private:
    auto steps(int word, int source) const;
    double cost(int word, int source, Lattice& lattice) const;

    Corpus corpus_;
    SoundPrior prior_;
    std::vector<float> unlikeness_;         // by two sounds, in bits
    std::vector<std::vector<float>> least_; // by language and sound: the unlikeness of the language's nearest sound
    std::vector<std::uint64_t> skeletons_;  // by word: a bit for each two classes of consonants that follow each other
};

} // namespace etymon
