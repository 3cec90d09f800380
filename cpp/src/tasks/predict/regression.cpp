#include "etymon/tasks/predict/regression.hpp"

#include <map>
#include <numeric>
#include <ranges>

#include "etymon/core/random.hpp"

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
float vote_weight(const Place& place, std::size_t cognates) {
    const auto count = static_cast<float>(cognates);
    return (0.7F * place.weight + 0.3F / count) * std::sqrt(std::sqrt(std::sqrt(count)));
}

// Subtracts the logarithm of the sum of exponentials.
void normalize_logs(std::vector<float>& scores) {
    const float best = std::ranges::max(scores);
    float total = 0;
    for (const float score : scores) total += score - best > -12 ? std::exp(score - best) : 0;
    const float shift = best + std::log(total);
    for (float& score : scores) score -= shift;
}

void add_scaled(std::span<float> sums, const float* values, float scale) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += scale * values[k];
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
    weights_.resize(static_cast<std::size_t>(kSlots) * feature_count_ * width_);
    for (const Example& example : examples) {
        for (const Place& place : example.places) {
            Tally& tally = tallies_[tally_of(place)];
            if (tally.counts.empty()) tally.counts = pseudo_counts(sound_at(place.word, place.next), setting);
            tally.counts[example.letter] += 1;
            trust_.resize(std::max<std::size_t>(trust_.size(), place.language + 1), 1);
        }
    }
    for (auto& [key, tally] : tallies_)
        for (const float count : tally.counts) tally.log_counts.push_back(std::log(count));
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

std::vector<Regression::Cue> Regression::cues(std::span<const Place> places, Word before,
                                              const SoundPrior& prior) const {
    std::vector<Cue> found;
    std::vector<float> values(static_cast<std::size_t>(kSlots) * feature_count_);
    const auto note = [&](Slot slot, Sound sound, float value) {
        for (const int feature : features(sound, prior)) {
            const int row = slot * feature_count_ + feature;
            if (values[row] == 0) found.push_back({row, 0});
            values[row] += value;
        }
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
    for (Cue& cue : found) cue.value = values[cue.row];
    std::erase_if(found, [](const Cue& cue) { return cue.value < 0.08F; });
    return found;
}

void Regression::score_cues(std::span<const Cue> cues, std::vector<float>& sums, std::vector<float>& scores) const {
    sums.assign(width_, 0);
    for (const auto [row, value] : cues) add_scaled(sums, &weights_[static_cast<std::size_t>(row) * width_], value);
    scores.assign(outputs_.size(), 0);
    for (std::size_t letter = 0; letter < outputs_.size(); ++letter)
        for (const int output : outputs_[letter]) scores[letter] += sums[output];
}

// Stochastic gradient descent in a fixed random order, at a falling rate.
void Regression::fit(std::span<const Example> examples, const SoundPrior& prior) {
    const int count = static_cast<int>(examples.size()), steps = std::min(kEpochs * count, kMostSteps);
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    Random random(1);
    for (int k = 1; k < count; ++k) std::swap(order[k], order[random.below(k + 1)]);
    std::vector<std::vector<Cue>> known_cues(count);
    std::vector<float> sums, scores, own, squares(static_cast<std::size_t>(kSlots) * feature_count_, 1);
    std::vector<const Tally*> tallies;
    std::vector<std::pair<int, float>> slopes;
    for (int step = 0; step < steps; ++step) {
        const auto& [places, before, letter] = examples[order[step % count]];
        std::vector<Cue>& given = known_cues[step % count];
        if (step < count) given = cues(places, before, prior);
        score_cues(given, sums, scores);
        tallies.clear();
        own.clear();
        for (const Place& place : places) {
            const Tally& tally = *tallies.emplace_back(&tallies_.at(tally_of(place)));
            const float weight = trust_[place.language] * vote_weight(place, places.size());
            own.push_back(std::log(tally.counts[letter] - 1) - tally.log_counts[letter]);
            add_scaled(scores, tally.log_counts.data(), weight);
            scores[letter] += weight * own.back();
        }
        // The slope of the log probability by the score of each letter that is not negligible.
        const float best = std::ranges::max(scores);
        float total = 0;
        slopes.clear();
        for (int k = 0; k < std::ssize(scores); ++k)
            if (scores[k] > best - 7 || k == letter) total += slopes.emplace_back(k, std::exp(scores[k] - best)).second;
        const float missed = 1 - std::exp(scores[letter] - best) / total;
        if (missed < 0.02F) continue;
        for (auto& [k, slope] : slopes) slope = static_cast<float>(k == letter) - slope / total;

        const float pace = 1 - static_cast<float>(step) / static_cast<float>(steps);
        for (std::size_t p = 0; p < places.size(); ++p) {
            float gain = missed * own[p];
            for (const auto& [k, slope] : slopes) gain += slope * tallies[p]->log_counts[k];
            const float change = kTrustRate * pace * gain * std::sqrt(vote_weight(places[p], places.size()));
            float& trust = trust_[places[p].language];
            trust = std::clamp(trust * (1 + std::clamp(change, -0.3F, 0.3F)), 0.05F, 8.0F);
        }
        sums.assign(width_, 0);
        for (const auto& [k, slope] : slopes)
            for (const int output : outputs_[k]) sums[output] += slope;
        for (const auto [row, value] : given) {
            squares[row] += value * value * missed * missed;
            add_scaled(std::span(weights_).subspan(static_cast<std::size_t>(row) * width_, width_), sums.data(),
                       kCueRate * pace * value / std::sqrt(squares[row]));
        }
    }
}

void Regression::judge(std::span<const Place> places, Word before, const Setting& setting, Verdict& verdict) const {
    std::vector<float>& scores = verdict.log_probabilities;
    score_cues(cues(places, before, setting.prior), scores, verdict.by_cues);
    scores = verdict.by_cues;
    for (const Place& place : places) {
        const float weight = trust(place.language) * vote_weight(place, places.size());
        if (const auto tally = tallies_.find(tally_of(place)); tally != tallies_.end()) {
            add_scaled(scores, tally->second.log_counts.data(), weight);
            continue;
        }
        const std::vector<float> counts = pseudo_counts(sound_at(place.word, place.next), setting);
        for (std::size_t k = 0; k < counts.size(); ++k) scores[k] += weight * std::log(counts[k]);
    }
    normalize_logs(scores);
}

float Regression::trust(int language) const { return language < std::ssize(trust_) ? trust_[language] : 1; }

} // namespace etymon::predict
