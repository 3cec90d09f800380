#include "etymon/tasks/reconstruct/opinions.hpp"

namespace etymon::reconstruction {
namespace {

constexpr float kRuledOut = 0.01F, kWorthProposing = 0.04F;
constexpr std::size_t kMostProposed = 4, kMostKept = 5;

} // namespace

Opinions::Opinions(SourceModel& model, std::span<const Testimony> testimonies, int column)
    : model_(&model), testimonies_(testimonies), opinions_(testimonies.size()), mean_(model.letters().size()) {
    for (std::size_t k = 0; k < testimonies.size(); ++k) {
        model.ask(testimonies[k], column, opinions_[k]);
        for (std::size_t letter = 0; letter < mean_.size(); ++letter)
            mean_[letter] += testimonies[k].weight * opinions_[k].in_context[letter];
    }
}

float Opinions::suits(const Column& column, Sound sound, const ChangePrior& prior) const {
    const int letter = model_->letters().letter(sound);
    const float alike = sound == column.commonest ? 1 : prior.change(sound, column.commonest);
    return std::log((letter == Inventory::kUnknown ? 0 : mean_[letter]) + 0.02F * alike + 1e-4F);
}

void Opinions::propose(Column& column) const {
    std::vector<int> letters;
    for (int letter = 1; letter < std::ssize(mean_); ++letter)
        if (mean_[letter] > kWorthProposing) letters.push_back(letter);
    std::ranges::stable_sort(letters, std::greater(), [&](int letter) { return mean_[letter]; });
    letters.resize(std::min(letters.size(), kMostProposed));
    for (const int letter : letters) column.offer(model_->letters().sound(letter));
}

void Opinions::describe(const Column& column, const Option* option, std::vector<float>& features) const {
    const auto of = [&](const std::vector<float>& probabilities) {
        const auto one = [&](Sound sound) {
            const int letter = model_->letters().letter(sound);
            return letter == Inventory::kUnknown ? 0 : probabilities[letter];
        };
        if (option != nullptr) return one(option->sound);
        float rest = 1;
        for (const Option& each : column.options) rest -= one(each.sound);
        return std::max(rest, 0.0F);
    };
    const std::size_t witnesses = testimonies_.size() - 1;
    const float usual = option == nullptr || option->sound == kGap
                            ? 0.1F
                            : (model_->frequency(option->sound) + 1) / (model_->total() + 30);
    float by_sound = 0, log_by_sound = 0, mean = 0, mean_log = 0, most = 0, sure = 0, sureness = 1e-3F, seen = 0;
    for (std::size_t k = 0; k < witnesses; ++k) {
        const SourceModel::Opinion& opinion = opinions_[k];
        const float weight = testimonies_[k].weight, wide = of(opinion.by_sound), narrow = of(opinion.in_context);
        by_sound += weight * wide, log_by_sound += weight * log_chance(wide);
        mean += weight * narrow, mean_log += weight * log_chance(narrow);
        most = std::max(most, narrow);
        const float trust = std::pow(opinion.best, 4.0F) * (opinion.seen + 0.2F) / (opinion.seen + 2);
        sure += trust * narrow, sureness += trust;
        seen += weight * log_count(static_cast<int>(opinion.seen));
    }
    const float product = (mean_log - log_chance(usual)) * std::sqrt(static_cast<float>(witnesses)) / 2;
    const SourceModel::Opinion& first = opinions_[witnesses];
    append(features, {by_sound, log_by_sound, mean, mean_log, log_chance(mean), most, sure / sureness, product,
                      of(first.by_sound), of(first.in_context), log_chance(of(first.in_context)), seen,
                      log_count(static_cast<int>(model_->total())) - 2});
}

float predicted_mass(const Lineage& lineage) {
    float mass = 1e-6F;
    for (const auto& [word, probability] : lineage.predictions) mass += probability;
    return mass;
}

std::vector<Sound> renew_options(Lineage& lineage, std::span<const Opinions> opinions, const ChangePrior& prior) {
    std::vector<Sound> best = lineage.proto_row();
    for (int k = 0; k < lineage.width(); ++k) {
        Column& column = lineage.columns[k];
        std::ranges::stable_sort(std::span(column.options).subspan(1), std::greater(), &Option::probability);
        while (column.options.size() > 1 && column.options.back().sound != lineage.at(lineage.root(), k) &&
               (column.options.size() > kMostKept || column.options.back().probability < kRuledOut)) {
            column.other += column.options.back().probability;
            column.options.pop_back();
        }
        opinions[k].propose(column);
    }
    for (const auto& [word, probability] : lineage.predictions) {
        const float share = probability / predicted_mass(lineage);
        const bool is_first = &word == &lineage.predictions[0].first;
        if (share < kRuledOut && !is_first) continue;
        const auto suits = [&](int k, Sound sound) { return opinions[k].suits(lineage.columns[k], sound, prior); };
        const std::vector<Sound> row = spread_row(lineage.width(), word, -10, suits);
        for (int k = 0; k < lineage.width(); ++k) lineage.columns[k].offer(row[k]).predicted += share;
        if (is_first) best = row;
    }
    return best;
}

} // namespace etymon::reconstruction
