// Finding the places where a rule applies, and rewriting them.
#include "etymon/models/rule.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

// A set of places in a word, from -2, which is past its left edge, to past its right edge.
class Places {
public:
    bool empty() const { return (low_ | high_) == 0; }
    Places& add(int place) {
        (place + kOffset < 64 ? low_ : high_) |= std::uint64_t{1} << (place + kOffset) % 64;
        return *this;
    }
    void add(Places others) { low_ |= others.low_, high_ |= others.high_; }
    Places& remove(Places others) {
        low_ &= ~others.low_, high_ &= ~others.high_;
        return *this;
    }
    // Takes out the first place.
    int pop() {
        const int bit = low_ != 0 ? std::countr_zero(low_) : 64 + std::countr_zero(high_);
        std::uint64_t& block = low_ != 0 ? low_ : high_;
        block &= block - 1;
        return bit - kOffset;
    }

private:
    static constexpr int kOffset = 2;
    static_assert(kMaxWordLength + 2 * kOffset <= 128);
    std::uint64_t low_ = 0, high_ = 0;
};

// Reads a word outward from a place, in steps of +1 or -1. A place is the index of the next sound to read; -1 and the
// word's size are its edges. All ways of matching advance together as a set of places, so nothing backtracks.
class Reader {
public:
    Reader(const MarkedWord& word, const Syllabifier& syllabifier, int step)
        : word_(word), syllabifier_(syllabifier), step_(step) {}

    bool fits(const Element& element, int i) const {
        if (is_edge(i)) return element.sounds.contains(kGap);
        const Marks marks = word_.marks[i];
        return element.sounds.contains(word_.sounds[i]) && (marks & element.with) == element.with &&
               (marks & element.without) == 0;
    }
    bool is_transparent(int i) const { return inside(i) && syllabifier_.is_transparent(word_.sounds[i]); }

    bool matches(std::span<const Element> elements, int i) const {
        // Most patterns are a few single sounds, and leave no choice.
        for (; !elements.empty() && !is_transparent(i) && is_readable(i); i += step_) {
            const Element& next = step_ > 0 ? elements.front() : elements.back();
            if (next.repeat != Repeat::once || next.syllable_edge || !next.options.empty()) break;
            if (!fits(next, i)) return false;
            elements = elements.subspan(step_ > 0 ? 1 : 0, elements.size() - 1);
        }
        return elements.empty() || !after(elements, Places().add(i)).empty();
    }

private:
    bool inside(int i) const { return i >= 0 && i < word_.size(); }
    bool is_readable(int i) const { return i >= -1 && i <= word_.size(); }

    bool is_edge(int i) const { return !inside(i) || syllabifier_.slot(word_.sounds[i]) == Slot::word_break; }

    // Whether a syllable starts or ends before the sound at `right`, tones and morpheme breaks aside.
    bool at_syllable_edge(int right) const {
        int left = right - 1;
        while (is_transparent(right)) ++right;
        while (is_transparent(left)) --left;
        return is_edge(left) || is_edge(right) || (word_.marks[right] & mark::starts_syllable) != 0;
    }
    bool within_syllable(int right) const {
        return !is_edge(right) && (word_.marks[right] & mark::starts_syllable) == 0;
    }

    Places after(std::span<const Element> elements, Places places) const {
        for (std::size_t k = 0; k < elements.size() && !places.empty(); ++k) {
            const Element& element = elements[step_ > 0 ? k : elements.size() - 1 - k];
            Places fresh = after_one(element, places);
            if (element.repeat == Repeat::once) places = {};
            while (element.repeat == Repeat::any && !fresh.remove(places).empty()) {
                places.add(fresh);
                fresh = after_one(element, fresh);
            }
            places.add(fresh);
        }
        return places;
    }

