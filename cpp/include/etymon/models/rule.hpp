// The one type of rule: a sound change over sound ids, and how it applies to a word.
#pragma once

#include <array>
#include <initializer_list>
#include <vector>

#include "etymon/models/syllables.hpp"

namespace etymon {

// A set of sounds, which may hold kGap for the edge of the word. The first 255 ids need no allocation.
class SoundSet {
public:
    SoundSet() = default;
    SoundSet(std::initializer_list<Sound> sounds) : SoundSet(Word(sounds.begin(), sounds.size())) {}
    explicit SoundSet(Word sounds) {
        for (const Sound sound : sounds) insert(sound);
    }

    void insert(Sound sound);
    void insert(const SoundSet& others);
    bool contains(Sound sound) const {
        const auto bit = static_cast<std::size_t>(sound) + 1, block = bit / 64;
        if (block < kInline) return (low_[block] >> bit % 64 & 1) != 0;
        return block - kInline < high_.size() && (high_[block - kInline] >> bit % 64 & 1) != 0;
    }
    // In rising order.
    std::vector<Sound> members() const;
    bool operator==(const SoundSet&) const = default;

private:
    static constexpr std::size_t kInline = 4;
    std::array<std::uint64_t, kInline> low_{};
    std::vector<std::uint64_t> high_;
};

enum class Repeat : std::uint8_t { once, optional, any }; // C, (C), C₀

// One place of a pattern: a sound of `sounds` that has all the marks `with` and none of `without`. Tones and morpheme
// breaks before it are passed over, and the break between the words of a phrase counts as the edge.
struct Element {
    SoundSet sounds{};
    Marks with = 0, without = 0;
    // The rest are for environments only.
    Repeat repeat = Repeat::once;
    // In place of a sound: a syllable starts or ends here, or with `without` set, none starts.
    bool syllable_edge = false;
    std::vector<std::vector<Element>> options{}; // in place of a sound: any of these sequences

    bool operator==(const Element&) const = default;
};

// `before _ after`, both in spoken order.
struct Frame {
    std::vector<Element> before{}, after{};
    bool operator==(const Frame&) const = default;
};

// Frames that must all hold, as in `n _ and i C₀ _`. Most have one.
using Environment = std::vector<Frame>;

// One sound of a result: `sound`, or if that is kGap the source's sound number `from` again.
struct Piece {
    static constexpr int kInOrder = -1; // the source's sound at the same place, or its last
    enum class Accent : std::uint8_t { kept, stressed, unstressed };

    Sound sound = kGap;
    int from = kInOrder;
    Accent accent = Accent::kept;

    bool operator==(const Piece&) const = default;
};

// An insertion has no source, and a loss no result.
struct Replacement {
    std::vector<Element> source{};
    std::vector<Piece> result{};
    bool operator==(const Replacement&) const = default;
};

// The plain case: these sounds become those. The marks are asked of the first.
Replacement replacement(Word source, Word result, Marks with = 0, Marks without = 0);

// `{p, t, k} > {b, d, g} / V _ V` has three replacements and one environment. At each place of a word the first
// replacement that fits is made, if `where` is empty or one of it holds, and none of `unless` does.
struct Rule {
    std::vector<Replacement> replacements{};
    std::vector<Environment> where{}, unless{};
    bool operator==(const Rule&) const = default;
};

// A rule applies to all its places at once: they are found from left to right in the word as it was, and do not
// overlap. In the other two ways, each place is judged on the word as the earlier places have left it.
enum class Direction : std::uint8_t { at_once, rightward, leftward };

enum class Applied : std::uint8_t {
    no, // no sound and no stress would change
    yes,
    too_long // the word would pass kMaxWordLength
};

inline constexpr int kLongestSource = 20; // and result
inline constexpr int kDeepestGroup = 6, kDeepestRepeat = 2;

// Throws std::invalid_argument unless the rule is safe to apply to words of so many sounds.
void check_rule(const Rule& rule, int sound_count);

// Whether the sounds before `start` and from `stop` on fit a frame, and a rule's environments.
bool holds(const Frame& frame, const MarkedWord& word, int start, int stop, const Syllabifier& syllabifier);
bool holds(const Rule& rule, const MarkedWord& word, int start, int stop, const Syllabifier& syllabifier);

// Sets `result`, which is not `word`, to the changed word; unless the answer is `yes`, ignore `result`. Reuse it to
// avoid allocation. Its origins are taken from `word`'s, so they lead back through any number of rules. A stress stays
// with its nucleus; if that is lost, it passes to a nucleus next to it, if there is one.
// Several rules act as one: at each place, the first of them that fits.
Applied apply_rule(std::span<const Rule> rules, const MarkedWord& word, const Syllabifier& syllabifier,
                   MarkedWord& result, Direction direction = Direction::at_once);

inline Applied apply_rule(const Rule& rule, const MarkedWord& word, const Syllabifier& syllabifier,
                          MarkedWord& result) {
    return apply_rule(std::span(&rule, 1), word, syllabifier, result);
}

} // namespace etymon
