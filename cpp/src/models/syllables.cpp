// Syllables and the fixed patterns of stress.
#include "etymon/models/syllables.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

// The places of the nuclei of one word. Vowels in a row under one tone are one nucleus.
struct Nuclei {
    Nuclei(const Syllabifier& syllabifier, const MarkedWord& word, int start, int stop) {
        int toned = stop - 1;
        while (toned >= start && syllabifier.slot(word.sounds[toned]) != Slot::tone) --toned;
        for (int i = start; i < stop; ++i) {
            const bool follows = i > start && i < toned && syllabifier.is_nucleus(word.sounds[i - 1]);
            if (syllabifier.is_nucleus(word.sounds[i]) && !follows) at[count++] = static_cast<std::uint8_t>(i);
        }
    }

    std::array<std::uint8_t, kMaxWordLength> at{};
    int count = 0;
};

int stressed_syllable(Stress pattern, const Nuclei& nuclei, const MarkedWord& word) {
    const int last = nuclei.count - 1;
    switch (pattern) {
    case Stress::second:
        return std::min(1, last);
    case Stress::last:
        return last;
    case Stress::penultimate:
        return std::max(0, last - 1);
    case Stress::antepenultimate:
        return std::max(0, last - 2);
    case Stress::latin:
        return last < 2 ? 0 : last - ((word.marks[nuclei.at[last - 1]] & mark::heavy) != 0 ? 1 : 2);
    default:
        return 0;
    }
}

} // namespace

Syllabifier::Syllabifier(std::vector<Slot> slots) : slots_(std::move(slots)) {
    require_range(std::ssize(slots_), 0, kMaxSounds, "the number of sounds");
}

MarkedWord Syllabifier::marked(Word word, std::span<const Marks> written) const {
    MarkedWord found{{word.begin(), word.end()}, {written.begin(), written.end()}, std::vector<int>(word.size())};
    found.marks.resize(word.size());
    std::iota(found.origins.begin(), found.origins.end(), 0);
    syllabify(found);
    return found;
}

void Syllabifier::stress(MarkedWord& word, Stress pattern) const {
    for (Marks& marks : word.marks) marks &= ~mark::stress;
    for (int start = 0; start < word.size() && pattern != Stress::none;) {
        const int stop = word_end(word, start);
        const Nuclei nuclei(*this, word, start, stop);
        if (nuclei.count > 0) word.marks[nuclei.at[stressed_syllable(pattern, nuclei, word)]] |= mark::stressed;
        start = stop + 1;
    }
    syllabify(word);
}

void Syllabifier::syllabify(MarkedWord& word) const {
    for (Marks& marks : word.marks) marks &= mark::stress;
    for (int start = 0; start < word.size();) {
        const int stop = word_end(word, start);
        syllabify(word, start, stop);
        start = stop + 1;
    }
}

int Syllabifier::word_end(const MarkedWord& word, int start) const {
    while (start < word.size() && slot(word.sounds[start]) != Slot::word_break) ++start;
    return start;
}

// Where the syllable of `nucleus` starts, given the place of the nucleus before it. A tone ends a syllable.
int Syllabifier::onset_start(const MarkedWord& word, int previous, int nucleus) const {
    int start = nucleus;
    for (int i = nucleus - 1; i > previous; --i) {
        const Slot here = slot(word.sounds[i]);
        if (here == Slot::tone) return i + 1;
        if (is_nucleus(word.sounds[i])) break;
        if (here == Slot::morpheme_break) continue;
        if (start == nucleus || (here == Slot::obstruent && slot(word.sounds[start]) == Slot::liquid && i + 1 == start))
            start = i;
    }
    return start;
}

void Syllabifier::syllabify(MarkedWord& word, int start, int stop) const {
    const Nuclei nuclei(*this, word, start, stop);
    const auto is_margin = [&](int i) { return !is_nucleus(word.sounds[i]) && !is_transparent(word.sounds[i]); };
    int tonic = -1;
    for (int s = nuclei.count - 1; s >= 0; --s)
        if ((word.marks[nuclei.at[s]] & mark::stressed) != 0) tonic = s;
    for (int s = 0; s < nuclei.count; ++s) {
        const int nucleus = nuclei.at[s];
        const bool last = s + 1 == nuclei.count;
        const int end = last ? stop : onset_start(word, nucleus, nuclei.at[s + 1]);
        bool closed = !last && slot(word.sounds[end]) == Slot::geminate;
        for (int i = nucleus + 1; i < end; ++i) closed = closed || is_margin(i);

        Marks shared = 0;
        if (closed) shared |= mark::closed;
        if (closed || slot(word.sounds[nucleus]) == Slot::long_nucleus) shared |= mark::heavy;
        if (s == 0) shared |= mark::initial;
        if (last) shared |= mark::final;
        if (tonic >= 0 && s != tonic) shared |= s < tonic ? mark::pretonic : mark::posttonic;
        for (int i = start; i < end; ++i) {
            word.marks[i] |= shared;
            if (is_margin(i)) word.marks[i] |= i < nucleus ? mark::onset : mark::coda;
        }
        while (is_transparent(word.sounds[start])) ++start;
        word.marks[start] |= mark::starts_syllable;
        start = end;
    }
}

} // namespace etymon