    Places after_one(const Element& element, Places places) const {
        Places reached;
        for (const auto& option : element.options) reached.add(after(option, places));
        while (element.options.empty() && !places.empty()) {
            const int from = places.pop();
            if (!is_readable(from)) continue;
            if (element.syllable_edge) {
                const int right = step_ > 0 ? from : from + 1;
                if (element.without == 0 ? at_syllable_edge(right) : within_syllable(right)) reached.add(from);
                continue;
            }
            for (int i = from;; i += step_) {
                if (fits(element, i)) reached.add(i + step_);
                if (!is_transparent(i)) break;
            }
        }
        return reached;
    }

    const MarkedWord& word_;
    const Syllabifier& syllabifier_;
    int step_;
};

// A replacement that fits the sounds at `places`, which lie from `start` to `stop`.
struct Match {
    const Replacement* replacement = nullptr;
    int start = 0, stop = 0;
    std::array<std::uint8_t, kLongestSource> places{};
};

class Application {
public:
    Application(std::span<const Rule> rules, const MarkedWord& word, const Syllabifier& syllabifier)
        : rules_(rules), word_(word), syllabifier_(syllabifier), reader_(word, syllabifier, 1) {}

    // The first replacement that applies at `start`.
    bool find(int start, bool may_insert, Match& match) const {
        for (const Rule& rule : rules_) {
            for (const Replacement& replacement : rule.replacements) {
                if (replacement.source.empty()) {
                    if (!may_insert || !inserts_at(rule, start)) continue;
                } else if (start == word_.size() || !reader_.fits(replacement.source[0], start) ||
                           !source_fits(replacement, start, match) || !allows(rule, start, match.stop)) {
                    continue;
                }
                match.replacement = &replacement;
                match.start = start;
                if (replacement.source.empty()) match.stop = start;
                return true;
            }
        }
        return false;
    }

    void copy(int start, int stop, MarkedWord& result) const {
        for (int i = start; i < stop; ++i) result.push_back(word_.sounds[i], word_.marks[i], word_.origins[i]);
    }

    // Appends the result of a match. A stress that finds no nucleus in it is left in `loose`, with its place.
    void rewrite(const Match& match, MarkedWord& result, std::vector<std::pair<int, Marks>>& loose) const {
        const auto& pieces = match.replacement->result;
        const int sources = static_cast<int>(match.replacement->source.size()), first = result.size();
        std::bitset<kLongestSource> placed;
        int passed = 0; // the tones and breaks between the source's sounds stay, each after as many sounds as before
        for (int k = 0; k < std::ssize(pieces); ++k) {
            const Piece& piece = pieces[k];
            const int from = piece.from == Piece::kInOrder ? std::min(k, sources - 1) : piece.from;
            const int i = from < 0 ? -1 : match.places[from];
            const Sound sound = piece.sound == kGap ? word_.sounds[i] : piece.sound;
            Marks stress = piece.accent == Piece::Accent::stressed ? mark::stressed : 0;
            if (from >= 0 && !placed[from] && syllabifier_.is_nucleus(sound)) {
                if (piece.accent == Piece::Accent::kept) stress = word_.marks[i] & mark::stress;
                placed.set(from);
            }
            result.push_back(sound, syllabifier_.is_nucleus(sound) ? stress : 0,
                             i < 0 ? MarkedWord::kInserted : word_.origins[i]);
            for (; passed <= k && passed + 1 < sources; ++passed)
                copy(match.places[passed] + 1, match.places[passed + 1], result);
        }
        for (; passed + 1 < sources; ++passed) copy(match.places[passed] + 1, match.places[passed + 1], result);

        for (int from = 0; from < sources; ++from) {
            const Marks stress = word_.marks[match.places[from]] & mark::stress;
            if (stress == 0 || placed[from]) continue;
            int i = first;
            while (i < result.size() && !syllabifier_.is_nucleus(result.sounds[i])) ++i;
            loose.emplace_back(i, stress);
        }
    }

private:
    bool source_fits(const Replacement& replacement, int i, Match& match) const {
        int count = 0;
        for (const Element& element : replacement.source) {
            while (count > 0 && reader_.is_transparent(i) && !reader_.fits(element, i)) ++i;
            if (i >= word_.size() || !reader_.fits(element, i)) return false;
            match.places[count++] = static_cast<std::uint8_t>(i++);
        }
        match.stop = i;
        return true;
    }

