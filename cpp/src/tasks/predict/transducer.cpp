#include "etymon/tasks/predict/transducer.hpp"

#include <numeric>

#include "etymon/core/rows.hpp"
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

// A cursor forgets the places at either end of its band that are less likely than this. It looks so many places further
// at each step, since a run of sounds may be dropped.
constexpr double kLeastPlace = 1e-7;
constexpr int kLookAhead = 3;
constexpr float kLeastChance = 1e-5F;

void average(std::span<float> into, std::span<const float> other) {
    for (std::size_t k = 0; k < into.size(); ++k) into[k] = (into[k] + other[k]) / 2;
}

} // namespace

Automaton::Automaton(int places, int letters)
    : letters_(letters), stride_(in_whole_lanes(letters)), outputs_(places * kViews * stride_) {
    transitions_.reserve(places);
}

// Of the lattice's columns from `first` on.
auto Automaton::steps(int letter, int first) const {
    return transducer_steps(
        std::span(transitions_).subspan(first), [=, this](int /*i*/, int j) { return view(first + j, kFull)[letter]; },
        [=, this](int /*i*/, int j) { return view(first + j, kInserted)[letter]; });
}

void Automaton::start(Cursor& cursor) const {
    cursor.first = 0, cursor.last = places();
    fill_first_row<SumByLastMove>(std::span(cursor.row, places()), steps(Inventory::kNone, 0));
    settle(cursor);
}

void Automaton::advance(const Cursor& from, int letter, Cursor& cursor) const {
    const int first = cursor.first = from.first;
    cursor.last = std::min(from.last + kLookAhead, places());
    std::fill(from.row + from.last, from.row + cursor.last, ByMove{});
    fill_row<SumByLastMove>(from.row + first, std::span(cursor.row + first, cursor.row + cursor.last), 0,
                            steps(letter, first));
    settle(cursor);
}

void Automaton::settle(Cursor& cursor) const {
    double total = 0; // of the paths that have just given a letter; the others go on from these
    for (int j = cursor.first; j < cursor.last; ++j) total += cursor.row[j].match + cursor.row[j].deletion;
    const double least = kLeastPlace * total, unit = total > 0 ? 1 / total : 0;
    while (cursor.first + 1 < cursor.last && cursor.row[cursor.first].sum() < least) ++cursor.first;
    while (cursor.first + 1 < cursor.last && cursor.row[cursor.last - 1].sum() < least) --cursor.last;
    cursor.next = cursor.first, cursor.certainty = 0;
    for (int j = cursor.first; j < cursor.last; ++j) {
        const ByMove cell = cursor.row[j] = cursor.row[j] * unit;
        cursor.chances[j] = {static_cast<float>(SumByLastMove::extend(cell, transitions_[j].replace)),
                             static_cast<float>(SumByLastMove::extend(cell, transitions_[j].insert))};
        const auto arrived = static_cast<float>(cell.match + cell.deletion);
        cursor.next = arrived > cursor.certainty ? j : cursor.next;
        cursor.certainty = std::max(cursor.certainty, arrived);
    }
}

float Automaton::probability(const Cursor& cursor, int letter) const {
    float sum = 0;
    for (int j = cursor.first; j < cursor.last; ++j)
        sum += cursor.chances[j].replacing * view(j, kFull)[letter] +
               cursor.chances[j].inserting * view(j, kInserted)[letter];
    return sum;
}

Automaton::Outlook Automaton::outlook(const Cursor& cursor, int letter) const {
    Outlook found{{}, cursor.next};
    float inserted = 0, best = cursor.chances[cursor.next].replacing * view(cursor.next, kFull)[letter];
    for (int j = cursor.first; j < cursor.last; ++j) {
        const auto [replacing, inserting] = cursor.chances[j];
        const float* chances = view(j, kFull) + letter;
        for (int k = kPlain; k < kInserted; ++k) found.probabilities[k] += replacing * chances[k * stride_];
        inserted += inserting * chances[kInserted * stride_];
        const float full = replacing * chances[0];
        found.probabilities[kFull] += full;
        found.source = full > best ? j : found.source;
        best = std::max(best, full);
    }
    for (float& probability : found.probabilities) probability += inserted;
    return found;
}

