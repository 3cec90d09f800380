#include "etymon/tasks/reconstruct/contrasts.hpp"

#include <map>
#include <optional>
#include <set>

namespace etymon::reconstruction {
namespace {

constexpr int kFewest = 4;   // columns in a class
constexpr int kSeeds = 4;    // the commonest second reflexes, from which a parting starts
constexpr int kRounds = 4;   // of moving the columns between the classes
constexpr int kMostCuts = 3; // of one sound
constexpr Smoothing kPure{1};
constexpr double kRegularShare = 0.6; // of a language's reflexes in one class
// The mean probability that the new letter must have had: less if most languages keep the classes apart, and more for
// vowels and shades of a sound vary for reasons now lost.
constexpr float kLeastChance = 0.025F, kLeastOfWidespread = 0.005F, kLeastOfShade = 0.05F, kLeastOfVowel = 0.1F;
constexpr double kLeastGain = 8;       // nats
constexpr double kUnconditioned = 0.9; // the share of the classes' description that the best environment must leave
constexpr double kHarder = 3.5;        // nats by which the changes from the new letter may be less usual
constexpr float kSure = 0.6F;          // how much of the old sound's probability passes to the new one

// One column of a proto-sound, with the reflex of each language that says something about it.
struct Instance {
    Lineage* lineage;
    int column;
    bool is_initial;
    std::vector<std::pair<int, Sound>> reflexes; // by node of the tree
    bool side = false;
};

// The regular reflexes of the two classes, in a language that keeps them apart.
using Mark = std::array<Sound, 2>;

// A gap beside another is a missing morpheme as often as a loss, so it is left out.
Instance instance_of(Lineage& lineage, int column) {
    const auto beside = [&](int step) {
        int k = column + step;
        while (k >= 0 && k < lineage.width() && lineage.at(lineage.root(), k) == kGap) k += step;
        return k < lineage.width() ? k : -1;
    };
    const int before = beside(-1), after = beside(1);
    Instance found{&lineage, column, before < 0, {}};
    for (const int node : lineage.witnesses) {
        const auto has = [&](int k) { return k < 0 || lineage.at(node, k) != kGap; };
        if (has(column) || (has(before) && has(after) && after >= 0))
            found.reflexes.emplace_back(lineage.nodes[node], lineage.at(node, column));
    }
    return found;
}

class Parting {
public:
    explicit Parting(std::vector<Instance>& instances) : instances_(instances) {
        for (const Instance& one : instances) kinds_.insert(kinds_.end(), one.reflexes.begin(), one.reflexes.end());
        std::ranges::sort(kinds_);
        kinds_.erase(std::ranges::unique(kinds_).begin(), kinds_.end());
        std::vector<int> language_of;
        for (std::size_t k = 0; k < kinds_.size(); ++k) {
            if (k == 0 || kinds_[k].first != kinds_[k - 1].first) languages_.emplace_back();
            language_of.push_back(static_cast<int>(languages_.size()) - 1);
        }
        reflexes_.resize(kinds_.size());
        for (const Instance& one : instances) {
            starts_.push_back(ids_.size());
            for (const auto& reflex : one.reflexes) {
                const auto kind = static_cast<int>(std::ranges::lower_bound(kinds_, reflex) - kinds_.begin());
                ids_.push_back({kind, language_of[kind]});
                reflexes_[kind].pooled += 1, languages_[language_of[kind]].pooled += 1;
            }
        }
        starts_.push_back(ids_.size());
        for (std::size_t k = 0; k < kinds_.size(); ++k) {
            const float count = reflexes_[k].pooled, total = languages_[language_of[k]].pooled;
            general_.push_back(estimate(count, total, 0.1F, {10}) / 2);
            if (2 * count <= total && count >= kFewest) seeds_.push_back(static_cast<int>(k));
        }
        std::ranges::stable_sort(seeds_, std::greater(), [&](int kind) { return reflexes_[kind].pooled; });
        seeds_.resize(std::min<std::size_t>(seeds_.size(), kSeeds));
    }

    // Gives each instance its side in the best parting, and returns the nats saved on the reflexes.
    double search() {
        for (Instance& one : instances_) one.side = false;
        const double whole = length();
        std::vector<bool> best(instances_.size());
        double least = whole;
        for (const int seed : seeds_) {
            for (std::size_t k = 0; k < best.size(); ++k)
                instances_[k].side = std::ranges::count(ids(k), seed, &Ids::kind) > 0;
            refine();
            if (const double nats = length(); nats < least) {
                least = nats;
                for (std::size_t k = 0; k < best.size(); ++k) best[k] = instances_[k].side;
            }
        }
        for (std::size_t k = 0; k < best.size(); ++k) instances_[k].side = best[k];
        return whole - least;
    }

