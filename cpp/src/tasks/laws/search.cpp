// Adding the law that saves most, again and again, and finding each law anew among the others.
#include "etymon/tasks/laws/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon::laws {
namespace {

constexpr double kNegligible = 1e-6; // bits
constexpr double kBarredBits = 1e6;  // the cost of a position that is not asked about
constexpr double kLeewayBits = 6;    // no law grows from a condition that falls further short of paying

// A mapping on trial at the sites that a grammar leaves to it.
class MappingTrial final : public Trial {
public:
    // If it `yields`, sites that other laws explain do not speak against it.
    MappingTrial(const Evidence& evidence, const Grammar& grammar, int mapping, bool yields)
        : compound_(evidence.source_of(mapping).compound) {
        sites.reserve(evidence.source_of(mapping).counted.size());
        around_.reserve(sites.capacity());
        for (const int k : evidence.source_of(mapping).counted) {
            const laws::Site& site = evidence.sites[k];
            const bool hit = site.mapping == mapping;
            const int law = grammar.explainer(k);
            if (law != Grammar::kNone && (hit || (yields && grammar.after(law).empty()))) continue;
            sites.push_back({&around_.emplace_back(site.around), hit ? Tally{1, 0} : Tally{0, 1}});
            if (law == Grammar::kNone) open_ += sites.back().tally;
        }
        relief_.resize(static_cast<std::size_t>(open_.hits) + 1);
        evidence.for_each_part(evidence.mappings[mapping].example, [&](int k) {
            const auto& part = evidence.sites[k];
            const int own = grammar.left(part.mapping), all = grammar.left_of_source(part.mapping);
            for (int hits = 1; hits < std::ssize(relief_); ++hits)
                relief_[hits] += relief_bits(evidence.mappings[part.mapping], std::min(hits, own), own, all);
        });
    }

    MappingTrial(const MappingTrial&) = delete;
    MappingTrial& operator=(const MappingTrial&) = delete;

    double saving(Tally tally, bool /*lenient*/) const override {
        const auto hits = static_cast<int>(tally.hits), misses = static_cast<int>(tally.misses);
        return relief_[hits] - verdict_bits(hits, hits + misses);
    }
    bool is_lawful(Tally tally) const override {
        const Tally rest = open_ - tally;
        return tally.hits > tally.misses && (compound_ || rest.hits <= std::max(rest.misses, 1.0F));
    }
    float hits() const { return open_.hits; }

private:
    bool compound_;
    std::vector<Neighbourhood> around_; // side by side, since the search goes over them again and again
    Tally open_;                        // of the unexplained sites
    std::vector<double> relief_;        // by the number of hits
};

class Search {
public:
    Search(const Evidence& evidence, const std::function<void()>& pause)
        : evidence_(evidence), pause_(pause), grammar_(evidence, {}), series_(parallel_changes(evidence)),
          series_of_(evidence.mappings.size()), changed_(evidence.sources.size()) {
        for (int m = 0; m < std::ssize(evidence.mappings); ++m) {
            const Attested& mapping = evidence.mappings[m];
            const bool possible = evidence.source_of(m).compound ? evidence.phonology.is_one_change(mapping)
                                                                 : mapping.is_change() || !mapping.source.empty();
            if (possible && mapping.count >= kFewestHits) series_.push_back({m});
        }
        searched_.resize(series_.size(), -1);
        for (int s = 0; s < std::ssize(series_); ++s)
            for (const int mapping : series_[s]) series_of_[mapping].push_back(s);
    }

    // Changes come before retentions, so that where either would do, the unchanged sound is the elsewhere case.
    Grammar run() {
        int revised = -1;
        for (const bool retentions : {false, true}) {
            grow(retentions);
            const int since = std::exchange(revised, version_);
            for (const auto& law : Laws(grammar_.laws()))
                if (has_changed(law->mappings(), since)) revise(law);
        }
        return grammar_;
    }

private:
    struct Proposal {
        double saving;
        int series, version; // of the grammar
        std::shared_ptr<const Law> law;
    };

