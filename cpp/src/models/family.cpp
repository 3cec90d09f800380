#include "etymon/models/family.hpp"

#include <cmath>
#include <numeric>

#include "etymon/core/counts.hpp"

namespace etymon {
namespace {

constexpr int kCountedPairs = 64; // of one set
constexpr int kScalingRounds = 12;
constexpr double kLeastCount = 1e-4;

// Calls visit(x, y, share) for at least `limit` pairs of the first n variants, or for all. The shares sum to 1.
template <class Visit>
void for_each_pair(int n, int limit, Visit&& visit) {
    if (n * (n - 1LL) / 2 <= std::max(limit, n)) {
        for (int x = 0; x < n; ++x) {
            for (int y = 0; y < x; ++y) visit(x, y, 2.0 / (n * (n - 1)));
        }
        return;
    }
    Random random(n); // an even spread, not a source of chance: it is the same in every run
    for (int k = 0; k < limit; ++k) {
        const int x = n > limit ? random.below(n) : k % n;
        visit(x, (x + 1 + random.below(n - 1)) % n, 1.0 / limit);
    }
}

SetCounts count_set(const VariantSet& set, const SetOdds& odds, Pairing& pairing, double fixed_weight) {
    const int size = odds.size;
    std::vector<double> counts(static_cast<std::size_t>(size) * (size + 1));
    const auto count_pair = [&](int first, int second, double share) {
        const Variant &x = set.variants[first], &y = set.variants[second];
        const bool fixed = x.is_fixed() && y.is_fixed();
        const double weight = fixed ? share * fixed_weight : share;
        pairing.weigh(x, y, odds, fixed);
        pairing.posteriors([&](Move move, int i, int j, const StepShare& step) {
            const int a = move == Move::insertion ? y.tokens[j].sound : x.tokens[i].sound;
            counts[a * (size + 1) + (move == Move::match ? y.tokens[j].sound : size)] += weight * step.all;
        });
    };
    if (set.size() == 1 && set.variants[0].words > 1) count_pair(0, 0, 1);
    for_each_pair(set.size(), kCountedPairs, count_pair);
    SetCounts found;
    const auto keep = [&](int a, int b, double count) {
        if (count > kLeastCount && std::isfinite(count)) found.push_back({a, b, count});
    };
    for (int a = 0; a < size; ++a) {
        keep(a, a, counts[a * (size + 1) + a]);
        for (int b = a + 1; b < size; ++b) keep(a, b, counts[a * (size + 1) + b] + counts[b * (size + 1) + a]);
        keep(a, kGap, counts[a * (size + 1) + size]);
    }
    return found;
}

int pair_key(Sound a, Sound b) { return std::max(a, b) * kMaxSounds + std::min(a, b); }

// std::pow, sooner. The detector of cognates takes its counts in full.
double power(double base, double exponent) { return exponent == 1 ? base : std::pow(base, exponent); }

// What is left of a total without one set's part, as a share.
double rest(double total, double own) { return total > own ? 1 - own / total : 0; }

double ratio(double counted, double expected, double strength) {
    return (std::max(counted, 0.0) + strength) / (expected + strength);
}

// Symmetric Sinkhorn scaling: the scales s for which s[a] s[b] odds(a, b) sums, over b, to margins[a].
template <class Odds>
std::vector<double> balancing(std::span<const double> margins, Odds odds) {
    const int size = static_cast<int>(margins.size());
    std::vector<double> scales(size);
    std::ranges::transform(margins, scales.begin(), [](double count) { return std::sqrt(count); });
    for (int round = 0; round < kScalingRounds; ++round) {
        for (Sound a = 0; a < size; ++a) {
            std::array<double, 4> sums{}; // four at once, so that no addition waits for the last
            Sound b = 0;
            for (; b + 4 <= size; b += 4)
                for (int k = 0; k < 4; ++k) sums[k] += odds(a, b + k) * scales[b + k];
            for (; b < size; ++b) sums[0] += odds(a, b) * scales[b];
            const double sum = sums[0] + sums[1] + sums[2] + sums[3];
            if (sum > 0) scales[a] = std::sqrt(scales[a] * margins[a] / sum);
        }
    }
    return scales;
}

} // namespace

Family::Family(const Corpus& corpus, SoundPrior sound_prior, std::span<const int> fixed, const Learning& constants)
    : prior(std::move(sound_prior)), sets(variant_sets(corpus, prior, fixed)), learning(constants) {
    for (const double power :
         {learning.class_power, learning.sound_power, learning.gap_power, learning.gap_weight, learning.column_bonus})
        require(power >= 0 && power <= 2, "a power, gap weight or bonus must be from 0 to 2");
    for (const double k :
         {learning.class_strength, learning.sound_strength, learning.gap_strength, learning.fixed_weight})
        require(k >= 1e-3 && k <= 1e3, "a strength or fixed weight must be from 0.001 to 1000");
}

FamilyModel::FamilyModel(std::shared_ptr<const Family> family) : family_(std::move(family)) {}

FamilyCounts FamilyModel::count(int first, int last) const {
    require_range(first, 0, require_range(last, 0, set_count(), "the last set"), "the first set");
    FamilyCounts counts{family_, first, {}};
    Pairing pairing(family_->prior);
    for (int s = first; s < last; ++s)
        counts.sets.push_back(count_set(family_->sets[s], odds(s), pairing, family_->learning.fixed_weight));
    return counts;
}

FamilyModel FamilyModel::learned(std::span<const FamilyCounts> parts) const {
    FamilyModel model(family_);
    for (const FamilyCounts& part : parts) {
        require(part.family == family_ && part.first == std::ssize(model.counts_),
                "the counts must be of this family's sets, in order");
        model.counts_.insert(model.counts_.end(), part.sets.begin(), part.sets.end());
    }
    require(std::ssize(model.counts_) == set_count(), "the counts must cover all sets");
    model.pool();
    return model;
}

void FamilyModel::pool() {
    const SoundPrior& prior = family_->prior;
    const int size = prior.size(), classes = prior.sounds().class_count();
    class_matches_.assign(static_cast<std::size_t>(classes) * classes, 0);
    class_expected_ = class_matches_;
    gaps_.assign(size, 0);
    matched_.assign(size, 0);
    for (int s = 0; s < set_count(); ++s) {
        const std::vector<Sound>& sounds = family_->sets[s].sounds;
        for (const auto& [first, second, count] : counts_[s]) {
            const Sound a = sounds[first];
            if (second == kGap) {
                gaps_[a] += count;
                continue;
            }
            const Sound b = sounds[second];
            const int x = prior.sounds().sound_class(a), y = prior.sounds().sound_class(b);
            matches_[pair_key(a, b)] += a == b ? 2 * count : count;
            class_matches_[x * classes + y] += count, class_matches_[y * classes + x] += count;
            matched_[a] += count, matched_[b] += count;
        }
    }
    scales_ = balancing(matched_, [&](Sound a, Sound b) { return prior.match_odds(a, b); });
    class_matched_.assign(classes, 0);
    double gap_odds = 0;
    for (Sound a = 0; a < size; ++a) {
        class_matched_[prior.sounds().sound_class(a)] += matched_[a];
        gap_odds += scales_[a] * prior.gap_odds(a);
        for (Sound b = 0; b < size; ++b) {
            const int cell = prior.sounds().sound_class(a) * classes + prior.sounds().sound_class(b);
            class_expected_[cell] += scales_[a] * scales_[b] * prior.match_odds(a, b);
        }
    }
    gap_scale_ = gap_odds > 0 ? std::accumulate(gaps_.begin(), gaps_.end(), 0.0) / gap_odds : 0;
}

double FamilyModel::matches(Sound a, Sound b) const {
    const auto found = matches_.find(pair_key(a, b));
    return found == matches_.end() ? 0 : found->second;
}

SetOdds FamilyModel::odds(int set) const {
    const std::vector<Sound>& sounds = family_->sets[set].sounds;
    const SoundPrior& prior = family_->prior;
    const Learning& learning = family_->learning;
    const int size = static_cast<int>(sounds.size());
    SetOdds odds{size, std::vector<double>(sounds.size() * size), std::vector<double>(size)};
    for (int a = 0; a < size; ++a) {
        odds.gap[a] = prior.gap_odds(sounds[a]);
        for (int b = 0; b < size; ++b) odds.match[a * size + b] = prior.match_odds(sounds[a], sounds[b]);
    }
    if (counts_.empty()) return odds;

    std::vector<int> classes, class_of(size); // the set's classes, numbered like its sounds
    for (int a = 0; a < size; ++a) {
        const int sound_class = prior.sounds().sound_class(sounds[a]);
        class_of[a] = static_cast<int>(std::ranges::find(classes, sound_class) - classes.begin());
        if (class_of[a] == std::ssize(classes)) classes.push_back(sound_class);
    }
    const int class_count = static_cast<int>(classes.size());
    std::vector<double> own(odds.match.size()), own_gaps(size), own_matched(size);
    std::vector<double> class_ratio(classes.size() * class_count), class_factor(class_ratio.size());
    std::vector<double> own_classes(class_ratio.size()), own_class_matched(class_count);
    for (const auto& [a, b, count] : counts_[set]) {
        if (b == kGap) {
            own_gaps[a] = count;
            continue;
        }
        for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
            own[x * size + y] += count;
            own_matched[x] += count;
            own_classes[class_of[x] * class_count + class_of[y]] += count;
            own_class_matched[class_of[x]] += count;
        }
    }
    for (int x = 0; x < class_count; ++x) {
        for (int y = 0; y <= x; ++y) {
            const int cell = classes[x] * prior.sounds().class_count() + classes[y], at = x * class_count + y;
            const double expected = class_expected_[cell] * rest(class_matched_[classes[x]], own_class_matched[x]) *
                                    rest(class_matched_[classes[y]], own_class_matched[y]);
            class_ratio[at] = ratio(class_matches_[cell] - own_classes[at], expected, learning.class_strength);
            class_factor[at] = power(class_ratio[at], learning.class_power);
        }
    }
    std::vector<double> scales(size);
    for (int a = 0; a < size; ++a) {
        const Sound sound = sounds[a];
        scales[a] = scales_[sound] * rest(matched_[sound], own_matched[a]);
        const double expected_gaps = gap_scale_ * scales[a] * odds.gap[a];
        odds.gap[a] *=
            power(ratio(gaps_[sound] - own_gaps[a], expected_gaps, learning.gap_strength), learning.gap_power);
        for (int b = 0; b <= a; ++b) {
            const int at = std::max(class_of[a], class_of[b]) * class_count + std::min(class_of[a], class_of[b]);
            double& match = odds.match[a * size + b];
            const double counted = matches(sound, sounds[b]) - own[a * size + b];
            const double expected = scales[a] * scales[b] * match * class_ratio[at];
            match *= class_factor[at] * power(ratio(counted, expected, learning.sound_strength), learning.sound_power);
            odds.match[b * size + a] = match;
        }
    }
    return odds;
}