    std::vector<Mark> marks() {
        clear();
        for (std::size_t k = 0; k < instances_.size(); ++k) count(k, 1);
        std::vector<Mark> found;
        for (std::size_t k = 0; const SideCounts& language : languages_) {
            std::array<std::optional<Sound>, 2> regular;
            for (const int node = kinds_[k].first; k < kinds_.size() && kinds_[k].first == node; ++k)
                for (const int side : {0, 1})
                    if (const float own = reflexes_[k].by_side[side];
                        own >= 3 && own >= kRegularShare * language.by_side[side])
                        regular[side] = kinds_[k].second;
            if (const auto [first, second] = regular; first && second && *first != *second)
                found.push_back({*first, *second});
        }
        return found;
    }

private:
    // Initial sounds are counted apart, so that this commonest of conditions hides no contrast.
    struct SideCounts {
        float pooled = 0;
        std::array<float, 2> by_side{};
        std::array<float, 4> by_place{}; // by side, and whether the sound is initial
    };
    struct Ids {
        int kind, language;
    };

    std::span<const Ids> ids(std::size_t k) const {
        return std::span(ids_).subspan(starts_[k], starts_[k + 1] - starts_[k]);
    }

    void clear() {
        for (auto* tallies : {&reflexes_, &languages_})
            for (SideCounts& tally : *tallies) tally = {tally.pooled};
    }

    void count(std::size_t k, float weight) {
        const int side = instances_[k].side, place = 2 * side + instances_[k].is_initial;
        for (const auto [kind, language] : ids(k))
            for (SideCounts* tally : {&reflexes_[kind], &languages_[language]})
                tally->by_side[side] += weight, tally->by_place[place] += weight;
    }

    double surprise(std::size_t k, bool side) const {
        const int place = 2 * side + instances_[k].is_initial;
        double nats = 0, product = 1;
        for (const auto [kind, language] : ids(k)) {
            const SideCounts &own = reflexes_[kind], &all = languages_[language];
            const float chance = estimate(own.by_side[side], all.by_side[side], general_[kind], kPure);
            product *= estimate(own.by_place[place], all.by_place[place], chance, {3});
            if (product < 1e-200) nats -= std::log(std::exchange(product, 1));
        }
        return nats - std::log(product);
    }

    void refine() {
        clear();
        std::array<double, 2> sizes{};
        for (std::size_t k = 0; k < instances_.size(); ++k) count(k, 1), ++sizes[instances_[k].side];
        for (int round = 0, moved = 1; round < kRounds && moved > 0; ++round) {
            moved = 0;
            for (std::size_t k = 0; k < instances_.size(); ++k) {
                count(k, -1), --sizes[instances_[k].side];
                const bool side = surprise(k, true) - surprise(k, false) < std::log((sizes[1] + 1) / (sizes[0] + 1));
                moved += std::exchange(instances_[k].side, side) != side;
                count(k, 1), ++sizes[side];
            }
        }
    }

    // Of the reflexes, one column after another.
    double length() {
        clear();
        double nats = 0;
        for (std::size_t k = 0; k < instances_.size(); ++k) nats += surprise(k, instances_[k].side), count(k, 1);
        return nats;
    }

    std::vector<Instance>& instances_;
    std::vector<std::pair<int, Sound>> kinds_; // the different reflexes, in order
    std::vector<Ids> ids_;                     // of the reflexes of each instance, from its start
    std::vector<std::size_t> starts_;
    std::vector<SideCounts> reflexes_, languages_;
    std::vector<float> general_; // by kind: its probability before the parting
    std::vector<int> seeds_;
};

// The code of the sides, as if one of them were a change of the root's sound.
Reflex sides_as_change(std::span<const Instance> instances, Sound sound, ReflexCode& code) {
    std::array<Sound, 2> sounds{sound, kGap};
    const bool fewer = 2 * std::ranges::count_if(instances, &Instance::side) <= std::ssize(instances);
    Sites sites;
    for (const Instance& one : instances)
        sites.of(sound).push_back({one.lineage, &sounds[one.side == fewer], sounds.data(),
                                   &one.lineage->place(one.lineage->root(), one.column)});
    code.length(sound, sites);
    return code.reflexes().empty() ? Reflex{} : code.reflexes()[0];
}

float chance_of(const Instance& one, Sound sound) {
    const std::vector<Option>& options = one.lineage->columns[one.column].options;
    const auto found = std::ranges::find(options, sound, &Option::sound);
    return found == options.end() ? 0 : found->probability;
}

class Separation {
public:
    Separation(std::span<Lineage> lineages, const ChangePrior& prior) : prior_(prior), code_(prior) {
        for (Lineage& lineage : lineages)
            for (int k = 0; lineage.witnesses.size() > 1 && !lineage.is_known() && k < lineage.width(); ++k)
                if (const Sound sound = lineage.at(lineage.root(), k); sound != kGap)
                    instances_[sound].push_back(instance_of(lineage, k));
    }

