#include "etymon/tasks/predict/transducer.hpp"

#include <numeric>

namespace etymon::prediction {
namespace {

// What is predicted from a neighbourhood. Each has counts of its own for every question.
enum Topic : std::int8_t { kReplacement, kInsertion, kInsert, kInsertAgain, kDrop, kDropAgain, kTopics };

enum Question : std::int8_t {
    kPlace, // the types of the sound and of the one before it, and whether it is the last
    kSound,
    kTypes,
    kPrevious,
    kLeftSound,
    kRightSound,
    kBothSounds,
    kClass,
    kLeftClass,
    kRightClass,
    kFarLeftClass,
    kFarLeftSound,
    kFarRightSound,
    kQuestions
};

// The contexts that are not of a neighbourhood.
enum Other : std::int8_t {
    kForward = int{kTopics} * kQuestions,
    kBackward,
    kSourceSound,
    kAfter,
    kAfterTwo,
    kAfterThree
};

// The questions that each topic asks, the most general first.
constexpr std::array kReplacementQuestions{kClass,        kSound,        kTypes,        kLeftClass,
                                           kLeftSound,    kRightClass,   kRightSound,   kBothSounds,
                                           kFarLeftClass, kFarLeftSound, kFarRightSound};
constexpr std::array kInsertionQuestions{kPlace, kPrevious, kSound, kLeftSound};
constexpr std::array kDropQuestions{kPlace, kSound, kTypes, kLeftSound, kRightSound, kBothSounds};

// The sounds around one source sound.
class Neighbourhood {
public:
    Neighbourhood(Word word, int i, int onward, const Phonetics& phonetics) {
        const Sound x = sound_at(word, i), left = sound_at(word, i - 1), right = sound_at(word, i + 1);
        const Sound far_left = distant_before(word, i, onward, phonetics),
                    far_right = distant_after(word, i, onward, phonetics);
        const auto type = [&](Sound sound) { return phonetics.type(sound); };
        answers_[kPlace] = {type(x), type(left), static_cast<int>(right == kEdge)};
        answers_[kSound] = {x};
        answers_[kTypes] = {x, type(left), type(right)};
        answers_[kPrevious] = {left, type(x)};
        answers_[kLeftSound] = {x, left};
        answers_[kRightSound] = {x, right};
        answers_[kBothSounds] = {x, left, right};
        answers_[kClass] = {phonetics.sound_class(x)};
        answers_[kLeftClass] = {x, phonetics.sound_class(left)};
        answers_[kRightClass] = {x, phonetics.sound_class(right)};
        answers_[kFarLeftClass] = {x, phonetics.sound_class(far_left)};
        answers_[kFarLeftSound] = {x, far_left};
        answers_[kFarRightSound] = {x, far_right};
    }

    Context operator()(Topic topic, Question question) const {
        const auto [a, b, c] = answers_[question];
        return context(topic * int{kQuestions} + question, a, b, c);
    }

private:
    // For a tone, the first sound of its syllable; for another sound, the last one of its type.
    static Sound distant_before(Word word, int i, int onward, const Phonetics& phonetics) {
        const int type = phonetics.type(sound_at(word, i));
        Sound onset = kEdge;
        for (i -= onward; sound_at(word, i) != kEdge; i -= onward) {
            const int other = phonetics.type(word[i]);
            if (type == kTone && (other == kTone || other == kBoundary)) break;
            if (other == type) return word[i];
            if (type == kTone) onset = word[i];
        }
        return onset;
    }

    // The next tone, or else the next vowel.
    static Sound distant_after(Word word, int i, int onward, const Phonetics& phonetics) {
        for (const int type : {kTone, kVowel})
            for (int k = i + onward; sound_at(word, k) != kEdge; k += onward)
                if (phonetics.type(word[k]) == type) return word[k];
        return kEdge;
    }

