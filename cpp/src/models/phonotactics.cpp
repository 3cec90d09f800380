#include "etymon/models/phonotactics.hpp"

namespace etymon {
namespace {

Context context_after(Word before, History history, const SoundTable& table) {
    const auto back = [&](int steps) { return sound_at(before, static_cast<int>(before.size()) - steps); };
    const auto type = [&](int steps) { return table.type_id(back(steps)); };
    const auto is_vowel = [&](Sound sound) { return table.is(sound, SoundType::vowel); };
    switch (history) {
    case History::nothing:
        return context(history);
    case History::last_type:
        return context(history, type(1));
    case History::last:
        return context(history, back(1));
    case History::last_two:
        return context(history, back(1), back(2));
    case History::last_three:
        return context(history, back(1), back(2), back(3));
    case History::all:
        return context_of(before);
    case History::last_two_types:
        return context(history, type(1), type(2));
    case History::shape:
        return context(history, type(1), type(2), type(3), static_cast<int>(std::ranges::count_if(before, is_vowel)));
    case History::last_vowel:
        break;
    }
    const auto vowel = std::find_if(before.rbegin(), before.rend(), is_vowel);
    return context(history, type(1), vowel == before.rend() ? kEdge : *vowel);
}

} // namespace

void Phonotactics::add(Word word, const SoundTable& table, float weight) {
    for (int j = 0; j <= std::ssize(word); ++j)
        for (const Level& level : levels_)
            counts_.add(context_after(word.first(j), level.history, table), inventory_.letter(sound_at(word, j)),
                        weight);
}

Counts::Row Phonotactics::after(Word before, History history, const SoundTable& table) const {
    return counts_[context_after(before, history, table)];
}

void Phonotactics::probabilities(Word word, const SoundTable& table, std::vector<float>& found) const {
    found.assign(word.size() + 1, 1 / static_cast<float>(std::max(inventory_.size(), kUsualInventory)));
    for (int j = 0; j <= std::ssize(word); ++j) {
        const int letter = inventory_.letter(sound_at(word, j));
        for (const auto& [history, smoothing] : levels_)
            found[j] = after(word.first(j), history, table).probability(letter, found[j], smoothing);
    }
}

} // namespace etymon
