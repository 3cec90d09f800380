#include "etymon/tasks/predict/features.hpp"

#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon::predict {
namespace {

constexpr int kMaxOptions = 8;
constexpr float kLeastOption = 0.002F; // of the mixture

std::vector<Witness> witnesses_of(const Target& target, const Query& query, const SoundTable& table) {
    table.check(target.corpus());
    std::vector<Witness> chosen;
    for (int c = 0; c < std::ssize(query); ++c) {
        const int language =
            require_range(query[c].language, 0, target.corpus().language_count() - 1, "a cognate's language");
        check_word(query[c].word, table.size());
        if (language != target.language() && target.closeness().likeness(target.language(), language) > 0)
            chosen.push_back({c, language});
    }
    target.closeness().weigh(target.language(), chosen);
    return chosen;
}

Inventory with_sounds_of(Inventory inventory, const Query& query, std::span<const Witness> witnesses) {
    for (const Witness& witness : witnesses)
        for (const Sound sound : query[witness.word].word) inventory.add(sound);
    return inventory;
}

} // namespace

float word_error(Word a, Word b, Lattice& lattice) {
    return static_cast<float>(edit_distance(a, b, lattice)) / static_cast<float>(std::max(a.size(), b.size()));
}

std::vector<std::string> with_traits(std::vector<std::string> names) {
    names.insert(names.end(), {"conditioning", "language_trust", "language_cost", "language_cost_over_best",
                               "shared_sets", "distance_to_others", "identical_others", "length_over_others"});
    return names;
}

FeatureExtractor::FeatureExtractor(Target& target, const Query& query, const SoundPrior& prior)
    : FeatureExtractor(target, query, prior, witnesses_of(target, query, prior.sounds())) {}

FeatureExtractor::FeatureExtractor(Target& target, const Query& query, const SoundPrior& prior,
                                   std::span<const Witness> chosen)
    : target_(target), setting_(target.setting(with_sounds_of(target.inventory(), query, chosen), prior)) {
    float total = 0, least_cost = std::numeric_limits<float>::max();
    for (const auto& [c, language, weight] : chosen) {
        const Transducer& transducer = target.transducer(language, prior.sounds());
        witnesses_.push_back({c,
                              language,
                              query[c].word,
                              &transducer,
                              transducer.given(query[c].word, setting_),
                              weight,
                              weight * target.regression().trust(language),
                              {}});
        total += witnesses_.back().trusted;
        least_cost = std::min(least_cost, transducer.cost());
    }
    for (Source& witness : witnesses_) witness.trusted /= total;
    Lattice lattice;
    for (Source& witness : witnesses_) {
        float distance = 0, length = 0;
        int twins = 0;
        for (const Source& other : witnesses_) {
            const float error = word_error(witness.word, other.word, lattice);
            distance += other.weight * error;
            twins += static_cast<int>(error == 0);
            length += other.weight * static_cast<float>(other.word.size());
        }
        const float cost = witness.transducer->cost();
        witness.traits = {10 * witness.transducer->conditioning(),
                          2 * std::log(target.regression().trust(witness.language)),
                          std::log(cost),
                          2 * std::log(cost / least_cost),
                          log_count(witness.transducer->pairs()) - 1.5F,
                          3 * distance,
                          2 * log_count(twins - 1),
                          2 * std::log(static_cast<float>(witness.word.size()) / length)};
    }
    expected_.assign(witnesses_.size(), std::vector<float>(inventory().size()));
    recalled_ = expected_;
}

Hypothesis FeatureExtractor::start() const {
    Hypothesis hypothesis;
    for (const Source& witness : witnesses_) hypothesis.by_witness.push_back({witness.automaton.start()});
    return hypothesis;
}

Hypothesis FeatureExtractor::extended(const Hypothesis& hypothesis, int letter, float log_probability) const {
    Hypothesis longer{hypothesis.word, {}, hypothesis.log_probability + log_probability};
    const bool ends = letter == Inventory::kNone;
    if (!ends) longer.word.push_back(inventory().sound(letter));
    longer.by_witness.reserve(witnesses_.size());
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Automaton& automaton = witnesses_[w].automaton;
        const auto& [cursor, so_far, recent] = hypothesis.by_witness[w];
        const float step = log_chance(automaton.probability(cursor, letter));
        longer.by_witness.push_back(
            {ends ? Cursor() : automaton.after(cursor, letter), so_far + step, recent / 2 + step});
    }
    return longer;
}