    std::array<std::array<int, 3>, kQuestions> answers_{};
};

std::array<Context, 3> contexts_after(Word source, int next, Sound last) {
    const Sound x = sound_at(source, next), left = sound_at(source, next - 1);
    return {context(kAfter, last, x), context(kAfterTwo, last, x, left),
            context(kAfterThree, last, x, left, sound_at(source, next + 1))};
}

void average(std::vector<float>& into, std::span<const float> other) {
    for (std::size_t k = 0; k < into.size(); ++k) into[k] = (into[k] + other[k]) / 2;
}

void normalize(std::vector<float>& values) {
    const float unit = 1 / std::accumulate(values.begin(), values.end(), 0.0F);
    for (float& value : values) value *= unit;
}

// No move is ruled out, so that no word has probability 0.
float possible(float probability) { return std::clamp(probability, 1e-4F, 1 - 1e-4F); }

} // namespace

Cursor Reading::start() const {
    Cursor arrivals{std::vector<float>(positions_.size()), std::vector<float>(positions_.size())};
    arrivals.replacing[0] = 1;
    return settled(std::move(arrivals));
}

Cursor Reading::after(const Cursor& cursor, int letter) const {
    Cursor arrivals{std::vector<float>(positions_.size()), std::vector<float>(positions_.size())};
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        const Position& position = positions_[i];
        arrivals.inserting[i] = cursor.inserting[i] * position.insertion[letter];
        if (i + 1 < positions_.size())
            arrivals.replacing[i + 1] = cursor.replacing[i] * position.replacement[Position::kFull][letter];
    }
    return settled(std::move(arrivals));
}

// From the weights of arriving at each position by a replacement and by an insertion, through any deletions, to the
// next target sound.
Cursor Reading::settled(Cursor arrivals) const {
    auto& [replacing, inserting, next, certainty] = arrivals;
    float total = 0, dropped = 0;
    for (std::size_t i = 0; i < positions_.size(); ++i) total += replacing[i] + inserting[i];
    certainty = 0;
    for (int i = 0; i < std::ssize(positions_); ++i) {
        const Position& at = positions_[i];
        const float replaced = replacing[i] / total, inserted = inserting[i] / total;
        if (replaced + inserted > certainty) {
            certainty = replaced + inserted;
            next = i;
        }
        const float fresh = replaced * (1 - at.insert) + inserted * (1 - at.insert_again);
        const float running = dropped * (1 - at.insert);
        inserting[i] = (replaced + dropped) * at.insert + inserted * at.insert_again;
        replacing[i] = fresh * (1 - at.drop) + running * (1 - at.drop_again);
        dropped = fresh * at.drop + running * at.drop_again;
    }
    return arrivals;
}

float Reading::probability(const Cursor& cursor, int letter, Position::View view) const {
    float sum = 0;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        sum += cursor.replacing[i] * positions_[i].replacement[view][letter] +
               cursor.inserting[i] * positions_[i].insertion[letter];
    }
    return sum;
}

int Reading::likeliest_source(const Cursor& cursor, int letter) const {
    const auto weight = [&](int i) { return cursor.replacing[i] * positions_[i].replacement[Position::kFull][letter]; };
    int best = cursor.next;
    for (int i = 0; i < std::ssize(positions_); ++i)
        if (weight(i) > weight(best)) best = i;
    return best;
}

void Reading::expect(const Cursor& cursor, std::span<float> probabilities) const {
    std::ranges::fill(probabilities, 0.0F);
    const auto add = [&](float weight, std::span<const float> letters) {
        if (weight < 1e-5F) return;
        for (std::size_t k = 0; k < letters.size(); ++k) probabilities[k] += weight * letters[k];
    };
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        add(cursor.replacing[i], positions_[i].replacement[Position::kFull]);
        add(cursor.inserting[i], positions_[i].insertion);
    }
}