void Automaton::expect(const Cursor& cursor, float* probabilities) const {
    std::array<WeightedRow, 2 * (kMaxWordLength + 1)> terms;
    int count = 0;
    for (int j = cursor.first; j < cursor.last; ++j) {
        terms[count] = {cursor.chances[j].replacing, view(j, kFull)};
        count += cursor.chances[j].replacing >= kLeastChance;
        terms[count] = {cursor.chances[j].inserting, view(j, kInserted)};
        count += cursor.chances[j].inserting >= kLeastChance;
    }
    sum_rows(std::span(terms).first(count), std::span(probabilities, stride_));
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
void Transducer::plain(Sound sound, const Setting& setting, std::span<float> letters, std::span<float> pooled) const {
    setting.reflexes.expect(sound, letters);
    const int itself = setting.reflexes.inventory().letter(sound);
    const float kept = unchanged_ * (itself < setting.own_letters ? 1 : 0.3F);
    for (float& probability : letters) probability *= 1 - kept;
    letters[itself] += kept;
    std::ranges::copy(letters, pooled.begin());
    setting.pooled.columns(sound).refine(pooled, {3, kDiscounted.discount});
    average(letters, pooled);
}

Automaton Transducer::given(Word source, const Setting& setting) const {
    std::vector<float> any_sound = setting.frequencies;
    const float end = std::exchange(any_sound[Inventory::kNone], 0);
    for (float& probability : any_sound) probability /= 1 - end;
    std::vector<Surroundings> places;
    reflexes_.survey(source, setting.prior.sounds(), places);
    Automaton found(static_cast<int>(places.size()), static_cast<int>(any_sound.size()));
    using enum Automaton::View;
    for (int j = 0; j < std::ssize(places); ++j) {
        const Surroundings& place = places[j];
        const auto view = [&](Automaton::View which) { return found.view(j, which); };
        found.transitions_.emplace_back(reflexes_.gaps(place));
        std::ranges::copy(any_sound, view(kInserted).begin());
        reflexes_.insert(place, view(kInserted));
        if (place.sound() == kEdge) {
            for (const auto own : {kFull, kPlain, kLeft, kRight, kFarLeft, kFarRight}) view(own)[Inventory::kNone] = 1;
            break;
        }
        const auto derive = [&](Automaton::View made, Automaton::View from, std::initializer_list<int> by) {
            if (made != from) std::ranges::copy(view(from), view(made).begin());
            reflexes_.replace(place, by, view(made));
        };
        const std::span<float> prior = view(kPlain), spare = view(kFull);
        plain(place.sound(), setting, prior, spare);
        derive(kFull, kPlain, {kClass});
        for (std::size_t k = 0; k < prior.size(); ++k) prior[k] = 0.8F * prior[k] + 0.2F * spare[k];
        derive(kPlain, kPlain, {kSound});
        derive(kRight, kPlain, {kTypes});
        derive(kLeft, kRight, {kLeftClass, kLeftSound});
        derive(kRight, kRight, {kRightClass, kRightSound});
        derive(kFarLeft, kPlain, {kFarLeftClass, kFarLeftSound});
        derive(kFarRight, kPlain, {kFarRightSound});
        derive(kFull, kLeft, {});
        average(view(kFull), view(kRight));
        derive(kFull, kFull, {kBothSounds});
    }
    return found;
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
    // Long words repeat their sounds, so each two are scored once.
    Inventory sources, targets;
    for (const Sound sound : source) sources.add(sound);
    for (const Sound sound : target) targets.add(sound);
    std::vector<double> table(sources.size() * targets.size());
    for (int k = 1; k < std::ssize(table); ++k)
        table[k] = score(sources.sound(k / targets.size()), targets.sound(k % targets.size()));
    const auto known = [&](Sound x, Sound y) { return table[sources.letter(x) * targets.size() + targets.letter(y)]; };
    const StepsOf scores{[&](int i, int j) { return known(source[i], target[j]); },
                         [&](int i, int /*j*/) { return known(source[i], kGap); },
                         [&](int /*i*/, int j) { return known(kGap, target[j]); }};
    lattice.best<MaxScore>(static_cast<int>(source.size()), static_cast<int>(target.size()), scores, path);
}

} // namespace etymon::predict