std::vector<int> FeatureExtractor::shortlist(const Hypothesis& hypothesis) {
    target_.expect(hypothesis.word, setting_, phonotactics_);
    mixture_ = phonotactics_[Target::kFourGram];
    for (float& probability : mixture_) probability *= 0.04F;
    const Sound last = hypothesis.word.empty() ? kEdge : hypothesis.word.back();
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Source& witness = witnesses_[w];
        const Cursor& cursor = hypothesis.by_witness[w].cursor;
        witness.automaton.expect(cursor, expected_[w]);
        recalled_[w] = expected_[w];
        witness.transducer->recall(witness.word, cursor.next, last, recalled_[w]);
        const float share = 0.32F * witness.trusted + 0.16F / static_cast<float>(witnesses_.size());
        for (std::size_t k = 0; k < mixture_.size(); ++k) mixture_[k] += share * (expected_[w][k] + recalled_[w][k]);
    }
    if (std::ssize(hypothesis.word) == kMaxWordLength) return {Inventory::kNone};
    std::vector<int> letters(mixture_.size() - (hypothesis.word.empty() ? 1 : 0));
    std::iota(letters.begin(), letters.end(), hypothesis.word.empty() ? 1 : 0);
    const auto end = letters.begin() + std::min<std::ptrdiff_t>(kMaxOptions, std::ssize(letters));
    std::ranges::partial_sort(letters, end, {}, [&](int letter) { return std::pair(-mixture_[letter], letter); });
    letters.erase(end, letters.end());
    while (letters.size() > 2 && mixture_[letters.back()] < kLeastOption) letters.pop_back();
    return letters;
}

// As describe_witness and next_sounds, below, compute them.
const FeatureNames& sound_features() {
    static const FeatureNames names{with_traits({"reflex_plain",
                                                 "reflex_by_left",
                                                 "reflex_by_right",
                                                 "reflex_by_far_left",
                                                 "reflex_by_far_right",
                                                 "agreement",
                                                 "log_mixture",
                                                 "log_expected",
                                                 "log_recalled",
                                                 "expected",
                                                 "recalled",
                                                 "source_given_reflex",
                                                 "pair_columns",
                                                 "source_columns",
                                                 "same_sound",
                                                 "likeness",
                                                 "replacing",
                                                 "position_certainty",
                                                 "sounds_left",
                                                 "recent_fit",
                                                 "mean_fit",
                                                 "same_type"}),
                                    {"bigram",
                                     "four_gram",
                                     "word_beginning",
                                     "shape",
                                     "harmony",
                                     "nearest_precedent",
                                     "best_nearest_precedent",
                                     "close_precedents",
                                     "best_close_precedents",
                                     "loose_precedents",
                                     "best_loose_precedents",
                                     "nearest_in_context",
                                     "best_nearest_in_context",
                                     "close_in_context",
                                     "best_close_in_context",
                                     "loose_in_context",
                                     "best_loose_in_context",
                                     "log_regression",
                                     "regression",
                                     "cues_over_first",
                                     "log_mixture",
                                     "first_mixture",
                                     "frequency",
                                     "words_beginning",
                                     "end",
                                     "vowel",
                                     "tone",
                                     "boundary",
                                     "foreign",
                                     "first_sound",
                                     "mirrored",
                                     "repetition",
                                     "position",
                                     "witnesses"}};
    return names;
}

