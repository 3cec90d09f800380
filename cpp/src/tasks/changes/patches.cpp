// Telling a patch by a sample of the words that it alters.
#include "etymon/tasks/changes/patches.hpp"

#include <algorithm>

#include "etymon/core/codes.hpp"

namespace etymon::changes {
namespace {

constexpr double kPatchBits = 40;
constexpr double kMostWords = 0.6;
constexpr std::size_t kSample = 24; // words

Derivations sample(const Derivations& list, const auto& is_wanted) {
    std::vector<int> wanted;
    for (int w = 0; w < list.word_count(); ++w)
        if (is_wanted(w)) wanted.push_back(w);
    std::vector<Etymology> some;
    const std::size_t count = std::min(wanted.size(), kSample);
    some.reserve(count);
    for (std::size_t k = 0; k < count; ++k) some.push_back(list.word(wanted[k * wanted.size() / count]));
    return list.with_words(std::move(some));
}

// Whether the change at `place` turned sounds of a word into others, and none of them is left in the end.
bool is_in_vain(const Derivations& list, int w, int place) {
    const MarkedWord &before = list.before(w, place).form, &after = list.before(w, place + 1).form;
    const std::vector<int>& left = list.history(w).back().form.origins;
    if (before.size() != after.size()) return false;
    for (int i = 0; i < after.size(); ++i)
        if (before.sounds[i] != after.sounds[i] && std::ranges::count(left, after.origins[i]) > 0) return false;
    return true;
}

double bits_in(const Derivations& with, int place) {
    Derivations without = with;
    without.commit({.removed = {place, Edit::kNone}});
    double mended = 0, patched = 0, in_vain = 0;
    for (int w = 0; w < with.word_count(); ++w) {
        const double saved = without.fault_bits(w) - with.fault_bits(w);
        if (saved < ChangeCode::kMendingBits) continue;
        const auto is_culprit = [&](const Derivations::Stage& stage) {
            return stage.place >= 0 && !without[stage.place].is_given() &&
                   -without.help(w, stage.place) > saved - ChangeCode::kMendingBits;
        };
        ++mended;
        patched += std::ranges::any_of(without.history(w), is_culprit) ? 1 : 0;
        in_vain += is_in_vain(with, w, place) ? 1 : 0;
    }
    if (in_vain > kMostWords * mended) return kInfinity;
    if (patched <= kMostWords * mended) return 0;
    const auto& [source, result] = with[place].law.mappings[0];
    return source.size() == result.size() ? kPatchBits : kInfinity;
}

} // namespace

double patch_bits(const Derivations& list, int place) {
    return bits_in(sample(list, [&](int w) { return list.is_altered(w, place); }), place);
}

double patch_bits(const Derivations& list, const Edit& edit) {
    MarkedWord altered;
    Derivations with = sample(list, [&](int w) {
        return list.fault_bits(w) > 0 && list.apply(*edit.added, list.before(w, edit.at).form, altered);
    });
    with.commit(edit);
    return bits_in(with, edit.at);
}

} // namespace etymon::changes