Transducer::Transducer(const AlignedSets& sets, std::span<const AlignedPair> pairs, const Alphabet& alphabet,
                       const Phonetics& phonetics)
    : onward_(sets.is_mirrored() ? -1 : 1) {
    const Corpus& corpus = sets.corpus();
    float kinds = 2, kept = 1;
    for (const AlignedPair& pair : pairs) {
        const Word source = corpus.word(pair.source), target = corpus.word(pair.target);
        learn(source, target, pair.path, alphabet, phonetics);
        for_each_column(pair.path, source, target, [&](Sound x, Sound y) {
            if (x != kGap && y != kGap && columns(x, y) == 0) {
                kinds += 1;
                kept += static_cast<float>(x == y);
            }
            counts_.add(context(kForward, x), y);
            counts_.add(context(kBackward, y), x);
            counts_.add(context(kSourceSound), x);
        });
    }
    unchanged_ = kept / kinds;
}

void Transducer::learn(Word source, Word target, const Path& path, const Alphabet& alphabet,
                       const Phonetics& phonetics) {
    Move last = Move::match;
    const std::vector<int> used = used_before(path);
    const auto step = [&](Move move, int i, int j) {
        const Neighbourhood around(source, i, onward_, phonetics);
        const auto note = [&](Topic topic, std::span<const Question> questions, int outcome) {
            for (const Question question : questions) counts_.add(around(topic, question), outcome);
        };
        const int letter = alphabet.letter(sound_at(target, j));
        const bool inserts = move == Move::insertion, drops = move == Move::deletion;
        note(last == Move::insertion ? kInsertAgain : kInsert, kInsertionQuestions, static_cast<int>(inserts));
        if (inserts) {
            note(kInsertion, kInsertionQuestions, letter);
        } else if (i < std::ssize(source)) {
            note(last == Move::deletion ? kDropAgain : kDrop, kDropQuestions, static_cast<int>(drops));
            if (!drops) {
                const auto given = [&](Question question, float prior) {
                    return counts_.refined(around(kReplacement, question), letter, prior);
                };
                const float shorter = given(kSound, source[i] == target[j] ? 0.5F : 0.03F);
                conditioning_.add(given(kBothSounds, (given(kLeftSound, shorter) + given(kRightSound, shorter)) / 2),
                                  shorter);
                note(kReplacement, kReplacementQuestions, letter);
            }
        }
        if (!drops)
            for (const Context seen : contexts_after(source, used[j], sound_at(target, j - 1)))
                counts_.add(seen, letter);
        last = move;
    };
    walk(path, step);
    step(Move::match, static_cast<int>(source.size()), static_cast<int>(target.size()));
}

// The replacement of a sound before the pair's own counts for it: the sound itself or one like it, and what it becomes
// when other languages have it.
std::vector<float> Transducer::plain(Sound sound, const Setting& setting) const {
    std::vector<float> letters(setting.alphabet.size());
    for (int k = 1; k < std::ssize(letters); ++k)
        letters[k] = std::sqrt(setting.frequencies[k]) * setting.phonetics.likeness(sound, setting.alphabet.sound(k));
    normalize(letters);
    const int itself = setting.alphabet.letter(sound);
    const float kept = unchanged_ * (itself < setting.own_letters ? 1 : 0.3F);
    for (float& probability : letters) probability *= 1 - kept;
    letters[itself] += kept;
    std::vector<float> pooled = letters;
    setting.pooled.refine(pooled_context(sound), pooled, 3);
    average(letters, pooled);
    return letters;
}

