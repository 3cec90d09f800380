#include "etymon/tasks/reconstruct/history.hpp"

#include "etymon/core/threads.hpp"
#include "etymon/tasks/reconstruct/contrasts.hpp"
#include "etymon/tasks/reconstruct/later_changes.hpp"

namespace etymon::reconstruction {
namespace {

constexpr std::size_t kMostAttested = 10; // options of a column, before their plain forms
constexpr float kAgainstGap = 0.6F, kAffix = 0.9F;
constexpr int kCountingRounds = 1, kReversingRounds = 3;
// The networks know real families, which are full of exceptions. Where there are hardly any, the tree's model is simply
// true, and its verdict counts instead. At this irregularity the two count alike.
constexpr double kNearlyRegular = 0.2;

void offer_attested(Column& column, const ChangePrior& prior) {
    column.options.reserve(2 + std::min(column.attested.size(), kMostAttested) - (column.slot > 0));
    for (const Sound sound : std::span(column.attested).first(std::min(column.attested.size(), kMostAttested)))
        for (const Sound offered : {sound, prior.plain(sound)}) column.offer(offered);
}

// The chance of a sound that is no option speaks against the gap too. In doubt the sound stays: losses are commoner
// than the evidence for them.
Sound likeliest(const Column& column) {
    const auto sounds = std::span(column.options).subspan(1);
    if (sounds.empty()) return kGap;
    const Option& best = *std::ranges::max_element(sounds, {}, &Option::probability);
    float present = column.other;
    for (const Option& option : sounds) present += option.probability;
    return best.probability + (present - best.probability) / 2 > kAgainstGap * column.options[0].probability
               ? best.sound
               : kGap;
}

void take_likeliest(Lineage& lineage) {
    int surest = 0;
    for (int k = 0; k < lineage.width(); ++k) {
        lineage.at(lineage.root(), k) = likeliest(lineage.columns[k]);
        if (lineage.columns[k].options[0].probability < lineage.columns[surest].options[0].probability) surest = k;
    }
    const auto sounds = std::span(lineage.columns[surest].options).subspan(1);
    if (std::ranges::max(lineage.row(lineage.root())) == kGap && !sounds.empty()) // no word is empty
        lineage.at(lineage.root(), surest) = std::ranges::max(sounds, {}, &Option::probability).sound;
}

// An expert's word in the lineage's columns, as near to the options as it can be put.
std::vector<Sound> true_row(const Lineage& lineage, Word word, const ChangePrior& prior) {
    return spread_row(lineage.width(), word, -9, [&](int k, Sound sound) {
        const Column& column = lineage.columns[k];
        float chance = 1e-3F;
        for (const int witness : lineage.witnesses) {
            const Sound own = lineage.at(witness, k);
            chance += (own == sound ? 1 : prior.change(sound, own)) / static_cast<float>(lineage.witnesses.size());
        }
        for (const Option& option : column.options)
            if (option.sound == sound) chance += 0.05F + option.probability + option.predicted;
        return std::log(chance);
    });
}

} // namespace

FamilyHistory::FamilyHistory(const AlignedSets& aligned, Tree tree, std::shared_ptr<const ChangePrior> prior,
                             std::span<const int> sets, const std::vector<std::vector<Sound>>& typed, int jobs)
    : tree_(std::move(tree)), prior_(std::move(prior)), lineages_(sets.size()), jobs_(jobs) {
    require(prior_ != nullptr, "the prior is missing");
    require(tree_.size() > 1, "the tree needs a branch");
    const SoundTable& table = prior_->table();
    table.check(aligned.corpus());
    for (const int set : sets) require_range(set, 0, aligned.corpus().set_count() - 1, "a set");
    for (const Word word : typed)
        if (!word.empty()) check_word(word, prior_->size());
    in_parallel(jobs, static_cast<int>(sets.size()), [&](int k) {
        Lineage& lineage = lineages_[k];
        lineage = lineage_of(aligned, sets[k], tree_, *prior_, sets[k] < std::ssize(typed) ? typed[sets[k]] : Word());
        if (lineage.nodes.empty()) return;
        for (Column& column : lineage.columns) offer_attested(column, *prior_);
        lineage.find_places(table);
    });
    std::erase_if(lineages_, [](const Lineage& lineage) { return lineage.nodes.empty(); });
    for (const Lineage& lineage : lineages_) first_.push_back(lineage.proto_row());
}

bool FamilyHistory::learn() {
    if (rounds_ > kCountingRounds) irregularity_ = reverse_changes(lineages_, tree_, *prior_, Root::free, jobs_);
    const Verdict verdict = rounds_ == 0 ? kByPrior : rounds_ <= kCountingRounds ? kByCounts : kLatest;
    infer_columns(lineages_, tree_, *prior_, Root::free, verdict, jobs_);
    return ++rounds_ > kCountingRounds + (irregularity_ < kRegular ? kReversingRounds : 1);
}

double FamilyHistory::regularity() const { return 1 / (1 + std::pow(irregularity_ / kNearlyRegular, 4)); }

double FamilyHistory::description_length() { return reconstruction::description_length(lineages_, tree_, *prior_); }

void FamilyHistory::expect(const std::vector<std::vector<Prediction>>& predictions) {
    for (Lineage& lineage : lineages_) {
        require(lineage.set < std::ssize(predictions), "every set needs a list of predictions");
        for (const auto& [word, probability] : predictions[lineage.set]) {
            check_word(word, prior_->size());
            require(probability >= 0 && probability <= 1, "a probability is out of range");
        }
        lineage.predictions = predictions[lineage.set];
    }
}

void FamilyHistory::show_known() {
    for (Lineage& lineage : lineages_) {
        if (!lineage.is_known()) continue;
        lineage.reach = lineage.root();
        for (int k = 0; k < lineage.width(); ++k) {
            const Sound sound = lineage.at(lineage.root(), k) = lineage.given[k];
            Column& column = lineage.columns[k];
            column.options = {{.sound = kGap, .probability = flag(sound == kGap)}};
            if (sound != kGap) column.options.push_back({.sound = sound, .probability = 1});
            column.other = 0;
        }
        lineage.find_places(prior_->table());
    }
}

void FamilyHistory::choose(Step step, const Network& network) {
    require(network.features() == Evidence::names(step), "the network is not for this step");
    if (step != Step::compare) show_known();
    const auto trust = static_cast<float>(step == Step::compare ? 0.98 * regularity() : 0);
    const auto count = static_cast<int>(lineages_.size());
    in_parallel(jobs_, count,
                [&, evidence = Evidence(step, lineages_, first_, tree_, *prior_, jobs_)](int index) mutable {
                    Lineage& lineage = lineages_[index];
                    if (step != Step::compare && lineage.is_known()) return;
                    const std::span<const Choice> choices = evidence.choices(lineage, index);
                    for (int k = 0; k < lineage.width(); ++k) {
                        Column& column = lineage.columns[k];
                        if (choices[k].options == 0) {
                            column.options[0].probability = 1, column.other = 0;
                            continue;
                        }
                        const std::vector<float> logs = network.log_probabilities(choices[k]);
                        for (std::size_t n = 0; Option& option : column.options)
                            option.probability = (1 - trust) * std::exp(logs[n++]) + trust * option.on_tree[kLatest];
                        column.other = (1 - trust) * std::exp(logs.back());
                        if (column.affix == Affix::none || step != Step::compare) continue;
                        // The networks know overhanging affixes, but the tree's model does not.
                        const float sure = kAffix * (column.affix == Affix::marked ? 1 : trust);
                        for (Option& option : column.options) option.probability *= 1 - sure;
                        column.options[0].probability += sure, column.other *= 1 - sure;
                    }
                    take_likeliest(lineage);
                    lineage.find_places(prior_->table());
                });
    if (step != Step::compare) return;
    separate_contrasts(lineages_, *prior_);
    for (int index = 0; index < std::ssize(lineages_); ++index) first_[index] = lineages_[index].proto_row();
}

Batch FamilyHistory::examples(Step step, const std::vector<std::vector<Sound>>& truths) const {
    FamilyHistory copy = *this;
    if (step != Step::compare) copy.show_known();
    Evidence evidence(step, copy.lineages_, first_, tree_, *prior_, jobs_);
    Batch batch;
    for (int index = 0; index < std::ssize(lineages_); ++index) {
        Lineage& lineage = copy.lineages_[index];
        if (lineage.is_known() || lineage.set >= std::ssize(truths) || truths[lineage.set].empty()) continue;
        check_word(truths[lineage.set], prior_->size());
        const std::span<const Choice> choices = evidence.choices(lineage, index);
        const std::vector<Sound> truth = true_row(lineage, truths[lineage.set], *prior_);
        for (int k = 0; k < lineage.width(); ++k) {
            const std::vector<Option>& options = lineage.columns[k].options;
            const auto right = std::ranges::find(options, truth[k], &Option::sound);
            if (choices[k].options > 0) batch.add(choices[k], static_cast<int>(right - options.begin()));
        }
    }
    return batch;
}

void FamilyHistory::finish() {
    show_known();
    // The networks have overruled much of what was learned, which would now only hold the inner nodes back.
    if (regularity() < 0.5) infer_columns(lineages_, tree_, *prior_, Root::fixed, kByPrior, jobs_);
    infer_columns(lineages_, tree_, *prior_, Root::fixed, kLatest, jobs_);
    reverse_changes(lineages_, tree_, *prior_, Root::fixed, jobs_);
    infer_columns(lineages_, tree_, *prior_, Root::fixed, kLatest, jobs_);
    hand_down_later_changes(lineages_, tree_, prior_->table(), irregularity_ < kRegular);
}

} // namespace etymon::reconstruction
