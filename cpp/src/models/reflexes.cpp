#include "etymon/models/reflexes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace etymon {
namespace {

constexpr int kZones = 3, kPooled = ReflexCounts::kLanguages, kKinds = 4 + 1;

constexpr double kLoss = 0.15, kGapKept = 0.8; // before any count: P(gap | sound) and P(gap | gap)
constexpr std::size_t kMaxCells = 1 << 24;     // past this, single languages get no further rows

} // namespace

ReflexCounts::ReflexCounts(const SoundPrior& prior, std::vector<Sound> inventory, std::vector<double> frequencies,
                           const BackOff& strengths)
    : prior_(prior), strengths_(strengths), inventory_(std::move(inventory)), frequencies_(std::move(frequencies)),
      prior_rows_(prior.size()), sound_rows_(context(kPooled + 1, kGap)), placed_rows_(sound_rows_.size() * kZones),
      cells_(inventory_.size() + 1), kind_gaps_(std::size_t{kPooled + 1} * kKinds * kZones),
      sound_gaps_(placed_rows_.size()) {}

int ReflexCounts::kind_context(int language, const Evidence& evidence) const {
    const int kind = evidence.sound == kGap ? 4 : static_cast<int>(prior_.kind(evidence.sound));
    return (language * kKinds + kind) * kZones + static_cast<int>(evidence.zone);
}

double* ReflexCounts::row(int& start) {
    if (start == 0) {
        start = static_cast<int>(cells_.size());
        cells_.resize(cells_.size() + inventory_.size() + 1);
    }
    return &cells_[start];
}

void ReflexCounts::add_prior(Sound sound) {
    const std::span cells(row(prior_rows_[sound]), inventory_.size());
    for (std::size_t b = 0; b < cells.size(); ++b) {
        const Sound reflex = inventory_[b];
        cells[b] = frequencies_[b] * std::exp(prior_.match(sound, reflex) - prior_.match(reflex, reflex) / 2);
    }
    const double total = std::accumulate(cells.begin(), cells.end(), 0.0);
    for (double& cell : cells) cell /= total;
}

void ReflexCounts::add(const Evidence& evidence, int reflex, double weight, double share) {
    if (evidence.sound != kGap && prior_rows_[evidence.sound] == 0) add_prior(evidence.sound);
    const auto count = [&](int language, double amount) {
        const std::size_t plain = context(language, evidence.sound);
        const std::size_t placed = plain * kZones + static_cast<int>(evidence.zone);
        for (Tally* tally : {&kind_gaps_[kind_context(language, evidence)], &sound_gaps_[placed]}) {
            tally->all += amount;
            if (reflex == kGap) tally->gaps += amount;
        }
        if (reflex == kGap || evidence.sound == kGap) return;
        for (int* start : {&sound_rows_[plain], &placed_rows_[placed]}) {
            if (*start == 0 && language != kPooled && cells_.size() > kMaxCells) continue;
            double* cells = row(*start);
            cells[reflex] += amount;
            cells[inventory_.size()] += amount;
        }
    };
    count(kPooled, weight * share);
    if (evidence.language < kLanguages) count(evidence.language, weight);
}

double ReflexCounts::gap(const Evidence& evidence) const {
    double probability = evidence.sound == kGap ? kGapKept : kLoss;
    const auto refine = [&](const Tally& tally) {
        probability = (tally.gaps + strengths_.gap * probability) / (tally.all + strengths_.gap);
    };
    const bool near = evidence.language < kLanguages;
    refine(kind_gaps_[kind_context(kPooled, evidence)]);
    if (near) refine(kind_gaps_[kind_context(evidence.language, evidence)]);
    refine(sound_gaps_[context(near ? evidence.language : kPooled, evidence.sound) * kZones +
                       static_cast<int>(evidence.zone)]);
    return std::clamp(probability, 1e-4, 1 - 1e-4);
}

void ReflexCounts::sounds(const Evidence& evidence, std::span<double> probabilities) const {
    const std::size_t size = inventory_.size(), pooled = context(kPooled, evidence.sound);
    const bool near = evidence.language < kLanguages;
    const std::size_t own = near ? context(evidence.language, evidence.sound) : pooled;
    const double* prior = &cells_[prior_rows_[evidence.sound]];
    const double* all = &cells_[sound_rows_[pooled]];
    const double* plain = &cells_[near ? sound_rows_[own] : 0];
    const double* placed = &cells_[placed_rows_[own * kZones + static_cast<int>(evidence.zone)]];
    const double placed_share = 1 / (placed[size] + strengths_.sound);
    const double plain_share = placed_share * strengths_.sound / (plain[size] + strengths_.pooled);
    const double all_share = plain_share * strengths_.pooled / (all[size] + strengths_.prior);
    const double prior_share = all_share * strengths_.prior;
    for (std::size_t b = 0; b < size; ++b)
        probabilities[b] =
            placed[b] * placed_share + plain[b] * plain_share + all[b] * all_share + prior[b] * prior_share;
}

Phonotactics::Phonotactics(std::vector<int> kinds, double strength)
    : kinds_(std::move(kinds)), kind_pairs_(std::size_t{kKinds} * kKinds), kind_singles_(kKinds), kind_sizes_(kKinds),
      strength_(strength) {
    kinds_.push_back(4);
    pairs_.resize(kinds_.size() * kinds_.size());
    singles_.resize(kinds_.size());
    for (const int kind : kinds_) ++kind_sizes_[kind];
}

void Phonotactics::add(std::span<const int> word, double weight) {
    const std::size_t edge = kinds_.size() - 1;
    for (std::size_t i = 0, before = edge; i <= word.size(); ++i) {
        const std::size_t now = i < word.size() ? word[i] : edge;
        pairs_[before * kinds_.size() + now] += weight;
        singles_[now] += weight;
        kind_pairs_[kinds_[before] * kKinds + kinds_[now]] += weight;
        kind_singles_[kinds_[now]] += weight;
        before = now;
    }
}

void Phonotactics::probabilities(std::span<const int> word, std::vector<double>& found) const {
    const std::size_t edge = kinds_.size() - 1;
    const auto kinds = static_cast<double>(std::ranges::count_if(kind_sizes_, [](double size) { return size > 0; }));
    found.clear();
    for (std::size_t i = 0, before = edge; i <= word.size(); ++i) {
        const std::size_t now = i < word.size() ? word[i] : edge;
        const int from = kinds_[before], to = kinds_[now];
        const double by_kind = (kind_pairs_[from * kKinds + to] + 1) / (kind_singles_[from] + kinds) *
                               (singles_[now] + 1) / (kind_singles_[to] + kind_sizes_[to]);
        found.push_back((pairs_[before * kinds_.size() + now] + strength_ * by_kind) / (singles_[before] + strength_));
        before = now;
    }
}

void Insertions::add(std::span<const int> word, int place, bool inserted, double weight) {
    Tally& tally = tallies_[context(word, place)];
    tally.all += weight;
    if (inserted) tally.inserted += weight;
}

double Insertions::probability(std::span<const int> word, int place, double usual) const {
    const Tally& tally = tallies_[context(word, place)];
    return (tally.inserted + strength_ * usual) / (tally.all + strength_);
}

} // namespace etymon