    // Only what may condition such a change is asked about. A sound anywhere in the word does so in dissimilation.
    void bar_positions(EnvironmentOptions& options, const Mapping& first, std::size_t mappings) const {
        const SoundTable& table = evidence_.phonology.table();
        const auto is = [&](Word sounds, SoundType type) { return sounds.size() == 1 && table.is(sounds[0], type); };
        const auto bar = [&](std::initializer_list<Position> positions) {
            for (const Position position : positions)
                options.costs.position[Neighbourhood::index(position)] = kBarredBits;
        };
        options.anywhere = mappings == 1 && first.source != first.result && is(first.source, SoundType::consonant) &&
                           is(first.result, SoundType::consonant);
        bar({Position::syllable});
        if (!has_tones_ || is(first.source, SoundType::tone)) bar({Position::tone});
        if (!is(first.source, SoundType::tone)) bar({Position::onset});
        if (first.source.empty())
            bar({Position::second_vowel_before, Position::second_vowel_after, Position::consonant_before,
                 Position::consonant_after});
    }

    // No law is sought among stray reflexes, though they may join one later. Nor is one sought for a sound that nearly
    // always stays, unless other laws are the reason.
    bool is_promising(int mapping, bool parallel) const {
        const int hits = evidence_.mappings[mapping].count;
        const auto sites = static_cast<int>(evidence_.source_of(mapping).counted.size());
        if (!evidence_.mappings[mapping].is_change()) {
            const auto [stays, changes] = grammar_.elsewhere(mapping);
            return stays < 3 * changes || 4 * hits < sites;
        }
        return parallel ? hits > std::min(sites / 30, 3) : hits >= kFewestHits + std::min(sites / 500, 3);
    }

    // The law of some of a series that would save most in `grammar`.
    std::optional<Proposal> propose(const Grammar& grammar, int series, std::span<const Conditions> starts,
                                    bool yields) const {
        pause_();
        const bool compound = evidence_.source_of(series_[series][0]).compound;
        const double naming = grammar.naming_bits(compound);
        const double joining = 1 + std::log2(series_[series].size()) + (compound ? naming / 4 : 0);
        std::deque<MappingTrial> trials;
        std::vector<int> mappings;
        for (const int mapping : series_[series]) {
            if (starts.empty() && !is_promising(mapping, series_[series].size() > 1)) continue;
            const MappingTrial& trial = trials.emplace_back(evidence_, grammar, mapping, yields);
            if (trial.saving({trial.hits(), 0}, true) > joining)
                mappings.push_back(mapping);
            else
                trials.pop_back();
        }
        if (trials.size() < std::min<std::size_t>(series_[series].size(), 2)) return {};
        std::vector<const Trial*> pointers;
        pointers.reserve(trials.size());
        for (const MappingTrial& trial : trials) pointers.push_back(&trial);
        EnvironmentOptions options{.needed = naming,
                                   .joining_bits = joining,
                                   .fewest_hits = kFewestHits,
                                   .may_be_empty = compound,
                                   .starts = 2,
                                   .leeway = kLeewayBits,
                                   .costs = kCosts};
        bar_positions(options, evidence_.mappings[mappings[0]], mappings.size());
        auto found = best_environment(evidence_.phonology, pointers, options, starts);
        if (!found) return {};
        for (int& member : found->members) member = mappings[member];
        return Proposal{found->saving - naming, series, version_,
                        std::make_shared<Law>(evidence_, found->members, std::move(found->conditions), joining)};
    }

    // Takes a grammar with a new law if it is shorter, once the older laws that no longer pay are dropped.
    bool accept(const Grammar& base, const std::shared_ptr<const Law>& added) {
        Grammar trial = base.with(added);
        std::vector<bool> shared(evidence_.sources.size());
        for_each_source(*added, [&](int source) { shared[source] = true; });
        for (const auto& law : base.laws()) {
            bool rival = false;
            for_each_source(*law, [&](int source) { rival = rival || shared[source]; });
            if (!rival) continue;
            Grammar fewer =
                trial.without(static_cast<int>(std::ranges::find(trial.laws(), law) - trial.laws().begin()));
            if (fewer.saving() > trial.saving()) trial = std::move(fewer);
        }
        return accept(trial, *added);
    }
    bool accept(const Grammar& trial, const Law& edited) {
        if (trial.saving() <= grammar_.saving() + kNegligible) return false;
        Grammar lawful = trial.lawful();
        if (lawful.saving() <= grammar_.saving() + kNegligible) return false;
        grammar_ = std::move(lawful);
        ++version_;
        for_each_source(edited, [&](int source) { changed_[source] = version_; });
        return true;
    }

