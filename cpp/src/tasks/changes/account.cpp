// Finding what each change and each ordering does for each word, by deriving the word without it.
#include "etymon/tasks/changes/account.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "etymon/core/codes.hpp"
#include "etymon/tasks/changes/revision.hpp"

namespace etymon::changes {
namespace {

constexpr double kMayBeLate = 0.8; // the probability of being inherited below which a word may skip changes

enum class Period : std::uint8_t { endings, early, late, affixes };
struct Dating {
    Period period;
    bool skippable; // by late words
};

// A change is early if a fair share of the late words that it would alter are better without it.
std::map<const Change*, Dating> periods(const Derivations& all, std::span<const double> inherited) {
    std::map<const Change*, Dating> found;
    for (int place = 0; place < all.size(); ++place) {
        const Change& change = all[place];
        Tally skips;
        for (int w = 0; w < all.word_count(); ++w)
            if (inherited[w] < 0.5 && all.is_altered(w, place))
                skips += all.help(w, place) < -kLeastGain ? Tally{1, 0} : Tally{0, 1};
        auto& [period, skippable] = found[&change];
        skippable = 2 * skips.hits > skips.misses;
        period = skippable ? Period::early : Period::late;
        if (!change.is_given() && all.code().is_morphology(change.law))
            period = change.law.mappings[0].result.empty() ? Period::endings : Period::affixes;
    }
    return found;
}

// Insertion sort, in which a change stops where moving on would cost bits.
void arrange(Derivations& list, const std::map<const Change*, Dating>& period, int step) {
    const auto rank = [&](int place) { return step * static_cast<int>(period.at(&list[place]).period); };
    for (int turn = 1; turn < list.size(); ++turn) {
        const int place = step < 0 ? turn : list.size() - 1 - turn;
        if (list[place].is_given()) continue;
        Edit edit{{place, Edit::kNone}, list.shared(place), Edit::kNone};
        for (int other = place + step; other >= 0 && other < list.size() && rank(other) < rank(place); other += step) {
            const Edit further{edit.removed, edit.added, step < 0 ? other : other + 1};
            if (interact(list.code().phonology(), list[place], list[other]) && list.saving(further) < -kLeastGain)
                break;
            edit = further;
        }
        if (edit.at != Edit::kNone) list.commit(edit);
    }
}

// The word that shows best that one change precedes another: one that is right, and short. The two must not commute in
// it, and to move either past the other must make it worse.
std::optional<Account::Ordering> ordering(const Derivations& all, int earlier, int later, std::span<const int> words) {
    std::array<MarkedWord, 4> forms;
    const auto both = [&](int first, int second, const MarkedWord& form, std::size_t room) -> const MarkedWord& {
        const MarkedWord& between = all.apply(all[first], form, forms[room]) ? forms[room] : form;
        return all.apply(all[second], between, forms[room + 1]) ? forms[room + 1] : between;
    };
    const Edit raised{{later, Edit::kNone}, all.shared(later), earlier},
        lowered{{earlier, Edit::kNone}, all.shared(earlier), later + 1};
    for (const int w : words) {
        if (!all.is_altered(w, earlier) && !all.is_altered(w, later)) continue;
        const MarkedWord& form = all.before(w, earlier).form;
        if (both(earlier, later, form, 0).sounds == both(later, earlier, form, 2).sounds) continue;
        if (std::min(all.fault_bits(w, raised), all.fault_bits(w, lowered)) <
            all.fault_bits(w) + ChangeCode::kMendingBits)
            continue;
        Derivations swapped = all.with_words({all.word(w)});
        swapped.commit(raised);
        return Account::Ordering{earlier, later, w, swapped.history(0).back().form.sounds};
    }
    return {};
}

// The early changes without which a late word is nearer to its attested form, taken out one after another.
std::vector<int> skipped(const Derivations& all, int w, const std::map<const Change*, Dating>& period) {
    std::vector<int> found;
    MarkedWord form = all.word(w).ancestor, next;
    double bits = all.fault_bits(w);
    std::size_t needed = 0; // a skip that mends nothing yet may do so with a later one
    for (int place = 0; place < all.size(); ++place) {
        if (!all.apply(all[place], form, next)) continue;
        const double without = period.at(&all[place]).skippable ? all.fault_bits(w, form, place + 1, {}) : kInfinity;
        if (without > bits + kLeastGain) {
            std::swap(form, next);
            continue;
        }
        found.push_back(place);
        if (without < bits - kLeastGain) bits = without, needed = found.size();
    }
    found.resize(needed);
    return found;
}

} // namespace

Account account_for(Derivations& list, std::vector<Etymology> words, std::span<const double> inherited,
                    const std::function<void()>& pause) {
    const bool stratified = std::ranges::any_of(inherited, [](double probability) { return probability < 1; });
    const auto period = stratified ? periods(list.with_words(words), inherited) : periods(list, inherited);
    for (const int step : {-1, 1}) arrange(list, period, step);
    const Derivations all = list.with_words(std::move(words));

    Account account;
    std::vector<int> clearest; // of the words that skipped nothing
    for (int w = 0; w < all.word_count(); ++w) {
        Account::Fate& fate =
            account.words.emplace_back(all.history(w).back().form.sounds, all.fault_bits(w), inherited[w]);
        for (const auto& stage : std::span(all.history(w)).subspan(1))
            fate.steps.emplace_back(stage.place, stage.form.sounds);
        if (inherited[w] < kMayBeLate) fate.skipped = skipped(all, w, period);
        if (fate.skipped.empty()) clearest.push_back(w);
    }
    std::ranges::stable_sort(
        clearest, {}, [&](int w) { return std::tuple(all.fault_bits(w), inherited[w] < 0.5, all.history(w).size()); });

    for (int place = 0; place < all.size(); ++place) {
        pause();
        const Change& change = all[place];
        Account::Entry& entry =
            account.changes.emplace_back(change.law, change.is_given() ? Rule{} : change.step.rules[0],
                                         !change.is_given() && all.code().is_morphology(change.law), -change.bits);
        for (const int w : clearest) {
            const double bits = all.is_altered(w, place) ? all.help(w, place) : 0;
            entry.bits += all.word(w).weight * bits;
            if (bits > ChangeCode::kMendingBits || (std::abs(bits) > kLeastGain && inherited[w] > 0.5))
                (bits > ChangeCode::kMendingBits ? entry.examples : entry.exceptions).push_back(w);
        }
        if (entry.examples.empty()) { // a sound that only late words have
            for (int w = 0; w < all.word_count(); ++w)
                if (all.is_altered(w, place) && all.help(w, place) > ChangeCode::kMendingBits)
                    entry.examples.push_back(w);
        }
        for (int earlier = 0; earlier < place; ++earlier)
            if (interact(all.code().phonology(), all[earlier], change))
                if (auto found = ordering(all, earlier, place, clearest))
                    account.orderings.push_back(std::move(*found));
    }
    return account;
}

} // namespace etymon::changes
