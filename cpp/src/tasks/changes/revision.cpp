// The edits of the local search.
#include "etymon/tasks/changes/revision.hpp"

#include <algorithm>

#include "etymon/tasks/changes/patches.hpp"

namespace etymon::changes {
namespace {

constexpr double kLeastSaving = 0.01; // bits
constexpr std::size_t kFewMappings = 3;
constexpr double kDetour = 1.3;   // how much longer the way through another sound may be
constexpr double kMostHarm = 0.2; // that a wider class may do, as a share of what it mends
constexpr int kWiderClasses = 3;  // that are tried as a law's source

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

    void drop(bool thorough) {
        best_ = replacing(place_);
        saving_ = std::max(kLeastSaving, list_.saving(best_) + (thorough ? patch_bits(list_, place_) : 0));
    }

    // A change that does not pay once its morphemes count once is dropped, whatever it saves in all words.
    void refit() {
        const bool as_one = law().mappings.size() > 1 && code_.source_class(law()) >= 0;
        const std::vector<Candidate> own = candidates(law());
        Conditions start = law().conditions; // without the edge at which an affix is anyway
        if (own[0].reach != Reach::anywhere)
            std::erase(start, code_.at_edge(own[0].reach == Reach::start ? Position::before : Position::after));
        const auto found = Trials(list_, replacing(place_), false).best_law(own, std::array{start}, 0, as_one);
        if (!found || found->law != law()) {
            best_ = replacing(place_);
            if (found) best_.added = std::make_shared<const Change>(code_, found->law);
            saving_ = kInfinity;
        }
    }

    // The environment that it would have first of all changes, or as late as its sounds are there.
    void refit_elsewhere() {
        if (law().conditions.empty()) return;
        const bool as_one = law().mappings.size() > 1 && code_.source_class(law()) >= 0;
        for (const int at : {0, last_place()}) {
            if (at == place_ + 1 || at == place_) continue;
            std::optional<Derivations> without; // for the forms that later changes would find
            if (at > place_) without.emplace(list_).commit(replacing(0));
            Trials trials(without ? *without : list_, without ? Edit{.at = at - 1} : replacing(at), false);
            if (const auto other = trials.best_law(candidates(law()), {}, 2, as_one)) offer(other->law, at);
        }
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
            if (mapping.result.size() > 1) offer(wider, last_place()); // past the changes that would alter a new glide
        }
        for (int k = 0; law().mappings.size() > 1 && k < std::ssize(law().mappings); ++k) {
            SoundLaw narrower = law();
            narrower.mappings.erase(narrower.mappings.begin() + k);
            offer(narrower, place_);
        }
        widen_to_class();
    }

    // Another mapping of the same sound, where the words that it alters are still wrong: ɔ > we in place of ɔ > e.
    void recast() {
        if (code_.is_morphology(law()) || law().mappings.size() > kFewMappings) return;
        for (const auto& [rival, weight] : rivals(list_, place_)) {
            const auto overlaps = [&, &other = rival.mapping](const Mapping& own) {
                return own.source.empty() ? other.source.empty()
                                          : std::ranges::find_first_of(own.source, other.source) != own.source.end();
            };
            const auto own = std::ranges::find_if(law().mappings, overlaps);
            if (weight <= 1 || rival.reach != Reach::anywhere || own == law().mappings.end() || *own == rival.mapping)
                continue;
            SoundLaw other = law();
            other.mappings[own - law().mappings.begin()] = rival.mapping;
            for (const int at : {place_, last_place()}) offer(other, at);
            if (law().mappings.size() == 1 && rival.mapping.source != own->source) offer({{rival.mapping}, {}}, place_);
        }
    }

    // One law in place of this and a later one, if their changes are parallel.
    void unite() {
        for (int other = place_ + 1; other < list_.size(); ++other) {
            const SoundLaw& second = list_[other].law;
            if (list_[other].is_given() || code_.is_morphology(second) || code_.is_morphology(law())) continue;
            const Mapping &a = law().mappings[0], &b = second.mappings[0];
            if (a.source.size() != b.source.size() || (a.source.empty() && a.result != b.result)) continue;
            SoundLaw both = law();
            bool clashes = false;
            for (const Mapping& mapping : second.mappings) {
                if (!has_source(both, mapping.source))
                    both.mappings.push_back(mapping);
                else
                    clashes = clashes || std::ranges::count(both.mappings, mapping) == 0;
            }
            if (clashes || code_.law_bits(both) == kInfinity) continue;
            const bool overlaps = both.mappings.size() < law().mappings.size() + second.mappings.size();
            for (const int at : {place_, other}) {
                both.conditions = list_[at].law.conditions;
                offer(both, at, other);
            }
            if (!overlaps &&
                (law().conditions == second.conditions || law().conditions.empty() || second.conditions.empty()))
                continue;
            Trials trials(list_, {.removed = {place_, other}, .at = place_}, false);
            if (const auto found = trials.best_law(candidates(both), std::array{law().conditions, second.conditions}))
                offer(found->law, place_, other);
        }
    }

    // One law with a better environment, in place of this and a later one that partly undoes it.
    void absorb() {
        for (int other = place_ + 1; other < list_.size(); ++other) {
            const auto undoes = [&](const Mapping& later) {
                return std::ranges::any_of(law().mappings, [&](const Mapping& own) {
                    return own.result == later.source && own.source == later.result;
                });
            };
            if (std::ranges::none_of(list_[other].law.mappings, undoes)) continue;
            Trials trials(list_, {.removed = {place_, other}, .at = place_}, true);
            if (const auto found = trials.best_law(candidates(law()))) offer(found->law, place_, other);
        }
    }

