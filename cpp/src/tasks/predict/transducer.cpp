#include "etymon/tasks/predict/transducer.hpp"

#include <numeric>

#include "etymon/tasks/predict/places.hpp"

namespace etymon::predict {
namespace {

constexpr Question kHere{Position::here, Detail::sound}, kHereType{Position::here, Detail::type},
    kPrevious{Position::previous, Detail::sound}, kPreviousType{Position::previous, Detail::type},
    kNext{Position::next, Detail::sound}, kNextType{Position::next, Detail::type};
constexpr Pattern kPlace{kHereType, kPreviousType, {Position::next, Detail::is_edge}};
constexpr Smoothing kCautious{2, kDiscounted.discount};

enum Replacement : std::int8_t {
    kClass,
    kSound,
    kTypes,
    kLeftClass,
    kLeftSound,
    kRightClass,
    kRightSound,
    kBothSounds,
    kFarLeftClass,
    kFarLeftSound,
    kFarRightSound
};

template <class... Patterns>
constexpr std::array<Level, sizeof...(Patterns)> levels(Smoothing smoothing, Patterns... patterns) {
    return {Level{patterns, smoothing}...};
}

// In the order of Replacement.
constexpr auto kReplacement = levels(
    kDiscounted, Pattern{{{Position::here, Detail::sound_class}}}, Pattern{kHere},
    Pattern{kHere, kPreviousType, kNextType}, Pattern{kHere, {Position::previous, Detail::sound_class}},
    Pattern{kHere, kPrevious}, Pattern{kHere, {Position::next, Detail::sound_class}}, Pattern{kHere, kNext},
    Pattern{kHere, kPrevious, kNext}, Pattern{kHere, {Position::like_before, Detail::sound_class}},
    Pattern{kHere, {Position::like_before, Detail::sound}}, Pattern{kHere, {Position::nucleus_after, Detail::sound}});
constexpr auto insertion_levels(Smoothing smoothing) {
    return levels(smoothing, kPlace, Pattern{kPrevious, kHereType}, Pattern{kHere}, Pattern{kHere, kPrevious});
}
constexpr auto kInsertion = insertion_levels(kDiscounted), kInsert = insertion_levels(kCautious);
constexpr auto kDrop = levels(kCautious, kPlace, Pattern{kHere}, Pattern{kHere, kPreviousType, kNextType},
                              Pattern{kHere, kPrevious}, Pattern{kHere, kNext}, Pattern{kHere, kPrevious, kNext});

std::array<Context, 3> contexts_after(Word source, int next, Sound last) {
    const Sound x = sound_at(source, next), left = sound_at(source, next - 1);
    return {context(0, last, x), context(1, last, x, left), context(2, last, x, left, sound_at(source, next + 1))};
}

void average(std::vector<float>& into, std::span<const float> other) {
    for (std::size_t k = 0; k < into.size(); ++k) into[k] = (into[k] + other[k]) / 2;
}

} // namespace

auto Automaton::steps(int letter) const {
    return transducer_steps(
        transitions_, [this, letter](int /*i*/, int j) { return outputs_[j].replacement[Output::kFull][letter]; },
        [this, letter](int /*i*/, int j) { return outputs_[j].insertion[letter]; });
}

Cursor Automaton::start() const {
    std::vector<ByMove> row(outputs_.size());
    fill_first_row<SumByLastMove>(std::span(row), steps(Inventory::kNone));
    return cursor_at(std::move(row));
}

Cursor Automaton::after(const Cursor& cursor, int letter) const {
    std::vector<ByMove> row(outputs_.size());
    fill_row<SumByLastMove>(cursor.row.data(), std::span(row), 0, steps(letter));
    return cursor_at(std::move(row));
}

Cursor Automaton::cursor_at(std::vector<ByMove> row) const {
    double total = 0; // of the paths that have just given a letter; the others go on from these
    for (const ByMove& cell : row) total += cell.match + cell.deletion;
    Cursor cursor{std::move(row), std::vector<Cursor::Chances>(outputs_.size()), 0, 0};
    for (int j = 0; j < std::ssize(outputs_); ++j) {
        const ByMove cell = cursor.row[j] = cursor.row[j] * (1 / total);
        cursor.chances[j] = {static_cast<float>(SumByLastMove::extend(cell, transitions_[j].replace)),
                             static_cast<float>(SumByLastMove::extend(cell, transitions_[j].insert))};
        if (const auto arrived = static_cast<float>(cell.match + cell.deletion); arrived > cursor.certainty) {
            cursor.certainty = arrived;
            cursor.next = j;
        }
    }
    return cursor;
}

float Automaton::probability(const Cursor& cursor, int letter, Output::View view) const {
    float sum = 0;
    for (std::size_t j = 0; j < outputs_.size(); ++j) {
        sum += cursor.chances[j].replacing * outputs_[j].replacement[view][letter] +
               cursor.chances[j].inserting * outputs_[j].insertion[letter];
    }
    return sum;
}

int Automaton::likeliest_source(const Cursor& cursor, int letter) const {
    const auto weight = [&](int j) {
        return cursor.chances[j].replacing * outputs_[j].replacement[Output::kFull][letter];
    };
    int best = cursor.next;
    for (int j = 0; j < std::ssize(outputs_); ++j)
        if (weight(j) > weight(best)) best = j;
    return best;
}

void Automaton::expect(const Cursor& cursor, std::span<float> probabilities) const {
    std::ranges::fill(probabilities, 0.0F);
    const auto add = [&](float weight, std::span<const float> letters) {
        if (weight < 1e-5F) return;
        for (std::size_t k = 0; k < letters.size(); ++k) probabilities[k] += weight * letters[k];
    };
    for (std::size_t j = 0; j < outputs_.size(); ++j) {
        add(cursor.chances[j].replacing, outputs_[j].replacement[Output::kFull]);
        add(cursor.chances[j].inserting, outputs_[j].insertion);
    }
}

Transducer::Transducer(const Corpus& corpus, std::span<const AlignedPair> pairs, bool reversed, const Inventory& target,
                       const SoundTable& table)
    : reflexes_({kReplacement, kInsertion, kInsert, kDrop, true, reversed}), pairs_(static_cast<int>(pairs.size())) {
    const auto each_column = [&](auto&& visit) {
        for (const auto& [s, t, path] : pairs) for_each_column(path, corpus.word(s), corpus.word(t), visit);
    };
    for (const auto& [s, t, path] : pairs) learn(corpus.word(s), corpus.word(t), path, target, table);
    float kinds = 2, kept = 1;
    each_column([&](Sound x, Sound y) {
        if (x != kGap && y != kGap && columns(x).count(target.letter(y)) == 0) {
            kinds += 1;
            kept += static_cast<float>(x == y);
        }
        reflexes_.add(x, target.letter(y));
        sources_.add(y, x + 1);
        columns_ += 1;
    });
    unchanged_ = kept / kinds;
    constexpr float kPriorColumns = 15,
                    kPriorCost = 2; // a poor mean to be drawn towards, so that few words prove little
    double nats = kPriorColumns * kPriorCost;
    each_column([&](Sound x, Sound y) {
        const Counts::Row row = columns(x);
        nats -= std::log(estimate(row.count(target.letter(y)) - 1, row.total() - 1, x == y ? 0.6F : 0.03F, {2}));
    });
    cost_ = static_cast<float>(nats) / (columns_ + kPriorColumns);
}

void Transducer::learn(Word source, Word target, const Path& path, const Inventory& inventory,
                       const SoundTable& table) {
    std::vector<Surroundings> places;
    reflexes_.survey(source, table, places);
    std::vector<int> letters(target.size());
    std::ranges::transform(target, letters.begin(), [&](Sound sound) { return inventory.letter(sound); });
    walk(path, [&](Move move, int i, int j) {
        if (move != Move::match) return;
        const auto by = [&](Replacement level, float general) {
            return reflexes_.replacements(places[i], level).probability(letters[j], general, kDiscounted);
        };
        const float general = by(kSound, source[i] == target[j] ? 0.5F : 0.03F);
        conditioning_.add(by(kBothSounds, (by(kLeftSound, general) + by(kRightSound, general)) / 2), general);
    });
    reflexes_.add(places, letters, path);
    for (int j = 0; const int used : used_before(path)) {
        for (const Context seen : contexts_after(source, used, sound_at(target, j - 1)))
            recalled_.add(seen, inventory.letter(sound_at(target, j)));
        ++j;
    }
}

// The replacement of a sound before the pair's own counts for it: the sound itself or one like it, and what it becomes
// when other languages have it.
std::vector<float> Transducer::plain(Sound sound, const Setting& setting) const {
    std::vector<float> letters(setting.frequencies.size());
    setting.reflexes.expect(sound, letters);
    const int itself = setting.reflexes.inventory().letter(sound);
    const float kept = unchanged_ * (itself < setting.own_letters ? 1 : 0.3F);
    for (float& probability : letters) probability *= 1 - kept;
    letters[itself] += kept;
    std::vector<float> pooled = letters;
    setting.pooled.columns(sound).refine(pooled, {3, kDiscounted.discount});
    average(letters, pooled);
    return letters;
}

Automaton Transducer::given(Word source, const Setting& setting) const {
    std::vector<float> any_sound = setting.frequencies;
    const float end = std::exchange(any_sound[Inventory::kNone], 0);
    for (float& probability : any_sound) probability /= 1 - end;
    std::vector<Surroundings> places;
    reflexes_.survey(source, setting.prior.sounds(), places);
    std::vector<Transitions> transitions;
    std::vector<Output> outputs;
    transitions.reserve(places.size()), outputs.reserve(places.size());
    for (const Surroundings& place : places) {
        transitions.emplace_back(reflexes_.gaps(place));
        auto& [views, insertion] = outputs.emplace_back();
        reflexes_.insert(place, insertion = any_sound);
        if (place.sound() == kEdge) {
            views.fill(std::vector<float>(any_sound.size()));
            for (auto& view : views) view[Inventory::kNone] = 1;
            break;
        }
        const auto derive = [&](std::vector<float> letters, std::initializer_list<int> by) {
            reflexes_.replace(place, by, letters);
            return letters;
        };
        std::vector<float> prior = plain(place.sound(), setting);
        const std::vector<float> by_class = derive(prior, {kClass});
        for (std::size_t k = 0; k < prior.size(); ++k) prior[k] = 0.8F * prior[k] + 0.2F * by_class[k];
        views[Output::kPlain] = derive(std::move(prior), {kSound});
        std::vector<float> typed = derive(views[Output::kPlain], {kTypes});
        views[Output::kLeft] = derive(typed, {kLeftClass, kLeftSound});
        views[Output::kRight] = derive(std::move(typed), {kRightClass, kRightSound});
        views[Output::kFarLeft] = derive(views[Output::kPlain], {kFarLeftClass, kFarLeftSound});
        views[Output::kFarRight] = derive(views[Output::kPlain], {kFarRightSound});
        views[Output::kFull] = views[Output::kLeft];
        average(views[Output::kFull], views[Output::kRight]);
        reflexes_.replace(place, {kBothSounds}, views[Output::kFull]);
    }
    return {std::move(transitions), std::move(outputs)};
}

void Transducer::recall(Word source, int next, Sound last, std::span<float> probabilities) const {
    for (const Context seen : contexts_after(source, next, last)) recalled_[seen].refine(probabilities, kDiscounted);
}

float Transducer::backward(Sound source, Sound target, const SoundPrior& prior) const {
    const float frequency = (columns(source).total() + 0.5F) / (columns_ + 20);
    const float alike = target == kGap || source == kGap ? 1 : 0.2F + 4 * prior.likeness(source, target);
    const float general = source == target ? unchanged_ : std::min((1 - unchanged_) * frequency * alike, 0.5F);
    return sources_.columns(target).probability(source + 1, general, kCautious);
}

// The best path for P(source word | target word); its deletions are the source sounds that the target does not explain.
void Transducer::align(Word source, Word target, const SoundPrior& prior, Lattice& lattice, Path& path) const {
    const float added = (sources_.columns(kGap).total() + 1) / (columns_ + 10);
    const auto score = [&](Sound x, Sound y) -> double {
        return std::log((y == kGap ? added : 1 - added) * backward(x, y, prior));
    };
    const StepsOf scores{[&](int i, int j) { return score(source[i], target[j]); },
                         [&](int i, int /*j*/) { return score(source[i], kGap); },
                         [&](int /*i*/, int j) { return score(kGap, target[j]); }};
    lattice.best<MaxScore>(static_cast<int>(source.size()), static_cast<int>(target.size()), scores, path);
}

} // namespace etymon::predict
