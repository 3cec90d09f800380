#include "etymon/tasks/reconstruct/contrasts.hpp"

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
        for (const Instance& one : instances)
            for (const auto& [node, sound] : one.reflexes) pooled_.add(context(0, node), sound + 1);
    }

    // Gives each instance its side in the best parting, and returns the nats saved on the reflexes.
    double search() {
        for (Instance& one : instances_) one.side = false;
        const double whole = length();
        std::vector<bool> best(instances_.size());
        double least = whole;
        for (const auto& seed : seeds()) {
            for (Instance& one : instances_) one.side = std::ranges::find(one.reflexes, seed) != one.reflexes.end();
            refine();
            if (const double nats = length(); nats < least) {
                least = nats;
                for (std::size_t k = 0; k < best.size(); ++k) best[k] = instances_[k].side;
            }
        }
        for (std::size_t k = 0; k < best.size(); ++k) instances_[k].side = best[k];
        return whole - least;
    }

    std::vector<Mark> marks() const {
        std::map<int, std::array<std::map<Sound, int>, 2>> tallies;
        for (const Instance& one : instances_)
            for (const auto& [node, sound] : one.reflexes) ++tallies[node][one.side][sound];
        std::vector<Mark> found;
        for (const auto& [node, sides] : tallies) {
            const auto first = regular_reflex(sides[0]), second = regular_reflex(sides[1]);
            if (first && second && *first != *second) found.push_back({*first, *second});
        }
        return found;
    }

private:
    static std::optional<Sound> regular_reflex(const std::map<Sound, int>& tally) {
        int total = 0;
        for (const auto& [sound, count] : tally) total += count;
        for (const auto& [sound, count] : tally)
            if (count >= 3 && count >= kRegularShare * total) return sound;
        return std::nullopt;
    }

    std::vector<std::pair<int, Sound>> seeds() const {
        std::map<std::pair<int, Sound>, float> balance;
        for (const Instance& one : instances_) {
            for (const auto& [node, sound] : one.reflexes) {
                const Counts::Row row = pooled_[context(0, node)];
                if (2 * row.count(sound + 1) <= row.total()) balance[{node, sound}] = row.count(sound + 1);
            }
        }
        std::vector<std::pair<int, Sound>> found;
        for (const auto& [seed, count] : balance)
            if (count >= kFewest) found.push_back(seed);
        std::ranges::stable_sort(found, std::greater(), [&](const auto& seed) { return balance[seed]; });
        found.resize(std::min<std::size_t>(found.size(), kSeeds));
        return found;
    }

    // Initial sounds are counted apart, so that this commonest of conditions hides no contrast.
    void count(const Instance& one, float weight) {
        for (const auto& [node, sound] : one.reflexes) {
            counts_.add(context(one.side, node), sound + 1, weight);
            counts_.add(context(2 + one.side, node, one.is_initial), sound + 1, weight);
        }
    }

    double surprise(const Instance& one, bool side) const {
        double nats = 0;
        for (const auto& [node, sound] : one.reflexes) {
            float chance = pooled_[context(0, node)].probability(sound + 1, 0.1F, {10}) / 2;
            chance = counts_[context(side, node)].probability(sound + 1, chance, kPure);
            nats -= std::log(counts_[context(2 + side, node, one.is_initial)].probability(sound + 1, chance, {3}));
        }
        return nats;
    }

    void refine() {
        counts_.clear();
        std::array<double, 2> sizes{};
        for (const Instance& one : instances_) count(one, 1), ++sizes[one.side];
        for (int round = 0, moved = 1; round < kRounds && moved > 0; ++round) {
            moved = 0;
            for (Instance& one : instances_) {
                count(one, -1), --sizes[one.side];
                const bool side =
                    surprise(one, true) - std::log(sizes[1] + 1) < surprise(one, false) - std::log(sizes[0] + 1);
                moved += std::exchange(one.side, side) != side;
                count(one, 1), ++sizes[side];
            }
        }
    }

    // Of the reflexes, one column after another.
    double length() {
        counts_.clear();
        double nats = 0;
        for (const Instance& one : instances_) nats += surprise(one, one.side), count(one, 1);
        return nats;
    }

    std::vector<Instance>& instances_;
    Counts pooled_, counts_;
};

// The code of the sides, as if one of them were a change of the root's sound.
Reflex sides_as_change(std::span<const Instance> instances, Sound sound, ReflexCode& code) {
    std::array<Sound, 2> sounds{sound, kGap};
    const bool fewer = 2 * std::ranges::count_if(instances, &Instance::side) <= std::ssize(instances);
    Sites sites;
    for (const Instance& one : instances)
        sites.by_sound[sound].push_back({one.lineage, &sounds[one.side == fewer], sounds.data(), one.column,
                                         one.lineage->place(one.lineage->root(), one.column)});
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
