#include "etymon/models/reflexes.hpp"

namespace etymon {
namespace {

auto refining(std::span<float> probabilities) {
    return [=](const Counts::Row& row, Smoothing smoothing) { row.refine(probabilities, smoothing); };
}

auto refining(std::span<const int> letters, std::span<float> probabilities) {
    return [=](const Counts::Row& row, Smoothing smoothing) {
        if (row.total() <= 0) return;
        for (std::size_t k = 0; k < letters.size(); ++k)
            probabilities[k] = row.probability(letters[k], probabilities[k], smoothing);
    };
}

} // namespace

void ReflexModel::survey(Word source, const SoundTable& table, std::vector<Surroundings>& places) const {
    places.clear();
    for (int i = 0; i <= std::ssize(source); ++i)
        places.emplace_back(source, i, table, contexts_.far, contexts_.reversed);
}

void ReflexModel::add(std::span<const Surroundings> places, std::span<const int> letters, const Path& path,
                      float weight) {
    Move last = Move::match;
    const auto step = [&](Move move, int i, int j) {
        const auto note = [&](int kind, std::span<const Level> levels, int outcome) {
            for (const Level& level : levels) counts_.add(places[i].context(kind++, level.pattern), outcome, weight);
        };
        const bool inserts = move == Move::insertion, drops = move == Move::deletion;
        note(kInsert, contexts_.insert, inserts + 2 * (last == Move::insertion));
        if (inserts) {
            note(kInsertion, contexts_.insertion, letters[j]);
        } else if (i + 1 < std::ssize(places)) {
            note(kDrop, contexts_.drop, drops + 2 * (last == Move::deletion));
            if (!drops) note(kReplacement, contexts_.replacement, letters[j]);
        }
        last = move;
    };
    walk(path, step);
    step(Move::match, static_cast<int>(places.size()) - 1, static_cast<int>(letters.size()));
}

GapChances ReflexModel::gaps(const Surroundings& place, GapChances general) const {
    const auto refine = [&](Choice choice, std::span<const Level> levels, float& first, float& again) {
        back_off(choice, levels, place, [&](const Counts::Row& row, Smoothing smoothing) {
            const auto chance = [&](float without, float with, float so_far) {
                return estimate(with, with + without, so_far, smoothing,
                                static_cast<float>((without > 0) + (with > 0)));
            };
            first = chance(row.count(0), row.count(1), first);
            again = chance(row.count(2), row.count(3), again);
        });
        // No move is ruled out, so that no word has probability 0.
        for (float* probability : {&first, &again}) *probability = std::clamp(*probability, 1e-4F, 1 - 1e-4F);
    };
    refine(kInsert, contexts_.insert, general.insert, general.insert_again);
    if (place.sound() == kEdge) return {general.insert, general.insert_again, 0, 0};
    refine(kDrop, contexts_.drop, general.drop, general.drop_again);
    return general;
}

void ReflexModel::replace(const Surroundings& place, std::initializer_list<int> levels,
                          std::span<float> probabilities) const {
    for (const int level : levels)
        replacements(place, level).refine(probabilities, contexts_.replacement[level].smoothing);
}

void ReflexModel::replace(const Surroundings& place, std::span<float> probabilities) const {
    back_off(kReplacement, contexts_.replacement, place, refining(probabilities));
}

void ReflexModel::insert(const Surroundings& place, std::span<float> probabilities) const {
    back_off(kInsertion, contexts_.insertion, place, refining(probabilities));
}

void ReflexModel::replace(const Surroundings& place, std::span<const int> letters,
                          std::span<float> probabilities) const {
    back_off(kReplacement, contexts_.replacement, place, refining(letters, probabilities));
}

} // namespace etymon