Correspondences FamilyModel::correspondences(std::span<const double> frequencies) const {
    const SoundTable& table = family_->prior.sounds();
    const int size = table.size();
    require(std::ssize(frequencies) == size, "each sound needs a frequency");
    Correspondences found(size, kUsualLoss);
    const Learning& learning = family_->learning;
    std::vector<double> class_ratios(class_matches_.size()), class_factors(class_ratios.size());
    for (std::size_t cell = 0; cell < class_ratios.size(); ++cell) {
        class_ratios[cell] = ratio(class_matches_[cell], class_expected_[cell], learning.class_strength);
        class_factors[cell] = power(class_ratios[cell], learning.class_power);
    }
    // As `odds` has them, with nothing left out.
    const auto learned = [&](Sound a, Sound b, double counted) {
        const double match = family_->prior.match_odds(a, b);
        if (counts_.empty()) return match;
        const int cell = table.sound_class(a) * table.class_count() + table.sound_class(b);
        const double expected = scales_[a] * scales_[b] * match * class_ratios[cell];
        return match * class_factors[cell] *
               power(ratio(counted, expected, learning.sound_strength), learning.sound_power);
    };
    const auto put = [&](Sound a, Sound b, double counted) {
        found.set_odds(a, b, std::clamp(learned(a, b, counted), 1e-30, 1e30));
    };
    for (Sound a = 0; a < size; ++a)
        for (Sound b = 0; b <= a; ++b) put(a, b, 0);
    for (const auto& [key, count] : matches_) put(key / kMaxSounds, key % kMaxSounds, count);
    const std::vector<double> scales = balancing(frequencies, [&](Sound a, Sound b) { return found.odds(a, b); });
    std::vector<double> class_gaps(table.class_count());
    for (Sound a = 0; a < std::ssize(gaps_); ++a) class_gaps[table.sound_class(a)] += gaps_[a];
    const auto loss = [&](double gaps, double matches, float general) {
        const Smoothing smoothing{static_cast<float>(family_->learning.gap_strength)};
        return estimate(static_cast<float>(gaps), static_cast<float>(gaps + matches), general, smoothing);
    };
    for (Sound a = 0; a < size; ++a) {
        for (Sound b = 0; b <= a; ++b) {
            const double joint = scales[a] * scales[b] * found.odds(a, b);
            found.set_odds(a, b, std::clamp(joint / (frequencies[a] * frequencies[b]), 1e-6, 1e6));
        }
        if (counts_.empty()) continue;
        const float of_class = loss(class_gaps[table.sound_class(a)], class_matched_[table.sound_class(a)], kUsualLoss);
        found.set_loss(a, std::clamp(loss(gaps_[a], matched_[a], of_class), 0.01F, 0.9F));
    }
    return found;
}

