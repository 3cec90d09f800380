#include "etymon/tasks/predict/regression.hpp"

#include <map>
#include <numbers>
#include <numeric>
#include <ranges>

#include "etymon/core/random.hpp"
#include "etymon/models/witnesses.hpp"

namespace etymon::predict {
namespace {

// Each of these has a row of weights for every feature, and one for the edge of the word.
enum Slot : std::int8_t { kSource, kAfter, kAfterNext, kBefore, kFinal, kLast, kLastVowel, kFirst, kSlots };

constexpr int kEpochs = 3, kMostSteps = 8000, kMostFeatures = 400;
constexpr float kCueRate = 0.12F, kTrustRate = 0.02F;

Context tally_of(const Place& place) {
    return static_cast<Context>(place.language) << 32 | static_cast<Context>(sound_at(place.word, place.next) - kEdge);
}

// Several cognates say more than one, but less than if they were independent.
auto vote_weights(std::size_t cognates) {
    const auto count = static_cast<float>(cognates);
    return [even = 0.3F / count, together = std::sqrt(std::sqrt(std::sqrt(count)))](const Place& place) {
        return (0.7F * place.weight + even) * together;
    };
}

// In four runs at once, so that no comparison waits for the last.
float highest(std::span<const float> scores) {
    std::array<float, 4> best;
    best.fill(scores.back());
    for (; scores.size() >= best.size(); scores = scores.subspan(best.size()))
        for (std::size_t k = 0; k < best.size(); ++k) best[k] = std::max(best[k], scores[k]);
    for (const float score : scores) best[0] = std::max(best[0], score);
    return std::ranges::max(best);
}

// Subtracts the logarithm of the sum of exponentials.
void normalize_logs(std::vector<float>& scores) {
    const float best = highest(scores);
    float total = 0;
    for (const float score : scores) total += score - best > -12 ? std::exp(score - best) : 0;
    const float shift = best + std::log(total);
    for (float& score : scores) score -= shift;
}

std::vector<float> logarithms(std::vector<float> values) {
    values.resize(in_whole_lanes(static_cast<int>(values.size())), 1);
    for (std::size_t k = 0; k < values.size(); k += kLaneCount)
        (log2_of(Floats::load(&values[k])) * std::numbers::ln2_v<float>).store(&values[k]);
    return values;
}

} // namespace

// The type, the class and the marked values of each sound. The first value of a feature is the unmarked one.
void Regression::list_features(int sounds, const SoundTable& table) {
    std::map<std::pair<int, int>, int> numbers;
    features_.assign(1, {0});
    for (Sound sound = 0; sound < sounds; ++sound) {
        std::vector<int>& own = features_.emplace_back();
        const auto note = [&](int feature, int value) {
            const int number = numbers.try_emplace({feature, value}, numbers.size() + 1).first->second;
            if (number <= kMostFeatures) own.push_back(number);
        };
        note(0, table.type_id(sound));
        note(-1, table.sound_class(sound));
        for (int f = 1; f < table.features().features(); ++f)
            if (const int value = table.features().value(sound, f); value > 0) note(f, value);
    }
    feature_count_ = std::min(static_cast<int>(numbers.size()), kMostFeatures) + 1;
}

// A sound that only a query has takes those of the likest known one.
std::span<const int> Regression::features(Sound sound, const SoundPrior& prior) const {
    const int known = static_cast<int>(features_.size()) - 1;
    if (sound < known) return features_[sound + 1];
    const auto likeness = [&](Sound other) { return prior.likeness(sound, other); };
    return features_[std::ranges::max(std::views::iota(kEdge, known), {}, likeness) + 1];
}

Regression::Regression(std::span<const Example> examples, int known_sounds, const Setting& setting)
    : frequencies_(setting.frequencies), width_(setting.own_letters), outputs_(setting.own_letters) {
    const SoundPrior& prior = setting.prior;
    const Inventory& inventory = setting.reflexes.inventory();
    list_features(known_sounds, prior.sounds());
    std::map<int, int> columns;
    for (int letter = 0; letter < inventory.size(); ++letter) {
        outputs_[letter].push_back(letter);
        for (const int feature : features(inventory.sound(letter), prior)) {
            const auto [entry, fresh] = columns.try_emplace(feature, width_);
            width_ += static_cast<int>(fresh);
            outputs_[letter].push_back(entry->second);
        }
    }
    const int letters = inventory.size(), stride = in_whole_lanes(letters);
    sharing_.resize((width_ - letters) * stride);
    for (int letter = 0; letter < letters; ++letter)
        for (const int output : outputs_[letter] | std::views::drop(1))
            sharing_[(output - letters) * stride + letter] = 1;
    width_ = in_whole_lanes(width_);
    weights_.resize(static_cast<std::size_t>(kSlots) * feature_count_ * width_);
    for (const Example& example : examples) {
        for (const Place& place : example.places) {
            Tally& tally = tallies_[tally_of(place)];
            if (tally.counts.empty()) tally.counts = pseudo_counts(sound_at(place.word, place.next), setting);
            tally.counts[example.letter] += 1;
            trust_.resize(std::max<std::size_t>(trust_.size(), place.language + 1), 1);
        }
    }
    for (auto& [key, tally] : tallies_) tally.log_counts = logarithms(tally.counts);
    fit(examples, prior);
}

std::vector<float> Regression::pseudo_counts(Sound sound, const Setting& setting) const {
    std::vector<float> counts(setting.frequencies.size());
    if (sound == kEdge) {
        counts[Inventory::kNone] = 1;
    } else {
        setting.reflexes.expect(sound, counts);
    }
    counts.resize(frequencies_.size());
    for (std::size_t k = 0; k < counts.size(); ++k) counts[k] = 1.3F * counts[k] + frequencies_[k] + 0.002F;
    return counts;
}

Regression::Cues Regression::cues(std::span<const Place> places, Word before, const SoundPrior& prior) const {
    // Cognates mostly have the same few sounds, so those are summed first.
    struct Seen {
        Sound sound;
        float value;
    };
    std::array<std::array<Seen, kMaxWitnesses>, kSlots> seen;
    std::array<int, kSlots> counts{};
    const auto note = [&](Slot slot, Sound sound, float value) {
        int k = 0;
        while (k < counts[slot] && seen[slot][k].sound != sound) ++k;
        if (k == counts[slot]) seen[slot][counts[slot]++] = {sound, 0};
        seen[slot][k].value += value;
    };
    for (const auto& [language, word, next, weight] : places) {
        note(kSource, sound_at(word, next), weight);
        note(kAfter, sound_at(word, next + 1), weight);
        note(kBefore, sound_at(word, next - 1), weight / 2);
        note(kAfterNext, sound_at(word, next + 2), weight / 2);
        note(kFinal, word.back(), weight / 2);
    }
    const auto vowel = std::ranges::find(before.rbegin(), before.rend(), SoundType::vowel,
                                         [&](Sound s) { return prior.sounds().type(s); });
    note(kLast, before.empty() ? kEdge : before.back(), 1);
    note(kLastVowel, vowel == before.rend() ? kEdge : *vowel, 0.7F);
    note(kFirst, sound_at(before, 0), 0.5F);
    std::array<WeightedRow, kSlots*(kMostFeatures + 1) + 1> found;
    std::array<float, kMostFeatures + 1> values{};
    int size = 0;
    for (int slot = 0; slot < kSlots; ++slot) {
        const auto own = std::span(seen[slot]).first(counts[slot]);
        for (const auto& [sound, value] : own)
            for (const int feature : features(sound, prior)) values[feature] += value;
        const float* rows = &weights_[slot * feature_count_ * width_];
        for (const Seen& one : own) {
            for (const int feature : features(one.sound, prior)) {
                const float value = std::exchange(values[feature], 0); // so it is taken once
                found[size] = {value, rows + feature * width_};
                size += value >= 0.08F;
            }
        }
    }
    return {found.begin(), found.begin() + size};
}

// The scores fill whole vector lanes.
void Regression::score_cues(const Cues& cues, std::vector<float>& sums, std::vector<float>& scores) const {
    sums.resize(width_);
    sum_rows(cues, sums);
    scores.resize(in_whole_lanes(static_cast<int>(outputs_.size())));
    std::array<WeightedRow, kMostFeatures + 2> terms;
    std::size_t size = 0;
    terms[size++] = {1, sums.data()};
    for (std::size_t start = 0, output = outputs_.size(); start < sharing_.size(); start += scores.size())
        terms[size++] = {sums[output++], &sharing_[start]};
    sum_rows(std::span(terms).first(size), scores);
}

// Stochastic gradient descent in a fixed random order, at a falling rate.
void Regression::fit(std::span<const Example> examples, const SoundPrior& prior) {
    const int count = static_cast<int>(examples.size()), steps = std::min(kEpochs * count, kMostSteps);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    Random random(1);
    for (int k = 1; k < count; ++k) std::swap(order[k], order[random.below(k + 1)]);
    // What an example shows in every epoch. A vote's `own` takes the example's letter out of the tally.
    struct Vote {
        const float* log_counts;
        float weight, own;
    };
    struct Shown {
        Cues cues;
        std::vector<Vote> votes;
    };
    const auto show = [&](const Example& example) {
        Shown shown{cues(example.places, example.before, prior), {}};
        shown.votes.reserve(example.places.size());
        for (const auto weight = vote_weights(example.places.size()); const Place& place : example.places) {
            const auto& [counts, log_counts] = tallies_.at(tally_of(place));
            shown.votes.push_back(
                {log_counts.data(), weight(place), std::log(counts[example.letter] - 1) - log_counts[example.letter]});
        }
        return shown;
    };
    std::vector<Shown> known(std::clamp(steps - count, 0, count) + 1); // the last is for those that come only once
    std::vector<float> sums, padded, squares(static_cast<std::size_t>(kSlots) * feature_count_, 1);
    std::array<WeightedRow, kMaxWitnesses + 1> terms;
    std::vector<std::pair<int, float>> slopes;
    for (int step = 0; step < steps; ++step) {
        const auto& [places, before, letter] = examples[order[step % count]];
        Shown& shown = known[std::min<std::size_t>(step % count, known.size() - 1)];
        if (step < count) shown = show(examples[order[step]]);
        score_cues(shown.cues, sums, padded);
        terms[0] = {1, padded.data()};
        for (std::size_t p = 0; p < places.size(); ++p) {
            terms[p + 1] = {trust_[places[p].language] * shown.votes[p].weight, shown.votes[p].log_counts};
            padded[letter] += terms[p + 1].weight * shown.votes[p].own;
        }
        sum_rows(std::span(terms).first(places.size() + 1), padded);
        const auto scores = std::span(padded).first(outputs_.size());
        // The slope of the log probability by the score of each letter that is not negligible.
        const float best = highest(scores);
        float total = 0;
        slopes.clear();
        for (int k = 0; k < std::ssize(scores); ++k)
            if (scores[k] > best - 7 || k == letter) total += slopes.emplace_back(k, std::exp(scores[k] - best)).second;
        const float missed = 1 - std::exp(scores[letter] - best) / total;
        if (missed < 0.02F) continue;
        for (auto& [k, slope] : slopes) slope = static_cast<float>(k == letter) - slope / total;

        const float pace = 1 - static_cast<float>(step) / static_cast<float>(steps);
        for (std::size_t p = 0; p < places.size(); ++p) {
            float gain = missed * shown.votes[p].own;
            for (const auto& [k, slope] : slopes) gain += slope * shown.votes[p].log_counts[k];
            const float change = kTrustRate * pace * gain * std::sqrt(shown.votes[p].weight);
            float& trust = trust_[places[p].language];
            trust = std::clamp(trust * (1 + std::clamp(change, -0.3F, 0.3F)), 0.05F, 8.0F);
        }
        sums.assign(width_, 0);
        for (const auto& [k, slope] : slopes)
            for (const int output : outputs_[k]) sums[output] += slope;
        with_widest_lanes([&, width = width_] {
            for (const auto [value, weights] : shown.cues) {
                const int start = static_cast<int>(weights - weights_.data());
                float& square = squares[start / width];
                square += value * value * missed * missed;
                const Floats rate = kCueRate * pace * value / std::sqrt(square);
                const float* slope = sums.data();
                for (float *row = &weights_[start], *end = row + width; row < end;
                     row += kLaneCount, slope += kLaneCount)
                    (Floats::load(row) + rate * Floats::load(slope)).store(row);
            }
        });
    }
}

void Regression::judge(std::span<const Place> places, Word before, const Setting& setting, Verdict& verdict) const {
    std::vector<float>& scores = verdict.log_probabilities;
    score_cues(cues(places, before, setting.prior), scores, verdict.by_cues);
    std::array<WeightedRow, kMaxWitnesses + 1> terms{{{1, verdict.by_cues.data()}}};
    std::array<std::vector<float>, kMaxWitnesses> unseen;
    const auto weight = vote_weights(places.size());
    for (std::size_t p = 0; p < places.size(); ++p) {
        const Place& place = places[p];
        const auto tally = tallies_.find(tally_of(place));
        if (tally == tallies_.end()) unseen[p] = logarithms(pseudo_counts(sound_at(place.word, place.next), setting));
        terms[p + 1] = {trust(place.language) * weight(place),
                        (tally == tallies_.end() ? unseen[p] : tally->second.log_counts).data()};
    }
    scores.resize(verdict.by_cues.size());
    sum_rows(std::span(terms).first(places.size() + 1), scores);
    scores.resize(outputs_.size());
    normalize_logs(scores);
}

float Regression::trust(int language) const { return language < std::ssize(trust_) ? trust_[language] : 1; }

} // namespace etymon::predict
