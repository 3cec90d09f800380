// The edits of the local search.
#include "etymon/tasks/changes/revision.hpp"

#include <algorithm>

namespace etymon::changes {
namespace {

constexpr double kLeastSaving = 0.01; // bits
constexpr int kWiderClasses = 3;      // that are tried as a law's source

bool has_source(const SoundLaw& law, const std::vector<Sound>& source) {
    return std::ranges::find(law.mappings, source, &Mapping::source) != law.mappings.end();
}

// Whether a mapping can make or destroy a site of a law.
bool bears_on(const Phonology& phonology, const Mapping& mapping, const SoundLaw& law) {
    const auto& [source, result] = mapping;
    const bool shifts = source.size() != 1 || result.size() != 1;
    for (const Mapping& other : law.mappings) {
        if (shifts && other.source.size() > 1) return true;
        for (const auto* side : {&source, &result})
            if (std::ranges::find_first_of(*side, other.source) != side->end()) return true;
    }
    return std::ranges::any_of(law.conditions, [&](const Condition& condition) {
        if (shifts || condition.position == Position::syllable) return shifts;
        const auto fits = [&](Sound sound) {
            return std::ranges::any_of(condition.classes,
                                       [&](int number) { return phonology.classes().contains(number, sound); });
        };
        return fits(source[0]) != fits(result[0]);
    });
}

// The edits of one change. Each kind offers several, of which the best is made if it saves anything.
class Reviser {
public:
    Reviser(Derivations& derivations, std::shared_ptr<const Change> change)
        : list_(derivations), code_(derivations.code()), change_(std::move(change)) {}

    // False once the change has left the list.
    bool find() {
        for (place_ = 0; place_ < list_.size(); ++place_)
            if (list_.shared(place_) == change_) return true;
        return false;
    }
    void settle() {
        if (saving_ <= kLeastSaving) return;
        list_.commit(best_);
        change_ = best_.added;
        saving_ = kLeastSaving;
    }

    void drop() { offer({.removed = {place_, Edit::kNone}}); }

    // A change that does not pay once its morphemes count once is dropped, whatever it saves in all words.
    void refit(bool thorough) {
        const auto found =
            Trials(list_, replacing(place_), false).best_law(candidates(law()), std::array{law().conditions});
        if (!found && !code_.is_morphology(law())) {
            best_ = {.removed = {place_, Edit::kNone}};
            saving_ = kInfinity;
            return;
        }
        if (found) offer(found->law, place_);
        if (!thorough || law().conditions.empty()) return;
        if (const auto early = Trials(list_, replacing(0), false).best_law(candidates(law()))) offer(early->law, 0);
    }

    void change_members(const std::map<SeriesKey, std::set<Mapping>>& series) {
        std::set<Mapping> parallel;
        for (const Mapping& mapping : law().mappings)
            for (const SeriesKey& key : code_.phonology().series_of(mapping))
                if (const auto found = series.find(key); found != series.end())
                    parallel.insert(found->second.begin(), found->second.end());
        if (code_.is_morphology(law())) parallel.clear();
        for (const Mapping& mapping : parallel) {
            if (has_source(law(), mapping.source) || mapping.source.size() != law().mappings[0].source.size()) continue;
            SoundLaw wider = law();
            wider.mappings.push_back(mapping);
            offer(wider, place_);
        }
        for (int k = 0; law().mappings.size() > 1 && k < std::ssize(law().mappings); ++k) {
            SoundLaw narrower = law();
            narrower.mappings.erase(narrower.mappings.begin() + k);
            offer(narrower, place_);
        }
        widen_to_class();
    }

    // One law in place of this and a later one: for parallel changes, or for others of one type in one environment.
    void unite() {
        for (int other = place_ + 1; other < list_.size(); ++other) {
            const SoundLaw& second = list_[other].law;
            if (list_[other].is_given() || code_.is_morphology(second) || code_.is_morphology(law())) continue;
            const Mapping &a = law().mappings[0], &b = second.mappings[0];
            if (a.source.size() != b.source.size() || (a.source.empty() && a.result != b.result)) continue;
            SoundLaw both = law();
            bool clashes = false, parallel = a == b;
            for (const Mapping& mapping : second.mappings) {
                for (const Mapping& own : law().mappings) parallel = parallel || code_.are_parallel(own, mapping);
                if (!has_source(both, mapping.source))
                    both.mappings.push_back(mapping);
                else
                    clashes = clashes || std::ranges::find(both.mappings, mapping) == both.mappings.end();
            }
            const bool alike = !law().conditions.empty() && law().conditions == second.conditions &&
                               (a.source.empty() || code_.table().type(a.source[0]) == code_.table().type(b.source[0]));
            if (clashes || !(parallel || alike)) continue;
            const bool overlaps = both.mappings.size() < law().mappings.size() + second.mappings.size();
            for (const int at : {place_, other}) {
                both.conditions = list_[at].law.conditions;
                offer(both, at, other);
            }
            if (!overlaps) continue;
            Trials trials(list_, {.removed = {place_, other}, .at = place_}, false);
            if (const auto found = trials.best_law(candidates(both), std::array{law().conditions, second.conditions}))
                offer(found->law, place_, other);
        }
    }

