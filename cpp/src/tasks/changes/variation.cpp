// Parting the sites of each sound by environments, so that what still varies within a part is not conditioned.
#include "etymon/tasks/changes/variation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace etymon::changes {
namespace {

constexpr double kFewest = 3;                       // sites of an outcome that varies
constexpr double kRarest = 0.04, kCommonest = 0.85; // shares of the further outcome that count as variation
constexpr int kMostEnvironments = 4;                // of one outcome
constexpr double kEnvironmentBits = 10;             // that an environment must save

struct SoundSite {
    int word, start;
    Outcome outcome;
    float share;
    Neighbourhood around;
};

// What it saves to code one outcome apart inside an environment and outside it.
class Contrast : public Trial {
public:
    Contrast(std::span<const SoundSite> all, Outcome outcome) {
        for (const SoundSite& site : all)
            total_ +=
                sites.emplace_back(&site.around, site.outcome == outcome ? Tally{site.share, 0} : Tally{0, site.share})
                    .tally;
    }
    double saving(Tally in, bool /*lenient*/) const override { return Information(total_)(in.hits, in.misses); }
    float hits() const { return total_.hits; }

private:
    Tally total_;
};

// The commonest first.
std::vector<std::pair<Outcome, double>> by_frequency(std::span<const SoundSite> sites) {
    std::map<Outcome, double> counts;
    for (const SoundSite& site : sites) counts[site.outcome] += site.share;
    std::vector<std::pair<Outcome, double>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater{}, &std::pair<Outcome, double>::second);
    return ranked;
}

// Not the end of the word, nor several losses in a row: those tell of another morpheme and not of another stratum.
std::map<Sound, std::vector<SoundSite>> sites_of(const ChangeCode& code, std::span<const Etymology> words,
                                                 const Outcomes& outcomes) {
    std::map<Sound, std::vector<SoundSite>> by_sound;
    for (int w = 0; w < std::ssize(words); ++w) {
        const MarkedWord& word = words[w].ancestor;
        const auto is_lost = [&](int i) { return i >= 0 && i < word.size() && outcomes[w][i].reflex == kGap; };
        for (int i = 0; i < word.size(); ++i) {
            if (is_lost(i) && (is_lost(i - 1) || is_lost(i + 1) || i + 1 == word.size())) continue;
            if ((word.marks[i] & (mark::final | mark::initial | mark::onset)) == mark::final) continue;
            by_sound[word.sounds[i]].push_back({w, i, outcomes[w][i], words[w].shares[i], code.around(word, i, i + 1)});
        }
    }
    return by_sound;
}

class Collector {
public:
    Collector(const ChangeCode& code, std::size_t words)
        : code_(code), found_{{}, std::vector<std::vector<Variation::Observation>>(words), std::vector<bool>(words)} {}

    // For each outcome of a sound, the environments that favour it one after another, and then the rest.
    void add(Sound sound, std::vector<SoundSite>& sites) {
        const auto ranked = by_frequency(sites);
        const EnvironmentOptions options{.needed = kEnvironmentBits,
                                         .may_be_empty = false,
                                         .alternatives = 1,
                                         .starts = 2,
                                         .costs = code_.condition_costs({{sound}, {}})};
        for (const auto& own : ranked) {
            const Outcome further = own.first;
            if (std::ranges::none_of(ranked, [&](const auto& other) { return is_rival(sound, other, further); }))
                continue;
            std::span<SoundSite> rest = sites;
            for (int depth = 0; !rest.empty(); ++depth) {
                const Contrast trial(rest, further);
                if (trial.hits() < kFewest) break;
                const auto found =
                    depth < kMostEnvironments
                        ? best_environment(code_.phonology(), std::array<const Trial*, 1>{&trial}, options)
                        : std::nullopt;
                const auto outside = std::ranges::stable_partition(rest, [&](const SoundSite& site) {
                    return !found || meets(code_.phonology(), site.around, found->conditions);
                });
                add(sound, {rest.begin(), outside.begin()}, further);
                rest = outside;
            }
        }
    }

    Variation finish() {
        for (auto& observations : found_.of_words) {
            std::ranges::stable_sort(observations, {}, &Variation::Observation::start);
            std::vector<Variation::Observation> kept;
            for (const auto& next : observations)
                if (std::ranges::none_of(kept, [&](const auto& earlier) { return repeats(earlier, next); }))
                    kept.push_back(next);
            observations = std::move(kept);
        }
        return std::move(found_);
    }

private:
    double departure(Sound sound, Outcome outcome) const {
        return code_.fault_bits(sound, outcome.reflex) + (outcome.broken ? 2 * code_.fault_bits(kGap, sound) : 0);
    }
    // Length and the like go with the length of the word, in one stratum as in two.
    bool is_rival(Sound sound, const std::pair<Outcome, double>& nearer, Outcome further) const {
        if (nearer.second < kFewest || departure(sound, nearer.first) >= departure(sound, further)) return false;
        return further.broken || further.reflex == kGap ||
               (code_.distance(sound, further.reflex) < 1 &&
                code_.table().base(further.reflex) != code_.table().base(nearer.first.reflex));
    }

    // A variable, if the commonest other outcome of these sites is a nearer one.
    void add(Sound sound, std::span<const SoundSite> sites, Outcome further) {
        const auto ranked = by_frequency(sites);
        const auto own = std::ranges::find(ranked, further, &std::pair<Outcome, double>::first);
        const auto rival = ranked.begin() + (own == ranked.begin() ? 1 : 0);
        if (own == ranked.end() || rival == ranked.end() || !is_rival(sound, *rival, further)) return;
        const double share = own->second / (own->second + rival->second);
        for (const SoundSite& site : sites)
            if (site.outcome == further && share < 0.5) found_.innovates[site.word] = true;
        if (share < kRarest || share > kCommonest) return;
        for (const SoundSite& site : sites)
            if (site.outcome == further || departure(sound, site.outcome) <= departure(sound, rival->first))
                found_.of_words[site.word].push_back(
                    {site.start, static_cast<int>(found_.sounds.size()), site.outcome == further ? 1 : 0, site.share});
        found_.sounds.push_back(sound);
        is_loss_.push_back(further.reflex == kGap);
    }

    bool repeats(const Variation::Observation& earlier, const Variation::Observation& next) const {
        const Sound a = found_.sounds[earlier.variable], b = found_.sounds[next.variable];
        return a == b || (earlier.start + 1 == next.start && (code_.table().type(a) == code_.table().type(b) ||
                                                              is_loss_[earlier.variable] || is_loss_[next.variable]));
    }

    const ChangeCode& code_;
    Variation found_;
    std::vector<bool> is_loss_; // of each variable
};

} // namespace

Variation variation_of(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes) {
    Collector collector(code, words.size());
    for (auto& [sound, sites] : sites_of(code, words, outcomes)) collector.add(sound, sites);
    return collector.finish();
}

} // namespace etymon::changes