void FeatureExtractor::describe_witness(const Hypothesis& hypothesis, int w, int letter,
                                        std::vector<float>& features) const {
    const Source& witness = witnesses_[w];
    const auto& [cursor, so_far, recent] = hypothesis.by_witness[w];
    const SoundPrior& prior = setting_.prior;
    // The source sound that the letter most likely replaces.
    const int length = static_cast<int>(witness.word.size());
    const int place = witness.automaton.likeliest_source(cursor, letter);
    const Sound x = sound_at(witness.word, place), y = inventory().sound(letter);
    const bool sounds = x != kEdge && y != kEdge;
    for (const auto view : {Output::kPlain, Output::kLeft, Output::kRight, Output::kFarLeft, Output::kFarRight})
        features.push_back(log_chance(witness.automaton.probability(cursor, letter, view)) + 1);
    append(features, {2 * agreement_[w] - 1, log_chance(mixture_[letter]) + 1, log_chance(expected_[w][letter]) + 1,
                      log_chance(recalled_[w][letter]) + 1, 2 * expected_[w][letter], 2 * recalled_[w][letter],
                      sounds ? log_chance(witness.transducer->backward(x, y, prior)) + 1 : 0,
                      sounds ? log_count(witness.transducer->columns(x).count(letter)) : 0,
                      sounds ? log_count(witness.transducer->columns(x).total()) - 1 : 0, flag(x == y),
                      log_chance(prior.likeness(x, y)) + 1, cursor.chances[place].replacing, cursor.certainty - 1,
                      static_cast<float>(std::min(length - cursor.next, 4)) / 2 - 1, recent,
                      2 * so_far / static_cast<float>(hypothesis.word.size() + 1),
                      flag(prior.sounds().type_id(sound_at(witness.word, cursor.next)) == prior.sounds().type_id(y))});
    features.insert(features.end(), witness.traits.begin(), witness.traits.end());
}

std::vector<int> FeatureExtractor::next_sounds(const Hypothesis& hypothesis, Choice& choice) {
    std::vector<int> letters = shortlist(hypothesis);
    choice.options = static_cast<int>(letters.size());
    choice.witnesses = static_cast<int>(witnesses_.size());
    choice.by_witness.clear();
    choice.by_option.clear();

    std::vector<Place> places;
    places.reserve(witnesses_.size());
    for (std::size_t w = 0; w < witnesses_.size(); ++w)
        places.push_back(
            {witnesses_[w].language, witnesses_[w].word, hypothesis.by_witness[w].cursor.next, witnesses_[w].weight});
    target_.regression().judge(places, hypothesis.word, setting_, verdict_);
    for (std::size_t w = 0; w < witnesses_.size(); ++w) places[w].weight = witnesses_[w].trusted;
    agreement_.assign(witnesses_.size(), 0);
    for (std::size_t w = 0; w < witnesses_.size(); ++w)
        for (const int letter : letters) agreement_[w] += expected_[w][letter] * mixture_[letter];
    std::vector<Precedents::Features> precedents;
    precedents.reserve(letters.size());
    for (const int letter : letters)
        precedents.push_back(target_.precedents().compare(places, hypothesis.word, letter, sounds(), compared_));
    Precedents::Features best = precedents[0];
    for (const auto& features : precedents)
        for (int k = 0; k < Precedents::kFeatures; ++k) best[k] = std::max(best[k], features[k]);

    for (std::size_t option = 0; option < letters.size(); ++option) {
        const int letter = letters[option];
        for (int w = 0; w < choice.witnesses; ++w) describe_witness(hypothesis, w, letter, choice.by_witness);
        auto& features = choice.by_option;
        for (const auto& view : phonotactics_) features.push_back(log_chance(view[letter]) + 1);
        for (int k = 0; k < Precedents::kFeatures; ++k) append(features, {precedents[option][k] - best[k], best[k]});
        const bool own = letter < setting_.own_letters;
        const float fitted = own ? std::max(verdict_.log_probabilities[letter], -12.0F) : -6;
        const float cued =
            own ? verdict_.by_cues[letter] - (letters[0] < setting_.own_letters ? verdict_.by_cues[letters[0]] : 0) : 0;
        append(features, {fitted / 3 + 1, 2 * std::exp(fitted), cued / 2});
        const Sound sound = inventory().sound(letter);
        const SoundTable& table = setting_.prior.sounds();
        append(features,
               {log_chance(mixture_[letter]) + 1, 2 * mixture_[letters[0]] - 1,
                log_chance(setting_.frequencies[letter]) + 1,
                log_count(target_.words_beginning(hypothesis.word, letter, table)), flag(letter == Inventory::kNone),
                flag(table.is(sound, SoundType::vowel)), flag(table.is(sound, SoundType::tone)),
                flag(table.is(sound, SoundType::boundary)), flag(letter >= setting_.own_letters),
                flag(hypothesis.word.empty()), flag(target_.reversed()), 5 * target_.repetition(),
                log_count(static_cast<int>(hypothesis.word.size())), 3 * log_count(choice.witnesses) - 2});
    }
    return letters;
}

} // namespace etymon::predict
