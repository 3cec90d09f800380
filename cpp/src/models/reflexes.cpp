#include "etymon/models/reflexes.hpp"

namespace etymon {

void ReflexModel::survey(Word source, const SoundTable& table, std::vector<Surroundings>& places) const {
    places.clear();
    for (int i = 0; i <= std::ssize(source); ++i)
        places.emplace_back(source, i, table, contexts_.far, contexts_.reversed);
}

void ReflexModel::add(std::span<const Surroundings> places, std::span<const int> letters, const Path& path,
                      float weight) {
    for_each_choice(static_cast<int>(places.size()) - 1, letters, path, [&](Reflex choice, int i, int outcome) {
        const auto levels = choice == Reflex::replacement ? contexts_.replacement
                            : choice == Reflex::insertion ? contexts_.insertion
                            : choice == Reflex::insert    ? contexts_.insert
                                                          : contexts_.drop;
        for (int kind = static_cast<int>(choice); const Level& level : levels)
            counts_.add(places[i].context(kind++, level.pattern), outcome, weight);
    });
}

GapChances ReflexModel::gaps(const Surroundings& place) const {
    const auto refine = [&](Reflex choice, std::span<const Level> levels, float& first, float& again) {
        back_off(choice, levels, place, [&](const Counts::Row& row, Smoothing smoothing) {
            first = gap_chance(row.count(0), row.count(1), first, smoothing);
            again = gap_chance(row.count(2), row.count(3), again, smoothing);
        });
    };
    GapChances gaps;
    refine(Reflex::insert, contexts_.insert, gaps.insert, gaps.insert_again);
    refine(Reflex::drop, contexts_.drop, gaps.drop, gaps.drop_again);
    return bounded(gaps, place.sound() == kEdge);
}

void ReflexModel::replace(const Surroundings& place, std::initializer_list<int> levels,
                          std::span<float> probabilities) const {
    for (const int level : levels)
        replacements(place, level).refine(probabilities, contexts_.replacement[level].smoothing);
}

void ReflexModel::insert(const Surroundings& place, std::span<float> probabilities) const {
    back_off(Reflex::insertion, contexts_.insertion, place,
             [&](const Counts::Row& row, Smoothing smoothing) { row.refine(probabilities, smoothing); });
}

} // namespace etymon