    // Moves up the later changes that may spare it an alternative: after aɪ > e, "before a front vowel" is enough.
    void hoist() {
        const NaturalClasses& classes = code_.phonology().classes();
        for (int other = place_ + 1; other < list_.size(); ++other) {
            const auto is_spared = [&](const Mapping& mapping) {
                return mapping.source.size() == 1 && mapping.result.size() == 1 &&
                       std::ranges::any_of(law().conditions, [&](const Condition& own) {
                           return own.classes.size() == 2 && classes.contains(own.classes[0], mapping.result[0]) &&
                                  classes.contains(own.classes[1], mapping.source[0]) &&
                                  !classes.contains(own.classes[0], mapping.source[0]);
                       });
            };
            const Edit edit{{other, Edit::kNone}, list_.shared(other), place_};
            if (std::ranges::any_of(list_[other].law.mappings, is_spared) && list_.saving(edit) > -kLeastSaving)
                list_.commit(edit), ++place_;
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

    // A change without conditions goes as late as it can, so that others may use the contrasts that it destroys.
    void sink() {
        if (!law().conditions.empty()) return;
        for (int other = place_ + 1; other < list_.size(); ++other) {
            const Edit edit{{place_, Edit::kNone}, change_, other + 1};
            if (interact(code_.phonology(), *change_, list_[other]) && list_.saving(edit) < -kLeastSaving) return;
            if (!list_[other].law.conditions.empty()) best_ = edit, saving_ = kInfinity;
        }
    }

    // Lets another change do part of the work: t > d before d > ð, in place of t > ð.
    void feed() {
        for (int other = 0; other < list_.size(); ++other) {
            SoundLaw shorter = law();
            for (Mapping& mapping : shorter.mappings)
                for (const Mapping& next : list_[other].law.mappings)
                    if (next.result == mapping.result && !has_source(law(), next.source) &&
                        is_on_the_way(mapping, next.source))
                        mapping.result = next.source;
            if (shorter != law()) offer(shorter, std::min(place_, other));
        }
    }

private:
    const SoundLaw& law() const { return change_->law; }
    // The last place at which its sounds are still there.
    int last_place() const {
        const auto sources = change_->sources.members();
        const auto takes_all = [&](const Change& other) {
            return other.law.conditions.empty() &&
                   std::ranges::any_of(sources, [&](Sound sound) { return other.sources.contains(sound); });
        };
        int last = place_ + 1;
        while (last < list_.size() && !takes_all(list_[last])) ++last;
        return last;
    }
    // Whether a consonant lies about between the two sides of a mapping.
    bool is_on_the_way(const Mapping& mapping, const std::vector<Sound>& stop) const {
        if (mapping.result.size() != 1 || mapping.source.empty() || stop.size() != 1 ||
            !code_.table().is(stop[0], SoundType::consonant))
            return false;
        const Sound from = mapping.source.back(), to = mapping.result[0];
        return code_.distance(from, stop[0]) + code_.distance(stop[0], to) < kDetour * code_.distance(from, to);
    }
    Edit replacing(int at) const { return {.removed = {place_, Edit::kNone}, .at = at}; }

    std::vector<Candidate> candidates(const SoundLaw& of) const {
        Reach reach = Reach::anywhere;
        for (const auto& [side, own] :
             {std::pair(Position::before, Reach::start), std::pair(Position::after, Reach::end)})
            if ((code_.is_morphology(of) || of.mappings[0].source.empty()) &&
                std::ranges::count(of.conditions, code_.at_edge(side)) > 0)
                reach = own;
        std::vector<Candidate> found;
        found.reserve(of.mappings.size());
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
            const std::vector<Sound> members = classes.sounds(number).members();
            const auto is_odd = [&](Sound sound) {
                return sound == kEdge || code_.table().type(sound) != code_.table().type(mappings[0].source[0]);
            };
            if (std::ranges::any_of(members, is_odd)) continue;
            if (++tried > kWiderClasses) return;
            const auto wider = [&](bool whole) {
                SoundLaw found{{}, law().conditions};
                for (const Sound sound : members)
                    if (whole || list_.sounds().contains(sound))
                        found.mappings.push_back({{sound}, mappings[0].result});
                return found;
            };
            // A class with members that go wrong would pay at first, and then bar the way to better laws.
            const Tally effect =
                list_.effect({{place_, Edit::kNone}, std::make_shared<const Change>(code_, wider(false)), place_});
            if (effect.misses <= kMostHarm * effect.hits) offer(wider(true), place_);
        }
    }

    double offer(Edit edit) {
        const double saving = list_.saving(edit);
        if (saving > saving_) best_ = std::move(edit), saving_ = saving;
        return saving;
    }
    void offer(SoundLaw other, int at, int also_removed = Edit::kNone) {
        std::ranges::sort(other.mappings);
        if (other == law() && at == place_ && also_removed == Edit::kNone) return;
        auto change = std::make_shared<const Change>(code_, std::move(other));
        if (change->bits < kInfinity) offer({{place_, also_removed}, std::move(change), at});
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
        attempt([&] { reviser.drop(thorough); });
        attempt([&] { reviser.recast(); });
        attempt([&] { reviser.unite(); });
        attempt([&] { reviser.change_members(series); });
        if (thorough) attempt([&] { reviser.hoist(), reviser.absorb(); });
        if (thorough) attempt([&] { reviser.move(), reviser.feed(); });
        attempt([&] { reviser.refit(); });
        if (thorough) attempt([&] { reviser.refit_elsewhere(); });
        if (thorough) attempt([&] { reviser.sink(); });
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