    // Past each change with which it interacts, for as long as that does little harm.
    void move() {
        for (const int step : {-1, 1}) {
            for (int other = place_ + step; other >= 0 && other < list_.size(); other += step) {
                if (!interact(code_.phonology(), *change_, list_[other])) continue;
                if (offer({{place_, Edit::kNone}, change_, step < 0 ? other : other + 1}) < -change_->bits) break;
            }
        }
    }

    // Lets another change do part of the work: t > d before d > ð, in place of t > ð.
    void feed() {
        for (int other = 0; other < list_.size(); ++other) {
            SoundLaw shorter = law();
            for (Mapping& mapping : shorter.mappings)
                for (const Mapping& next : list_[other].law.mappings)
                    if (next.result == mapping.result && !next.result.empty() && !next.source.empty() &&
                        !has_source(law(), next.source) &&
                        code_.naming_bits({mapping.source, next.source}) < code_.naming_bits(mapping))
                        mapping.result = next.source;
            if (shorter != law()) offer(shorter, std::min(place_, other));
        }
    }

private:
    const SoundLaw& law() const { return change_->law; }
    Edit replacing(int at) const { return {.removed = {place_, Edit::kNone}, .at = at}; }

    std::vector<Candidate> candidates(const SoundLaw& of) const {
        Reach reach = Reach::anywhere;
        for (const auto& [side, own] :
             {std::pair(Position::before, Reach::start), std::pair(Position::after, Reach::end)})
            if ((code_.is_morphology(of) || of.mappings[0].source.empty()) &&
                std::ranges::count(of.conditions, code_.at_edge(side)) > 0)
                reach = own;
        std::vector<Candidate> found;
        for (const Mapping& mapping : of.mappings) found.push_back({mapping, reach});
        return found;
    }

    // A natural class in place of a list of sounds with one result.
    void widen_to_class() {
        const auto& mappings = law().mappings;
        if (mappings.size() < 2 || mappings[0].source.size() != 1) return;
        const NaturalClasses& classes = code_.phonology().classes();
        int tried = 0;
        for (const int number : classes.of(mappings[0].source[0])) {
            const auto fits = [&](const Mapping& mapping) {
                return mapping.result == mappings[0].result && classes.contains(number, mapping.source[0]);
            };
            if (!std::ranges::all_of(mappings, fits)) continue;
            SoundLaw wider{{}, law().conditions};
            for (const Sound sound : classes.sounds(number).members())
                wider.mappings.push_back({{sound}, mappings[0].result});
            const auto is_odd = [&](const Mapping& mapping) {
                return mapping.source[0] == kEdge ||
                       code_.table().type(mapping.source[0]) != code_.table().type(mappings[0].source[0]);
            };
            if (std::ranges::any_of(wider.mappings, is_odd)) continue;
            if (code_.law_bits(wider) >= change_->bits || ++tried > kWiderClasses) return;
            offer(wider, place_);
        }
    }

    double offer(Edit edit) {
        const double saving = list_.saving(edit);
        if (saving > saving_) best_ = std::move(edit), saving_ = saving;
        return saving;
    }
    void offer(const SoundLaw& other, int at, int also_removed = Edit::kNone) {
        if (other != law() || at != place_ || also_removed != Edit::kNone)
            offer({{place_, also_removed}, std::make_shared<const Change>(code_, other), at});
    }

    Derivations& list_;
    const ChangeCode& code_;
    std::shared_ptr<const Change> change_;
    int place_ = 0;
    Edit best_;
    double saving_ = kLeastSaving;
};

} // namespace

bool interact(const Phonology& phonology, const Change& a, const Change& b) {
    const auto touches = [&](const Change& first, const Change& second) {
        return std::ranges::any_of(first.law.mappings,
                                   [&](const Mapping& mapping) { return bears_on(phonology, mapping, second.law); });
    };
    return a.is_given() || b.is_given() || touches(a, b) || touches(b, a);
}

double revise(Derivations& derivations, const std::map<SeriesKey, std::set<Mapping>>& series, bool thorough,
              const std::function<void()>& pause) {
    const double before = derivations.bits();
    std::vector<std::shared_ptr<const Change>> changes;
    for (int place = 0; place < derivations.size(); ++place)
        if (!derivations[place].is_given()) changes.push_back(derivations.shared(place));
    for (auto& change : changes) {
        Reviser reviser(derivations, std::move(change));
        const auto attempt = [&](auto edits) {
            pause();
            if (!reviser.find()) return;
            edits();
            reviser.settle();
        };
        attempt([&] { reviser.drop(); });
        attempt([&] { reviser.unite(); });
        attempt([&] { reviser.change_members(series); });
        if (thorough) attempt([&] { reviser.move(), reviser.feed(); });
        attempt([&] { reviser.refit(thorough); });
    }
    return before - derivations.bits();
}

void prune(Derivations& derivations) {
    for (int place = derivations.size() - 1; place >= 0; --place) {
        const Edit edit{.removed = {place, Edit::kNone}};
        if (!derivations[place].is_given() && derivations.saving(edit) > 0) derivations.commit(edit);
    }
}

} // namespace etymon::changes
