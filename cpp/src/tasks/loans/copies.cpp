#include "etymon/tasks/loans/copies.hpp"

#include <bit>

#include "etymon/core/counts.hpp"

namespace etymon {
namespace {

// In bits. Borrowers drop the affixes of a word and add their own.
constexpr double kInnerGap = 4, kOuterGap = 2.5, kDropped = 1.5, kOtherSound = 1;
constexpr float kTie = 1e-4F;

std::uint64_t skeleton_of(Word word, const SoundPrior& prior) {
    std::uint64_t skeleton = 0;
    int last = kEdge;
    for (const Sound sound : word) {
        if (prior.kind(sound) != SoundType::consonant) continue;
        const int own = prior.sounds().sound_class(sound);
        skeleton |= 1ULL << (context(0, last, own) * 0x9E3779B97F4A7C15ULL >> 58);
        last = own;
    }
    return skeleton;
}

} // namespace

Copies::Copies(Corpus corpus, SoundPrior prior) : corpus_(std::move(corpus)), prior_(std::move(prior)) {
    prior_.sounds().check(corpus_);
    const int size = prior_.size();
    for (Sound a = 0; a < size; ++a)
        for (Sound b = 0; b < size; ++b)
            unlikeness_.push_back(-std::log2(std::clamp(prior_.likeness(a, b), 1e-9F, 1.0F)));
    for (int language = 0; language < corpus_.language_count(); ++language) {
        const Inventory inventory(corpus_, language);
        std::vector<float>& least = least_.emplace_back(size, std::numeric_limits<float>::max());
        for (int letter = 1; letter < inventory.size(); ++letter)
            for (Sound a = 0; a < size; ++a)
                least[a] = std::min(least[a], unlikeness_[inventory.sound(letter) * size + a]);
    }
    for (int w = 0; w < corpus_.size(); ++w) skeletons_.push_back(skeleton_of(corpus_.word(w), prior_));
}

auto Copies::steps(int word, int source) const {
    const Word from = corpus_.word(source), to = corpus_.word(word);
    const float *least = least_[corpus_.language(word)].data(), *unlikeness = unlikeness_.data();
    const int n = static_cast<int>(from.size()), m = static_cast<int>(to.size()), size = prior_.size();
    return StepsOf{[from, to, least, unlikeness, size](int i, int j) {
                       const float further = unlikeness[from[i] * size + to[j]] - least[from[i]];
                       return further < kTie ? 0 : kOtherSound + further;
                   },
                   [m](int /*i*/, int j) { return j == 0 || j == m ? kDropped : kInnerGap; },
                   [n](int i, int /*j*/) { return i == 0 || i == n ? kOuterGap : kInnerGap; }};
}

double Copies::cost(int word, int source, Lattice& lattice) const {
    return lattice.fill<MinCost>(static_cast<int>(corpus_.word(source).size()),
                                 static_cast<int>(corpus_.word(word).size()), steps(word, source));
}

std::vector<std::pair<Sound, Sound>> Copies::columns(int word, int source) const {
    for (const int w : {word, source}) require_range(w, 0, corpus_.size() - 1, "a word");
    const Word from = corpus_.word(source), to = corpus_.word(word);
    Lattice lattice;
    Path path;
    lattice.best<MinCost>(static_cast<int>(from.size()), static_cast<int>(to.size()), steps(word, source), path);
    std::vector<std::pair<Sound, Sound>> found;
    for_each_column(path, from, to, [&](Sound a, Sound b) { found.emplace_back(a, b); });
    return found;
}

std::vector<float> Copies::costs(std::span<const int> words, std::span<const int> sources) const {
    require(words.size() == sources.size(), "each word needs a source");
    std::vector<float> found;
    Lattice lattice;
    for (std::size_t k = 0; k < words.size(); ++k) {
        for (const int w : {words[k], sources[k]}) require_range(w, 0, corpus_.size() - 1, "a word");
        found.push_back(static_cast<float>(cost(words[k], sources[k], lattice)));
    }
    return found;
}

std::vector<int> Copies::nearest(std::span<const int> words, int donor) const {
    const auto sources = corpus_.words_of_language(require_range(donor, 0, corpus_.language_count() - 1, "the donor"));
    std::vector<int> found;
    Lattice lattice;
    for (const int w : words) {
        const std::uint64_t own = skeletons_[require_range(w, 0, corpus_.size() - 1, "a word")];
        const int size = std::popcount(own);
        std::pair best(kInfinity, -1);
        for (const int source : sources) {
            const std::uint64_t other = skeletons_[source];
            if ((own & other) != 0 && 2 * std::popcount(own & other) >= std::max(size, std::popcount(other)))
                best = std::min(best, {cost(w, source, lattice), source});
        }
        found.push_back(best.second);
    }
    return found;
}

} // namespace etymon
