#include "etymon/tasks/predict/phonotactics.hpp"

namespace etymon::prediction {
namespace {

enum Question : std::int8_t {
    kAny,
    kLastType,
    kLast,
    kLastTwo,
    kLastThree,
    kAll,
    kTypes,
    kSyllables,
    kLastVowel,
    kQuestions
};

std::array<Context, kQuestions> contexts(Word before, const Phonetics& phonetics) {
    const int n = static_cast<int>(before.size());
    const Sound a = sound_at(before, n - 1), b = sound_at(before, n - 2), c = sound_at(before, n - 3);
    int vowels = 0;
    Sound vowel = kEdge;
    for (const Sound sound : before) {
        if (phonetics.type(sound) != kVowel) continue;
        ++vowels;
        vowel = sound;
    }
    const int type = phonetics.type(a);
    return {context(kAny),
            context(kLastType, type),
            context(kLast, a),
            context(kLastTwo, a, b),
            context(kLastThree, a, b, c),
            whole(before),
            context(kTypes, type, phonetics.type(b)),
            context(kSyllables, type, phonetics.type(b), phonetics.type(c), vowels),
            context(kLastVowel, type, vowel)};
}

} // namespace

Phonotactics::Phonotactics(const Corpus& corpus, int language, const Phonetics& phonetics) {
    for (const int w : corpus.words_of_language(language)) {
        const Word word = corpus.word(w);
        for (int j = 0; j <= std::ssize(word); ++j) {
            const Sound sound = sound_at(word, j);
            alphabet_.add(sound);
            const auto asked = contexts(word.first(j), phonetics);
            const int letter = alphabet_.letter(sound);
            const float shorter =
                counts_.refined(asked[kLast], letter, counts_.refined(asked[kLastType], letter, 0.02F));
            repetition_.add(counts_.refined(asked[kAll], letter, shorter), shorter);
            for (const Context seen : asked) counts_.add(seen, letter);
        }
    }
}

std::vector<float> Phonotactics::frequencies(int letters) const {
    std::vector<float> shares(letters, 1 / static_cast<float>(letters));
    counts_.refine(context(kAny), shares);
    return shares;
}

void Phonotactics::expect(Word before, std::span<const float> frequencies, const Phonetics& phonetics,
                          Views& views) const {
    const auto asked = contexts(before, phonetics);
    const auto derive = [&](View view, View from, std::initializer_list<Question> questions) {
        views[view] = views[from];
        for (const Question question : questions) counts_.refine(asked[question], views[view]);
    };
    views[kShape].assign(frequencies.begin(), frequencies.end());
    counts_.refine(asked[kLastType], views[kShape]);
    derive(kBigram, kShape, {kLast});
    derive(kFourGram, kBigram, {kLastTwo, kLastThree});
    derive(kBeginning, kBigram, {kAll});
    derive(kHarmony, kShape, {kLastVowel});
    derive(kShape, kShape, {kTypes, kSyllables});
}

int Phonotactics::words_beginning(Word before, int letter) const { return counts_.count(whole(before), letter); }

} // namespace etymon::prediction