    void run() {
        std::vector<Sound> sounds;
        sounds.reserve(instances_.size());
        for (const auto& [sound, own] : instances_) sounds.push_back(sound);
        for (const Sound sound : sounds)
            for (int cuts = 0; cuts < kMostCuts && cut(sound);) ++cuts;
    }

private:
    bool cut(Sound sound) {
        std::vector<Instance>& own = instances_[sound];
        if (std::ssize(own) < 2 * kFewest) return false;
        Parting parting(own);
        const double saved = parting.search();
        const auto marks = parting.marks();
        const Reflex sides = sides_as_change(own, sound, code_);
        if (sides.count < kFewest || std::ssize(marks) < 2 || saved < sides.anywhere + kLeastGain ||
            sides.spread < kUnconditioned * sides.anywhere)
            return false;
        const auto [side, letter] = new_letter(sound, own, marks);
        if (letter == kGap) return false;
        for (const Instance& one : own) {
            if (one.side != side) continue;
            Column& column = one.lineage->columns[one.column];
            const float passed = kSure * chance_of(one, sound);
            column.offer(sound).probability -= passed;
            column.offer(letter).probability += passed;
            one.lineage->at(one.lineage->root(), one.column) = letter;
            instances_[letter].push_back(one);
        }
        std::erase_if(own, [moved = side](const Instance& one) { return one.side == moved; });
        return true;
    }

    // The side to rename, and its letter or the gap: the likeliest mark from which the side's reflexes can come as
    // readily as from the old sound.
    std::pair<bool, Sound> new_letter(Sound sound, std::span<const Instance> instances, std::span<const Mark> marks) {
        const bool is_consonant = prior_.table().is(sound, SoundType::consonant);
        std::set<int> languages;
        for (const Instance& one : instances)
            for (const auto& reflex : one.reflexes) languages.insert(reflex.first);
        const float usual = 2 * marks.size() > languages.size() ? kLeastOfWidespread : kLeastChance;
        std::pair<bool, Sound> best(false, kGap);
        float highest = 0;
        for (const bool side : {false, true}) {
            std::set<Sound> reflexes;
            for (const Mark& mark : marks) reflexes.insert(mark[side]);
            reflexes.insert(sound);
            const auto cost = [&](Sound source) {
                double nats = 0;
                for (const Sound reflex : reflexes)
                    nats -= reflex == source ? 0 : std::log(prior_.change(source, reflex));
                return nats;
            };
            for (const Mark& mark : marks) {
                const Sound letter = mark[side];
                if (letter == kGap || letter == sound || cost(letter) > cost(sound) + kHarder) continue;
                float chance = 0, size = 0;
                for (const Instance& one : instances)
                    if (one.side == side) chance += chance_of(one, letter), ++size;
                const bool is_shade = prior_.plain(letter) == prior_.plain(sound);
                const float least = !is_consonant ? kLeastOfVowel : is_shade ? kLeastOfShade : usual;
                if (chance / size > std::max(highest, least) && is_free(letter, instances, side))
                    highest = chance / size, best = {side, letter};
            }
        }
        return best;
    }

    // A letter is free if no language tells the columns that have it already from those of this side.
    bool is_free(Sound letter, std::span<const Instance> instances, bool side) {
        std::vector<Instance> both = instances_[letter];
        for (Instance& one : both) one.side = !side;
        std::ranges::copy_if(instances, std::back_inserter(both),
                             [&](const Instance& one) { return one.side == side; });
        return Parting(both).marks().empty();
    }

    const ChangePrior& prior_;
    ReflexCode code_;
    std::map<Sound, std::vector<Instance>> instances_;
};

} // namespace

void separate_contrasts(std::span<Lineage> lineages, const ChangePrior& prior) {
    Separation(lineages, prior).run();
    for (Lineage& lineage : lineages) lineage.find_places(prior.table());
}

} // namespace etymon::reconstruction