Reading Transducer::read(Word source, const Setting& setting) const {
    std::vector<float> any_sound = setting.frequencies;
    any_sound[Alphabet::kEnd] = 0;
    normalize(any_sound);
    std::vector<Position> positions(source.size() + 1);
    for (int i = 0; i <= std::ssize(source); ++i) {
        const Neighbourhood around(source, i, onward_, setting.phonetics);
        const auto chance = [&](Topic topic, std::span<const Question> questions, float probability) {
            for (const Question question : questions)
                probability = counts_.refined(around(topic, question), 1, probability, 2);
            return possible(probability);
        };
        Position& at = positions[i];
        at.insert = chance(kInsert, kInsertionQuestions, 0.05F);
        at.insert_again = chance(kInsertAgain, kInsertionQuestions, 0.4F);
        at.insertion = any_sound;
        for (const Question question : kInsertionQuestions) counts_.refine(around(kInsertion, question), at.insertion);
        auto& views = at.replacement;
        if (i == std::ssize(source)) {
            views.fill(std::vector<float>(any_sound.size()));
            for (auto& view : views) view[Alphabet::kEnd] = 1;
            break;
        }
        at.drop = chance(kDrop, kDropQuestions, 0.08F);
        at.drop_again = chance(kDropAgain, kDropQuestions, 0.5F);

        const auto derive = [&](std::vector<float> letters, std::initializer_list<Question> questions) {
            for (const Question question : questions) counts_.refine(around(kReplacement, question), letters);
            return letters;
        };
        std::vector<float> prior = plain(source[i], setting);
        const std::vector<float> by_class = derive(prior, {kClass});
        for (std::size_t k = 0; k < prior.size(); ++k) prior[k] = 0.8F * prior[k] + 0.2F * by_class[k];
        views[Position::kPlain] = derive(prior, {kSound});
        const std::vector<float> typed = derive(views[Position::kPlain], {kTypes});
        views[Position::kLeft] = derive(typed, {kLeftClass, kLeftSound});
        views[Position::kRight] = derive(typed, {kRightClass, kRightSound});
        views[Position::kFarLeft] = derive(views[Position::kPlain], {kFarLeftClass, kFarLeftSound});
        views[Position::kFarRight] = derive(views[Position::kPlain], {kFarRightSound});
        views[Position::kFull] = views[Position::kLeft];
        average(views[Position::kFull], views[Position::kRight]);
        counts_.refine(around(kReplacement, kBothSounds), views[Position::kFull]);
    }
    return Reading(std::move(positions));
}

void Transducer::recall(Word source, int next, Sound last, std::span<float> probabilities) const {
    for (const Context seen : contexts_after(source, next, last)) counts_.refine(seen, probabilities);
}

int Transducer::columns(Sound source, Sound target) const { return counts_.count(context(kForward, source), target); }

int Transducer::columns(Sound source) const { return counts_.total(context(kForward, source)); }

float Transducer::backward(Sound source, Sound target, const Phonetics& phonetics) const {
    const float frequency =
        (static_cast<float>(columns(source)) + 0.5F) / (static_cast<float>(counts_.total(context(kSourceSound))) + 20);
    const float alike = target == kGap || source == kGap ? 1 : 0.2F + 4 * phonetics.likeness(source, target);
    const float prior = source == target ? unchanged_ : std::min((1 - unchanged_) * frequency * alike, 0.5F);
    return counts_.refined(context(kBackward, target), source, prior, 2);
}

// The best path for P(source word | target word); its deletions are the source sounds that the target does not explain.
void Transducer::align(Word source, Word target, const Phonetics& phonetics, Lattice& lattice, Path& path) const {
    const float added = (static_cast<float>(counts_.total(context(kBackward, kGap))) + 1) /
                        (static_cast<float>(counts_.total(context(kSourceSound))) + 10);
    const auto score = [&](Sound x, Sound y) -> double {
        return std::log((y == kGap ? added : 1 - added) * backward(x, y, phonetics));
    };
    const StepsOf scores{[&](int i, int j) { return score(source[i], target[j]); },
                         [&](int i, int /*j*/) { return score(source[i], kGap); },
                         [&](int /*i*/, int j) { return score(kGap, target[j]); }};
    lattice.best<MaxScore>(static_cast<int>(source.size()), static_cast<int>(target.size()), scores, path);
}

} // namespace etymon::prediction