    bool allows(const Rule& rule, int start, int stop) const { return holds(rule, word_, start, stop, syllabifier_); }

    // The places around tones and morpheme breaks are one place. A sound goes into the first of them that fits, or into
    // the last if the rule looks only to the right.
    bool inserts_at(const Rule& rule, int start) const {
        if (!allows(rule, start, start)) return false;
        const bool looks_left = std::ranges::any_of(rule.where, [](const Environment& environment) {
            return std::ranges::any_of(environment, [](const Frame& frame) { return !frame.before.empty(); });
        });
        const bool at_end = [&] {
            int i = start;
            while (reader_.is_transparent(i)) ++i;
            return i == word_.size() || syllabifier_.slot(word_.sounds[i]) == Slot::word_break;
        }();
        if (looks_left || at_end) {
            for (int i = start - 1; reader_.is_transparent(i); --i)
                if (allows(rule, i, i)) return false;
        } else {
            for (int i = start; reader_.is_transparent(i); ++i)
                if (allows(rule, i + 1, i + 1)) return false;
        }
        return true;
    }

    std::span<const Rule> rules_;
    const MarkedWord& word_;
    const Syllabifier& syllabifier_;
    Reader reader_;
};

// Gives each loose stress to the nucleus at its place or else just before it, and marks the syllables anew.
bool finish(MarkedWord& word, const std::vector<std::pair<int, Marks>>& loose, const Syllabifier& syllabifier) {
    if (word.size() > kMaxWordLength) return false;
    for (const auto& [place, stress] : loose) {
        for (const int i : {place, place - 1}) {
            if (i < 0 || i >= word.size() || !syllabifier.is_nucleus(word.sounds[i])) continue;
            word.marks[i] = ((word.marks[i] | stress) & mark::stressed) != 0 ? mark::stressed : stress;
            break;
        }
    }
    syllabifier.syllabify(word);
    return true;
}

Applied apply_at_once(std::span<const Rule> rules, const MarkedWord& word, const Syllabifier& syllabifier,
                      MarkedWord& result) {
    const Application application(rules, word, syllabifier);
    std::vector<std::pair<int, Marks>> loose;
    Match match;
    int done = -1; // the sounds before this are in the result
    for (int i = 0; i <= word.size();) {
        if (!application.find(i, true, match)) {
            ++i;
            continue;
        }
        if (done < 0) result.clear();
        application.copy(std::max(done, 0), i, result);
        application.rewrite(match, result, loose);
        done = match.stop;
        if (done == i && application.find(i, false, match)) { // an insertion leaves the next sound free to change
            application.rewrite(match, result, loose);
            done = match.stop;
        }
        i = std::max(i + 1, done);
    }
    if (done < 0) return Applied::no;
    application.copy(done, word.size(), result);
    return finish(result, loose, syllabifier) ? Applied::yes : Applied::too_long;
}

// Each turn moves on by at least one sound of the first word, so it ends.
Applied apply_in_turn(std::span<const Rule> rules, const MarkedWord& word, const Syllabifier& syllabifier,
                      MarkedWord& result, bool rightward) {
    result = word;
    MarkedWord next;
    Match match;
    for (int i = rightward ? 0 : word.size(); i >= 0 && i <= result.size(); i += rightward ? 1 : -1) {
        const Application application(rules, result, syllabifier);
        if (!application.find(i, true, match)) continue;
        std::vector<std::pair<int, Marks>> loose;
        next.clear();
        application.copy(0, i, next);
        application.rewrite(match, next, loose);
        if (rightward) i = next.size() - (match.stop > match.start ? 1 : 0);
        application.copy(match.stop, result.size(), next);
        if (!finish(next, loose, syllabifier)) return Applied::too_long;
        std::swap(result, next);
    }
    return Applied::yes;
}

