#include "etymon/tasks/reconstruct/evidence.hpp"

#include <optional>

#include "etymon/tasks/reconstruct/direction.hpp"
#include "etymon/tasks/reconstruct/opinions.hpp"

namespace etymon::reconstruction {
namespace {

constexpr auto kShapeNames = std::to_array<const char*>({"frequency", "unseen", "fits", "follows", "after a vowel",
                                                         "before a vowel", "after a consonant", "before a consonant"});
constexpr auto kGuideNames = std::to_array<const char*>(
    {"log so far", "predicted", "log predicted", "predicted first", "sureness of prediction", "gap among the known"});

float own_weight(const Lineage& lineage) { return lineage.reach == lineage.root() ? 1 : 0.5F; }

std::vector<Attestation> attestations(std::span<const Lineage> lineages, const SoundTable& table) {
    std::vector<Attestation> found;
    found.reserve(lineages.size());
    for (const Lineage& lineage : lineages) found.emplace_back(lineage, table);
    return found;
}

// The sounds of the proto-forms, in the order of their ids.
Inventory proto_letters(std::span<const Lineage> lineages, int sounds) {
    std::vector<int> counts(sounds + 1);
    for (const Lineage& lineage : lineages)
        for (const Sound sound : lineage.row(lineage.root())) ++counts[sound + 1];
    Inventory letters;
    for (Sound sound = 0; sound < sounds; ++sound)
        if (counts[sound + 1] > 0) letters.add(sound, counts[sound + 1]);
    return letters;
}

// How many witnesses have a sound in the column; then also where it lies; then also its type.
std::array<Context, 3> presence(const Attestation& attested, int column) {
    const int share = static_cast<int>(std::ceil(4 * attested.present[column] - 1e-3F));
    const auto [type, sound_class, zone] = attested.kinds[column];
    const int slot = attested.lineage.columns[column].slot, end = zone % 3 == 0 ? 2 : static_cast<int>(zone < 3);
    return {context(0, share, slot), context(1, share, slot, end), context(2, share, slot, zone, type)};
}

// How well each option, and last any other sound, fits the proto-forms that a model has counted.
std::vector<std::array<float, kShapeNames.size()>> shapes(SourceModel& model, std::span<const Sound> proto, int column,
                                                          std::span<const Option> options, const SoundTable& table) {
    Sound last = kEdge, next = kEdge;
    for (int k = column - 1; k >= 0 && last == kEdge; --k) last = proto[k];
    for (int k = column + 1; k < std::ssize(proto) && next == kEdge; ++k) next = proto[k];
    using enum SoundType;
    std::vector<std::array<float, kShapeNames.size()>> found(
        options.size() + 1, {0, 0, 0, 0, flag(table.is(last, vowel)), flag(table.is(next, vowel)),
                             flag(table.is(last, consonant)), flag(table.is(next, consonant))});
    float total = 1e-30F;
    for (std::size_t k = 0; k < options.size(); ++k) {
        const Sound sound = options[k].sound;
        const float count = std::max(model.frequency(sound), 0.0F);
        const float share = sound == kGap ? 1 : (count + 0.5F) / (model.total() + 15);
        const auto [all, first] = model.fit(proto, column, sound);
        found[k][0] = log_chance(share), found[k][1] = flag(sound != kGap && count < 0.1F);
        total += found[k][2] = all / share;
        found[k][3] = log_chance(first);
    }
    for (std::size_t k = 0; k < options.size(); ++k) found[k][2] = log_chance(found[k][2] / total);
    return found;
}

} // namespace

// What no copy changes.
struct Evidence::Shared {
    Shared(std::span<const Lineage> lineages, const Tree& tree, const ChangePrior& prior)
        : attested(attestations(lineages, prior.table())), usage(attested, tree, prior.size()) {}