    // Those of the simple sites of a mapping or a law.
    template <class Visit>
    void for_each_source(int mapping, Visit visit) const {
        evidence_.for_each_part(evidence_.mappings[mapping].example,
                                [&](int k) { visit(evidence_.mappings[evidence_.sites[k].mapping].from); });
    }
    template <class Visit>
    void for_each_source(const Law& law, Visit visit) const {
        for (const Clause& clause : law.clauses) for_each_source(clause.mapping, visit);
    }
    bool has_changed(const Series& mappings, int since) const {
        int last = 0;
        for (const int mapping : mappings)
            for_each_source(mapping, [&](int source) { last = std::max(last, changed_[source]); });
        return last > since;
    }

    // A proposal that other laws have touched is brought up to date only when its turn comes.
    void grow(bool retentions) {
        std::multimap<double, Proposal, std::greater<>> queue;
        const auto offer = [&](int series, std::span<const Conditions> starts) {
            if (starts.empty()) searched_[series] = version_;
            if (auto found = propose(grammar_, series, starts, false)) queue.emplace(found->saving, std::move(*found));
        };
        for (int s = 0; s < std::ssize(series_); ++s)
            if ((retentions || evidence_.mappings[series_[s][0]].is_change()) && has_changed(series_[s], searched_[s]))
                offer(s, {});
        while (!queue.empty()) {
            const Proposal best = std::move(queue.extract(queue.begin()).mapped());
            if (has_changed(series_[best.series], best.version))
                offer(best.series, std::span(&best.law->conditions, 1));
            else if (accept(grammar_, best.law))
                offer(best.series, {});
        }
    }

    // Takes a law out, and searches from its environment for each series that has one of its mappings.
    void revise(const std::shared_ptr<const Law>& law) {
        const auto place = std::ranges::find(grammar_.laws(), law);
        if (place == grammar_.laws().end()) return;
        const Grammar bare = grammar_.without(static_cast<int>(place - grammar_.laws().begin()));
        const std::vector<int> mappings = law->mappings();
        accept(bare, *law);
        for (const int s : series_of_[mappings[0]]) {
            if (!std::ranges::includes(series_[s], mappings)) continue;
            if (const auto found = propose(bare, s, std::span(&law->conditions, 1), true))
                if (found->law->conditions != law->conditions || found->law->mappings() != mappings)
                    accept(bare, found->law);
        }
    }

    const Evidence& evidence_;
    const std::function<void()>& pause_;
    bool has_tones_ = !evidence_.phonology.all(SoundType::tone).members().empty();
    Grammar grammar_;
    std::vector<Series> series_;              // the single mappings last
    std::vector<std::vector<int>> series_of_; // by mapping
    int version_ = 0;                         // the number of edits so far
    std::vector<int> changed_, searched_;     // the version at which a source last changed, or a series was searched
};

} // namespace

std::vector<Series> parallel_changes(const Evidence& evidence) {
    std::map<std::pair<bool, SeriesKey>, std::map<int, int>> groups; // the commonest mapping of each source
    for (int m = 0; m < std::ssize(evidence.mappings); ++m) {
        const Attested& mapping = evidence.mappings[m];
        const bool compound = evidence.source_of(m).compound;
        if (!mapping.is_change() || mapping.count < (compound ? 2 : 1)) continue;
        if (compound && !evidence.phonology.is_one_change(mapping)) continue;
        for (SeriesKey& key : evidence.phonology.series_of(mapping)) {
            int& held = groups[{compound, std::move(key)}].try_emplace(mapping.from, m).first->second;
            if (mapping.count > evidence.mappings[held].count) held = m;
        }
    }
    std::vector<Series> found;
    for (auto group = groups.rbegin(); group != groups.rend(); ++group) {
        Series series;
        for (const auto& [source, mapping] : group->second) series.push_back(mapping);
        std::ranges::sort(series);
        if (series.size() > 1 && std::ranges::find(found, series) == found.end()) found.push_back(std::move(series));
    }
    return found;
}

Grammar find_laws(const Evidence& evidence, const std::function<void()>& pause) {
    return Search(evidence, pause).run();
}

} // namespace etymon::laws