void check_elements(std::span<const Element> elements, int sound_count, int depth, int repeats) {
    require(depth <= kDeepestGroup, "a rule's groups lie too deep within each other");
    for (const Element& element : elements) {
        for (const Sound sound : element.sounds.members()) require_range(sound, kGap, sound_count - 1, "a sound id");
        const int within = repeats + (element.repeat == Repeat::any ? 1 : 0);
        require(within <= kDeepestRepeat, "a rule's repeats lie too deep within each other");
        for (const auto& option : element.options) check_elements(option, sound_count, depth + 1, within);
    }
}

} // namespace

void SoundSet::insert(Sound sound) {
    const std::size_t bit = require_range(sound, kGap, kMaxSounds - 1, "a sound id") + 1, block = bit / 64;
    if (block >= kInline + high_.size()) high_.resize(block - kInline + 1);
    (block < kInline ? low_[block] : high_[block - kInline]) |= std::uint64_t{1} << bit % 64;
}

void SoundSet::insert(const SoundSet& others) {
    for (std::size_t block = 0; block < kInline; ++block) low_[block] |= others.low_[block];
    high_.resize(std::max(high_.size(), others.high_.size()));
    for (std::size_t block = 0; block < others.high_.size(); ++block) high_[block] |= others.high_[block];
}

std::vector<Sound> SoundSet::members() const {
    std::vector<Sound> found;
    for (std::size_t block = 0; block < kInline + high_.size(); ++block) {
        for (auto bits = block < kInline ? low_[block] : high_[block - kInline]; bits != 0; bits &= bits - 1)
            found.push_back(static_cast<Sound>(64 * block) + std::countr_zero(bits) - 1);
    }
    return found;
}

Replacement replacement(Word source, Word result, Marks with, Marks without) {
    Replacement made;
    for (const Sound sound : source) made.source.push_back({.sounds = {sound}});
    for (const Sound sound : result) made.result.push_back({.sound = sound});
    if (!source.empty()) made.source[0].with = with, made.source[0].without = without;
    return made;
}

void check_rule(const Rule& rule, int sound_count) {
    for (const auto& [source, result] : rule.replacements) {
        const int sources = require_range(std::ssize(source), 0, kLongestSource, "the length of a rule's source");
        require_range(std::ssize(result), 0, kLongestSource, "the length of a rule's result");
        check_elements(source, sound_count, 0, 0);
        for (const Element& element : source) {
            require(element.repeat == Repeat::once && !element.syllable_edge && element.options.empty(),
                    "a rule's source is a sequence of single sounds");
        }
        for (const Piece& piece : result) {
            require_range(piece.sound, sources > 0 ? kGap : 0, sound_count - 1, "a sound id");
            require_range(piece.from, Piece::kInOrder, sources - 1, "the place of a copied sound");
        }
    }
    for (const auto* environments : {&rule.where, &rule.unless}) {
        for (const Environment& environment : *environments) {
            for (const Frame& frame : environment) {
                check_elements(frame.before, sound_count, 0, 0);
                check_elements(frame.after, sound_count, 0, 0);
            }
        }
    }
}

bool holds(const Frame& frame, const MarkedWord& word, int start, int stop, const Syllabifier& syllabifier) {
    return Reader(word, syllabifier, 1).matches(frame.after, stop) &&
           Reader(word, syllabifier, -1).matches(frame.before, start - 1);
}

bool holds(const Rule& rule, const MarkedWord& word, int start, int stop, const Syllabifier& syllabifier) {
    const auto met = [&](const Environment& environment) {
        return std::ranges::all_of(environment,
                                   [&](const Frame& frame) { return holds(frame, word, start, stop, syllabifier); });
    };
    return (rule.where.empty() || std::ranges::any_of(rule.where, met)) && std::ranges::none_of(rule.unless, met);
}

Applied apply_rule(std::span<const Rule> rules, const MarkedWord& word, const Syllabifier& syllabifier,
                   MarkedWord& result, Direction direction) {
    const Applied applied = direction == Direction::at_once
                                ? apply_at_once(rules, word, syllabifier, result)
                                : apply_in_turn(rules, word, syllabifier, result, direction == Direction::rightward);
    return applied == Applied::yes && result.sounds == word.sounds && result.marks == word.marks ? Applied::no
                                                                                                 : applied;
}

} // namespace etymon