std::vector<double> FamilyModel::pooled_counts() const {
    const std::size_t size = family_->prior.size(), width = size + 1;
    std::vector<double> table(width * width);
    for (const auto& [key, count] : matches_) {
        const std::size_t a = key / kMaxSounds, b = key % kMaxSounds;
        table[a * width + b] = table[b * width + a] = count;
    }
    for (std::size_t a = 0; a < gaps_.size(); ++a) table[a * width + size] = table[size * width + a] = gaps_[a];
    return table;
}

double FamilyModel::fixed_likelihood(StepTables& gradient) const {
    const int size = family_->prior.size();
    gradient = StepTables::zeros(size);
    Pairing pairing(family_->prior);
    double likelihood = 0;
    for (int s = 0; s < set_count(); ++s) {
        const VariantSet& set = family_->sets[s];
        const SetOdds set_odds = odds(s);
        for_each_pair(set.fixed_count, kCountedPairs, [&](int first, int second, double share) {
            const Variant &x = set.variants[first], &y = set.variants[second];
            for (const double weight : {share, -share}) { // the fixed alignment, less all alignments
                likelihood += weight * std::log(pairing.weigh(x, y, set_odds, weight > 0));
                pairing.posteriors([&](Move move, int i, int j, const StepShare& step) {
                    const Variant::Token& a = move == Move::insertion ? y.tokens[j] : x.tokens[i];
                    if (move == Move::match) {
                        gradient.match[set.sounds[a.sound] * size + set.sounds[y.tokens[j].sound]] += weight * step.all;
                        gradient.role_match[a.role * kRoles + y.tokens[j].role] += weight * step.all;
                    } else {
                        gradient.gap[set.sounds[a.sound]] += weight * step.all;
                        const int cut = move == Move::deletion ? y.cut(j) : x.cut(i);
                        gradient.role_gap[a.role * kCuts + cut] += weight * step.all;
                        gradient.runs[2 * cut] += weight * step.run;
                        gradient.runs[2 * cut + 1] += weight * step.switched;
                    }
                });
            }
        });
    }
    return likelihood;
}

} // namespace etymon
