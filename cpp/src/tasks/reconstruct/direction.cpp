#include "etymon/tasks/reconstruct/direction.hpp"

#include "etymon/core/inventory.hpp"
#include "etymon/core/threads.hpp"

namespace etymon::reconstruction {
namespace {

// A column that has a given sound among its options or its witnesses' sounds.
struct ColumnUse {
    const Attestation* attested;
    const int* cells; // for each witness: a number for its language and sound together
    int column, environment;
    int option;   // the place of its features, or -1
    bool counted; // whether it counts for this sound
};

// How often each language has each of its sounds in some columns.
class Companions {
public:
    Companions(int cells, int nodes) : counts_(cells), totals_(nodes) {}

    void count(std::span<const ColumnUse> occurrences, float weight) {
        for (const ColumnUse& one : occurrences)
            for (std::size_t w = 0; one.counted && w < one.attested->nodes.size(); ++w)
                counts_[one.cells[w]] += weight, totals_[one.attested->nodes[w]] += weight;
    }
    // Of a witness's sound, with its own column left out.
    float probability(const ColumnUse& one, std::size_t w, float general, Smoothing smoothing) const {
        const float own = flag(one.counted);
        return estimate(counts_[one.cells[w]] - own, totals_[one.attested->nodes[w]] - own, general, smoothing);
    }

private:
    std::vector<float> counts_, totals_;
};

// Works through the columns of one sound at a time, so that its tables stay small.
class Foretelling {
public:
    Foretelling(const ChangePrior& prior, int cells, int nodes)
        : prior_(prior), anywhere_(cells, nodes), here_(cells, nodes) {}

    // The occurrences are in the order of their environments.
    void run(Sound sound, std::span<const ColumnUse> all, std::span<Directions::Features> features) {
        if (std::ranges::none_of(all, [](const ColumnUse& one) { return one.option >= 0; })) return;
        logs_.assign(prior_.size() + 1, {kUnknownLog, 0});
        anywhere_.count(all, 1);
        for (auto first = all.begin(); first != all.end();) {
            const auto last =
                std::ranges::upper_bound(first, all.end(), first->environment, {}, &ColumnUse::environment);
            const std::span alike(std::exchange(first, last), last);
            here_.count(alike, 1);
            for (const ColumnUse& one : alike)
                if (one.option >= 0) features[one.option] = describe(sound, one);
            here_.count(alike, -1);
        }
        anywhere_.count(all, -1);
    }

private:
    static constexpr float kUnknownLog = 1;

    Directions::Features describe(Sound sound, const ColumnUse& one) {
        float gives = 0, comes = 0, hardest = 0, mean = 0, mean_log = 0, least = 1, others = 0, differing = 1e-3F;
        float of_gaps = 0, gaps = 1e-3F;
        const std::span<const Sound> sounds = one.attested->sounds(one.column);
        for (std::size_t w = 0; w < sounds.size(); ++w) {
            const Sound own = sounds[w];
            const float weight = one.attested->weights[w];
            float chance = own == sound ? 0.7F : 0.3F * prior_.change(sound, own);
            chance = here_.probability(one, w, anywhere_.probability(one, w, chance, {2}), {3});
            mean += weight * chance, mean_log += weight * log_chance(chance), least = std::min(least, chance);
            if (own == sound) continue;
            auto& [onward, back] = logs_[own + 1];
            if (onward == kUnknownLog)
                onward = log_chance(prior_.change(sound, own)), back = log_chance(prior_.change(own, sound));
            gives += weight * onward, comes += weight * back, hardest = std::min(hardest, onward);
            others += weight * chance, differing += weight;
            if (own == kGap) of_gaps += weight * chance, gaps += weight;
        }
        return {gives, comes, hardest, mean, mean_log, log_chance(least), others / differing, of_gaps / gaps};
    }

    const ChangePrior& prior_;
    Companions anywhere_, here_;
    std::vector<std::pair<float, float>> logs_; // by sound + 1: of the change from the sound in hand, and to it
};

} // namespace

Directions::Directions(std::span<const Attestation> lineages, const Tree& tree, const ChangePrior& prior, int jobs)
    : starts_(lineages.size()) {
    std::vector<std::vector<ColumnUse>> by_sound(prior.size() + 1);
    std::vector<std::vector<int>> cells(lineages.size()), cell_of(tree.size());
    int cell_count = 0, options = 0;
    for (std::size_t index = 0; index < lineages.size(); ++index) {
        const Attestation& attested = lineages[index];
        const Lineage& lineage = attested.lineage;
        const auto is_open = [](const Column& column) { return column.slot == 0 || column.options.size() > 1; };
        cells[index].reserve(attested.nodes.size() * std::ranges::count_if(lineage.columns, is_open));
        starts_[index].resize(lineage.width());
        for (const int node : attested.nodes) cell_of[node].resize(prior.size() + 1, -1);
        for (int k = 0; k < lineage.width(); ++k) {
            const Column& column = lineage.columns[k];
            if (!is_open(column)) continue;
            const ColumnUse here{&attested, cells[index].data() + cells[index].size(),
                                 k,         lineage.place(lineage.root(), k)[0],
                                 -1,        false};
            const auto occurrence = [&](Sound sound) -> ColumnUse& {
                std::vector<ColumnUse>& own = by_sound[sound + 1];
                return own.empty() || own.back().attested != &attested || own.back().column != k
                           ? own.emplace_back(here)
                           : own.back();
            };
            starts_[index][k] = options;
            for (const Option& option : column.options) occurrence(option.sound).option = options++;
            for (std::size_t w = 0; const Sound sound : attested.sounds(k)) {
                int& cell = cell_of[attested.nodes[w++]][sound + 1];
                if (cell < 0) cell = cell_count++;
                cells[index].push_back(cell);
                if (column.slot == 0 && attested.nodes.size() > 1) occurrence(sound).counted = true;
            }
        }
    }
    features_.resize(options);
    in_parallel(jobs, prior.size() + 1, [&, own = Foretelling(prior, cell_count, tree.size())](int k) mutable {
        std::ranges::stable_sort(by_sound[k], {}, &ColumnUse::environment);
        own.run(k - 1, by_sound[k], features_);
    });
}

} // namespace etymon::reconstruction
