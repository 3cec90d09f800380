// The steps of the search, in order: stress, strata, growth and revision in turn, and the final order.
#include "etymon/tasks/changes/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "etymon/tasks/changes/finishing.hpp"
#include "etymon/tasks/changes/morphemes.hpp"
#include "etymon/tasks/changes/revision.hpp"
#include "etymon/tasks/changes/strata.hpp"

namespace etymon::changes {
namespace {

constexpr int kMostRounds = 200, kMostCycles = 3;
// The probabilities from which a word is learnt from, and from which it counts in full.
constexpr double kLeastInherited = 0.3, kSurelyInherited = 0.75;
constexpr double kLeastProgress = 0.03; // of a cycle, for another to follow
constexpr double kUsualCount = 200;     // words, up to which the costs of laws hold as they are
constexpr double kUsualLength = 5;      // sounds; a fault counts for less in a longer word, which is more often derived

// Without morpheme breaks, which rules look past.
MarkedWord plain(const ChangeCode& code, Word word, std::span<const Marks> stress) {
    check_word(word, code.table().size());
    const auto is_break = [&](Sound sound) { return code.syllabifier().slot(sound) == Slot::morpheme_break; };
    if (std::ranges::none_of(word, is_break)) return code.syllabifier().marked(word, stress);
    MarkedWord kept;
    for (std::size_t i = 0; i < word.size(); ++i)
        if (!is_break(word[i])) kept.push_back(word[i], stress.empty() ? 0 : stress[i], 0);
    return code.syllabifier().marked(kept.sounds, kept.marks);
}

// The different pairs in sorted order, and which of them each of the given pairs is.
std::vector<Etymology> etymologies(const ChangeCode& code, const WordPairs& pairs, std::span<const Marks> stress,
                                   std::vector<int>& word_of) {
    require(pairs.source.size() == pairs.target.size(), "every word needs a descendant");
    require(stress.empty() || stress.size() == pairs.source.sounds().size(), "every sound needs a stress mark");
    std::vector<Etymology> all, words;
    all.reserve(pairs.size()), words.reserve(pairs.size());
    for (int p = 0; p < pairs.size(); ++p) {
        const auto own = stress.first(stress.empty() ? 0 : pairs.source[p].size());
        all.push_back({plain(code, pairs.source[p], own), plain(code, pairs.target[p], {}).sounds});
        stress = stress.subspan(own.size());
    }
    const auto key = [&](int p) { return std::tie(all[p].ancestor.sounds, all[p].ancestor.marks, all[p].attested); };
    std::vector<int> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    word_of.resize(all.size());
    for (auto first = order.begin(), end = first; first != order.end(); first = end) {
        end = std::find_if(first, order.end(),
                           [&](int p) { return all[p].ancestor.sounds != all[*first].ancestor.sounds; });
        for (auto p = first; p != end; ++p) {
            const Etymology* last = p == first ? nullptr : &words.back();
            if (last == nullptr || last->ancestor.marks != all[*p].ancestor.marks || last->attested != all[*p].attested)
                words.emplace_back(std::move(all[*p])).weight = 0;
            words.back().weight += 1.0 / static_cast<double>(end - first);
            word_of[*p] = static_cast<int>(words.size()) - 1;
        }
    }
    return words;
}

// The words to learn from, each with the weight that it has there.
std::vector<Etymology> evidence(const ChangeCode& code, std::span<const Etymology> words,
                                std::span<const double> inherited) {
    std::vector<Etymology> chosen;
    chosen.reserve(words.size());
    for (std::size_t w = 0; w < words.size(); ++w)
        if (inherited[w] >= kLeastInherited)
            chosen.emplace_back(words[w]).weight *= std::min(1.0, inherited[w] / kSurelyInherited);
    if (chosen.size() < words.size()) share_morphemes(code.syllabifier(), chosen);
    // The more words, the more laws they suggest by chance: like any parameter, a law costs in proportion to log n.
    double count = 0;
    for (const Etymology& word : chosen) count += word.weight;
    const double scale =
        chosen.size() < words.size() ? 1 : std::log(kUsualCount) / std::log(std::max(kUsualCount, count));
    for (Etymology& word : chosen)
        word.weight *= scale * std::min(1.0, kUsualLength / std::max(1, word.ancestor.size()));
    return chosen;
}

void add_one_change(Derivations& list, const SearchOptions& options) {
    Growth growth(list, options.affixes, options.thorough, options.pause);
    const int given = list.size();
    for (int round = 0; round < kMostRounds && list.size() == given && growth.round(1) > 0;) ++round;
}

void add_changes(Derivations& list, const SearchOptions& options) {
    Growth growth(list, options.affixes, options.thorough, options.pause);
    for (int cycle = 0; cycle < (options.thorough ? kMostCycles : 1); ++cycle) {
        const double before = list.bits();
        // The list is revised when it has grown by half, and the best new change is worth far less than before.
        double revised_at = 0;
        int revised_size = cycle == 0 ? 0 : list.size();
        for (int round = 0; round < kMostRounds; ++round) {
            const double worth = growth.round();
            if (worth <= 0) break;
            revised_at = std::max(revised_at, worth);
            if (!options.thorough || worth > revised_at / 8 || 2 * list.size() < 3 * revised_size) continue;
            revise(list, growth.series(), true, options.pause);
            revised_at = worth;
            revised_size = list.size();
        }
        revise(list, growth.series(), options.thorough, options.pause);
        if (list.bits() > (1 - kLeastProgress) * before) break;
        growth.forget();
    }
    prune(list);
}

} // namespace

Account find_changes(const ChangeCode& code, const WordPairs& pairs, std::span<const Marks> stress,
                     const SearchOptions& options) {
    for (const derive::Step& step : options.given)
        for (const Rule& rule : step.rules) check_rule(rule, code.table().size());
    std::vector<int> word_of;
    std::vector<Etymology> words = etymologies(code, pairs, stress, word_of);

    share_morphemes(code.syllabifier(), words);

    const bool known =
        std::ranges::any_of(stress, [](Marks marks) { return (marks & mark::stressed) != 0; }) ||
        std::ranges::any_of(options.given, [](const derive::Step& step) { return step.stress.has_value(); });
    const bool guess = !options.stress && !known;
    const Outcomes outcomes = guess || options.strata ? outcomes_of(code, words) : Outcomes{};
    const auto stressed = [&](Stress chosen) {
        if (guess || chosen != Stress::none)
            for (Etymology& word : words) code.syllabifier().stress(word.ancestor, chosen);
        return chosen;
    };
    std::vector<double> inherited(words.size(), 1);
    Stress pattern =
        stressed(guess ? likeliest_stress(code, words, outcomes, inherited) : options.stress.value_or(Stress::none));
    if (auto strata = options.strata ? find_strata(code, words, outcomes) : std::vector<double>{}; !strata.empty()) {
        inherited = std::move(strata);
        if (guess) pattern = stressed(likeliest_stress(code, words, outcomes, inherited));
    }

    Derivations list(code, evidence(code, words, inherited), options.given);
    if (options.additions == Additions::one) add_one_change(list, options);
    if (options.additions == Additions::all) add_changes(list, options);
    tighten(list);
    if (options.additions == Additions::all && options.thorough) add_reflexes(list, words);

    Account account = account_for(list, std::move(words), inherited, options.pause);
    account.word_of = std::move(word_of);
    account.stress = pattern;
    return account;
}

} // namespace etymon::changes