    std::vector<Attestation> attested;
    Usage usage;
    std::optional<Directions> directions; // for `compare`
    Counts known_gaps;                    // for `follow`: whether the known proto-forms have a gap, by `presence`
};

Evidence::Evidence(Step step, std::span<const Lineage> lineages, std::span<const std::vector<Sound>> first,
                   const Tree& tree, const ChangePrior& prior, int jobs)
    : step_(step), first_(first), prior_(prior), model_(prior, proto_letters(lineages, prior.size())),
      habits_(tree, prior.table()) {
    const auto shared = std::make_shared<Shared>(lineages, tree, prior);
    shared_ = shared;
    if (step == Step::compare) shared->directions.emplace(shared->attested, tree, prior, jobs);
    for (int index = 0; index < std::ssize(lineages); ++index) {
        const Lineage& lineage = lineages[index];
        const Word row = lineage.row(lineage.root());
        habits_.count(shared->attested[index], 1);
        if (step == Step::compare) model_.count({}, row, own_weight(lineage));
        if (step == Step::compare || !lineage.is_known()) continue;
        model_.count(testimonies(index), row, 1);
        for (int k = 0; k < lineage.width(); ++k)
            for (const Context seen : presence(shared->attested[index], k))
                shared->known_gaps.add(seen, row[k] == kGap);
    }
    model_.settle();
}

FeatureNames Evidence::names(Step step) {
    std::vector<std::string> names{"gap", "other"};
    const auto add = [&](const auto&... blocks) { (names.insert(names.end(), blocks.begin(), blocks.end()), ...); };
    add(WitnessFeatures::kColumnNames, Habits::kNames, WitnessFeatures::kOptionNames, kShapeNames);
    if (step == Step::compare)
        add(Directions::kNames);
    else
        add(Opinions::kNames, kGuideNames);
    return {{}, names};
}

// The log odds of a gap in such a column of a known proto-form, less what the share of the witnesses suggests.
float Evidence::known_gap(const Attestation& attested, int column) const {
    const float usual = 0.95F - 0.9F * attested.present[column];
    float chance = usual;
    for (const Context seen : presence(attested, column))
        chance = shared_->known_gaps[seen].probability(1, chance, {5});
    return log_chance(chance) - log_chance(std::max(1 - chance, 0.0F)) - log_chance(usual) + log_chance(1 - usual);
}

std::vector<Testimony> Evidence::testimonies(int index) const {
    const Attestation& attested = shared_->attested[index];
    const Lineage& lineage = attested.lineage;
    std::vector<Testimony> told;
    told.reserve(attested.nodes.size() + 1);
    for (std::size_t w = 0; w < attested.nodes.size(); ++w)
        told.emplace_back(lineage, lineage.row(lineage.witnesses[w]), attested.nodes[w], attested.weights[w],
                          prior_.table());
    told.emplace_back(lineage, first_[index], lineage.nodes.back(), 0.25F, prior_.table());
    return told;
}

std::span<const Choice> Evidence::choices(Lineage& lineage, int index) {
    const Attestation& attested = shared_->attested[index];
    WitnessFeatures support(attested, shared_->usage, prior_.table());
    const bool guided = step_ == Step::follow;
    const auto told = guided ? testimonies(index) : std::vector<Testimony>();
    std::vector<Opinions> opinions;
    for (int k = 0; guided && k < lineage.width(); ++k) opinions.emplace_back(model_, told, k);
    const std::vector<Sound> proto = guided ? renew_options(lineage, opinions, prior_) : lineage.proto_row();
    if (!guided) model_.count({}, proto, -own_weight(lineage));
    habits_.count(attested, -1);

    choices_.resize(std::max(choices_.size(), lineage.columns.size()));
    for (int k = 0; k < lineage.width(); ++k) {
        const Column& column = lineage.columns[k];
        choices_[k].options = column.options.size() == 1 ? 0 : static_cast<int>(column.options.size()) + 1;
        if (choices_[k].options == 0) continue;
        of_column_.clear();
        support.describe_column(k, of_column_);
        habits_.describe(attested, k, of_column_);
        const auto shape = shapes(model_, proto, k, column.options, prior_.table());

        std::vector<float>& features = choices_[k].by_option;
        features.clear();
        const auto add = [&](std::span<const float> some) {
            features.insert(features.end(), some.begin(), some.end());
        };
        const auto zeros = [&](std::size_t count) { features.resize(features.size() + count); };
        for (std::size_t n = 0; n <= column.options.size(); ++n) {
            const Option* option = n < column.options.size() ? &column.options[n] : nullptr;
            append(features, {flag(n == 0), flag(option == nullptr)});
            add(of_column_);
            option != nullptr ? support.describe_option(*option, features)
                              : zeros(WitnessFeatures::kOptionNames.size());
            add(shape[n]);
            if (const auto& directions = shared_->directions) {
                option != nullptr ? add(directions->of(index, k)[n]) : zeros(Directions::kNames.size());
                continue;
            }
            opinions[k].describe(column, option, features);
            const Option own = option != nullptr ? *option : Option{.probability = column.other};
            const bool is_first = option != nullptr && !lineage.predictions.empty() && own.sound == proto[k];
            append(features, {log_chance(own.probability), 2 * own.predicted, std::log1p(50 * own.predicted),
                              flag(is_first), predicted_mass(lineage), n == 0 ? known_gap(attested, k) : 0});
        }
    }
    if (!guided) model_.count({}, proto, own_weight(lineage));
    habits_.count(attested, 1);
    return std::span(choices_).first(lineage.columns.size());
}

} // namespace etymon::reconstruction
