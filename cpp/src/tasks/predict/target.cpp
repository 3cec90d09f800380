#include "etymon/tasks/predict/target.hpp"

#include <map>

namespace etymon::predict {
namespace {

constexpr auto kHistories = [] {
    std::array<Phonotactics::Level, static_cast<int>(History::last_vowel) + 1> all{};
    for (std::size_t k = 0; k < all.size(); ++k) all[k] = {static_cast<History>(k), kDiscounted};
    return all;
}();

} // namespace

Target::Target(const TrainingSets& sets, bool reversed, int language, const SoundPrior& prior)
    : sets_(reversed ? sets.backward : sets.forward), closeness_(sets.closeness), prior_(prior),
      witnesses_(closeness_, language), reversed_(reversed), language_(language),
      phonotactics_(Inventory(corpus(), language), kHistories), precedents_(corpus(), language, inventory()),
      parts_(corpus().language_count()) {
    learn_phonotactics(prior.sounds());
}

void Target::train(std::span<const Witness> witnesses, bool wait) {
    const auto train_part = [&](int source) {
        Part& part = parts_[source];
        if (part.trained) return;
        const auto lock = wait ? std::unique_lock(part.training) : std::unique_lock(part.training, std::try_to_lock);
        if (!lock || part.trained) return;
        source == language_ ? learn_from_all() : learn_from(source);
        part.trained = true;
    };
    train_part(language_);
    for (const Witness& witness : witnesses) train_part(witness.language);
}

void Target::learn_from_all() {
    pooled_.clear();
    std::map<int, std::vector<AlignedPair>> cognates; // by target word
    for (int source = 0; source < corpus().language_count(); ++source) {
        if (source == language_) continue;
        for (AlignedPair& pair : sets_.pairs(source, language_)) {
            for_each_column(pair.path, corpus().word(pair.source), corpus().word(pair.target), [&](Sound x, Sound y) {
                if (x != kGap && y != kGap) pooled_.add(x, inventory().letter(y));
            });
            cognates[pair.target].push_back(std::move(pair));
        }
    }
    std::vector<Regression::Example> examples;
    for (const auto& [word, pairs] : cognates) add_examples(corpus().word(word), pairs, examples);
    regression_ = Regression(examples, corpus().sound_count(), setting(inventory(), prior_));
}

void Target::learn_phonotactics(const SoundTable& table) {
    for (const int w : corpus().words_of_language(language_)) {
        const Word word = corpus().word(w);
        for (int j = 0; j <= std::ssize(word); ++j) {
            const auto by = [&](History history, float general) {
                return phonotactics_.after(word.first(j), history, table)
                    .probability(inventory().letter(sound_at(word, j)), general, kDiscounted);
            };
            const float bigram = by(History::last, by(History::last_type, 0.02F));
            repetition_.add(by(History::all, bigram), bigram);
        }
        phonotactics_.add(word, table);
    }
}

// One example for each sound of a known word and for its end, from the cognates that a query would use.
void Target::add_examples(Word word, std::span<const AlignedPair> pairs,
                          std::vector<Regression::Example>& examples) const {
    std::vector<Witness> witnesses;
    witnesses.reserve(pairs.size());
    for (int k = 0; k < std::ssize(pairs); ++k) witnesses.push_back({k, corpus().language(pairs[k].source)});
    witnesses = witnesses_.of(witnesses);
    const std::size_t first = examples.size();
    for (int j = 0; j <= std::ssize(word); ++j) {
        examples.push_back({{}, word.first(j), inventory().letter(sound_at(word, j))});
        examples.back().places.reserve(witnesses.size());
    }
    for (const auto& [k, language, weight] : witnesses) {
        for (std::size_t at = first; const int used : used_before(pairs[k].path))
            examples[at++].places.push_back({language, corpus().word(pairs[k].source), used, weight});
    }
}

void Target::learn_from(int source) {
    const auto pairs = sets_.pairs(source, language_);
    precedents_.add_language(source, corpus(), pairs, prior_.sounds());
    parts_[source].transducer = std::make_unique<Transducer>(corpus(), pairs, reversed_, inventory(), prior_.sounds());
}

Setting Target::setting(Inventory inventory, const SoundPrior& prior) const {
    std::vector<float> shares(inventory.size(), 1 / static_cast<float>(inventory.size()));
    phonotactics_.after({}, History::nothing, prior.sounds()).refine(shares, kDiscounted);
    std::vector<float> roots = shares; // likeness counts for more than frequency
    for (float& share : roots) share = std::sqrt(share);
    return {prior,
            pooled_,
            phonotactics_.inventory().size(),
            shares,
            {prior.correspondences(), std::move(inventory), roots}};
}

void Target::expect(Word before, const Setting& setting, Views& views) const {
    const auto derive = [&](View view, const std::vector<float>& from, std::initializer_list<History> histories) {
        views[view] = from;
        for (const History history : histories)
            phonotactics_.after(before, history, setting.prior.sounds()).refine(views[view], kDiscounted);
    };
    derive(kShape, setting.frequencies, {History::last_type});
    derive(kBigram, views[kShape], {History::last});
    derive(kFourGram, views[kBigram], {History::last_two, History::last_three});
    derive(kBeginning, views[kBigram], {History::all});
    derive(kHarmony, views[kShape], {History::last_vowel});
    derive(kShape, views[kShape], {History::last_two_types, History::shape});
}

} // namespace etymon::predict
