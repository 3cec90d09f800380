#include "etymon/tasks/predict/features.hpp"

#include <numbers>
#include <numeric>

#include "etymon/core/require.hpp"
#include "etymon/core/rows.hpp"

namespace etymon::predict {
namespace {

constexpr int kMaxOptions = 8;
constexpr float kLeastOption = 0.002F; // of the mixture

constexpr int kWitnessFeatures = 30;

// log_chance of each.
Floats log_chances(const Floats& probabilities) {
    return log2_of(probabilities + 1e-5F) * (std::numbers::ln2_v<float> / 3);
}

const Target& trained(Target& target, std::span<const Witness> witnesses) {
    target.train(witnesses, true);
    return target;
}

Inventory with_sounds_of(Inventory inventory, const Query& query, std::span<const Witness> witnesses) {
    for (const Witness& witness : witnesses)
        for (const Sound sound : query[witness.word].word) inventory.add(sound);
    return inventory;
}

} // namespace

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
    return target.witnesses().of(chosen);
}

float word_error(Word a, Word b, Lattice& lattice) {
    return static_cast<float>(edit_distance(a, b, lattice)) / static_cast<float>(std::max(a.size(), b.size()));
}

std::vector<std::string> with_traits(std::vector<std::string> names) {
    names.insert(names.end(), {"conditioning", "language_trust", "language_cost", "language_cost_over_best",
                               "shared_sets", "distance_to_others", "identical_others", "length_over_others"});
    return names;
}

FeatureExtractor::FeatureExtractor(Target& target, const Query& query, const SoundPrior& prior,
                                   std::span<const Witness> chosen)
    : target_(trained(target, chosen)),
      setting_(target.setting(with_sounds_of(target.inventory(), query, chosen), prior)) {
    float total = 0, least_cost = std::numeric_limits<float>::max();
    witnesses_.reserve(chosen.size());
    for (const auto& [c, language, weight] : chosen) {
        const Transducer& transducer = target.transducer(language);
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
    std::array<std::array<float, kMaxWitnesses>, kMaxWitnesses> errors{};
    for (std::size_t a = 0; a < witnesses_.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            errors[a][b] = errors[b][a] = word_error(witnesses_[a].word, witnesses_[b].word, lattice);
    for (Source& witness : witnesses_) {
        witness.links.resize(witness.automaton.places() * inventory().size());
        witness.linked.resize(witness.links.size());
        float distance = 0, length = 0;
        int twins = 0;
        for (const Source& other : witnesses_) {
            const float error = errors[&witness - witnesses_.data()][&other - witnesses_.data()];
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
    mixture_.resize(in_whole_lanes(inventory().size()));
    expected_.resize(witnesses_.size() * mixture_.size());
    recalled_ = expected_;
}

void FeatureExtractor::give_room(Hypothesis& hypothesis) const {
    std::size_t places = 0;
    for (const Source& witness : witnesses_) places += witness.automaton.places();
    hypothesis.rows.reset(new ByMove[places]); // not zeroed, since a cursor uses only a band
    hypothesis.chances.reset(new Cursor::Chances[places]);
    for (std::size_t w = 0, start = 0; w < witnesses_.size(); start += witnesses_[w++].automaton.places())
        hypothesis.by_witness[w].cursor = {&hypothesis.rows[start], &hypothesis.chances[start]};
}

Hypothesis FeatureExtractor::start() const {
    Hypothesis hypothesis;
    give_room(hypothesis);
    for (std::size_t w = 0; w < witnesses_.size(); ++w) witnesses_[w].automaton.start(hypothesis.by_witness[w].cursor);
    return hypothesis;
}

Hypothesis FeatureExtractor::extended(const Hypothesis& hypothesis, int letter, float log_probability) const {
    Hypothesis longer;
    longer.word.reserve(hypothesis.word.size() + 1);
    longer.word = hypothesis.word;
    longer.log_probability = hypothesis.log_probability + log_probability;
    const bool ends = letter == Inventory::kNone;
    if (!ends) longer.word.push_back(inventory().sound(letter)), give_room(longer);
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Automaton& automaton = witnesses_[w].automaton;
        const auto& [cursor, so_far, recent] = hypothesis.by_witness[w];
        const float step = log_chance(automaton.probability(cursor, letter));
        Hypothesis::Progress& progress = longer.by_witness[w];
        progress.log_probability = so_far + step, progress.recent = recent / 2 + step;
        if (!ends) automaton.advance(cursor, letter, progress.cursor);
    }
    return longer;
}

std::vector<int> FeatureExtractor::shortlist(const Hypothesis& hypothesis) {
    target_.expect(hypothesis.word, setting_, phonotactics_);
    std::ranges::copy(phonotactics_[Target::kFourGram], mixture_.begin());
    std::array<WeightedRow, 1 + 2 * kMaxWitnesses> terms{{{0.04F, mixture_.data()}}};
    const Sound last = hypothesis.word.empty() ? kEdge : hypothesis.word.back();
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Source& witness = witnesses_[w];
        const Cursor& cursor = hypothesis.by_witness[w].cursor;
        float *expected = &expected_[w * mixture_.size()], *recalled = &recalled_[w * mixture_.size()];
        witness.automaton.expect(cursor, expected);
        std::copy_n(expected, mixture_.size(), recalled);
        witness.transducer->recall(witness.word, cursor.next, last, {recalled, mixture_.size()});
        const float share = 0.32F * witness.trusted + 0.16F / static_cast<float>(witnesses_.size());
        terms[1 + 2 * w] = {share, expected}, terms[2 + 2 * w] = {share, recalled};
    }
    sum_rows(std::span(terms).first(1 + 2 * witnesses_.size()), mixture_);
    if (std::ssize(hypothesis.word) == kMaxWordLength) return {Inventory::kNone};
    std::vector<int> letters(inventory().size() - (hypothesis.word.empty() ? 1 : 0));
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

const Source::Link& FeatureExtractor::link(Source& witness, int place, int letter) const {
    const int at = place * inventory().size() + letter;
    Source::Link& found = witness.links[at];
    if (std::exchange(witness.linked[at], 1) != 0) return found;
    const Sound x = sound_at(witness.word, place), y = inventory().sound(letter);
    if (x != kEdge && y != kEdge) {
        const Counts::Row columns = witness.transducer->columns(x);
        found.source_given_reflex = log_chance(witness.transducer->backward(x, y, setting_.prior)) + 1;
        found.pair_columns = log_count(columns.count(letter));
        found.source_columns = log_count(columns.total()) - 1;
    }
    found.likeness = log_chance(setting_.prior.likeness(x, y)) + 1;
    return found;
}

// Writes the witness's row of each option.
void FeatureExtractor::describe_witness(const Hypothesis& hypothesis, int w, std::span<const int> letters,
                                        float* features) {
    Source& witness = witnesses_[w];
    const auto& [cursor, so_far, recent] = hypothesis.by_witness[w];
    const float *expected = &expected_[w * mixture_.size()], *recalled = &recalled_[w * mixture_.size()];
    float agreement = 0;
    for (const int letter : letters) agreement += expected[letter] * mixture_[letter];
    const float sounds_left = static_cast<float>(std::min(static_cast<int>(witness.word.size()) - cursor.next, 4));
    const float mean_fit = 2 * so_far / static_cast<float>(hypothesis.word.size() + 1);
    const int next_type = sounds().type_id(sound_at(witness.word, cursor.next));
    for (const int letter : letters) {
        const auto [by, place] = witness.automaton.outlook(cursor, letter);
        const Source::Link& two = link(witness, place, letter);
        const Sound x = sound_at(witness.word, place), y = inventory().sound(letter);
        // The chances are still to be turned into logarithms.
        const std::array<float, kWitnessFeatures - std::tuple_size_v<decltype(witness.traits)>> row{
            by[Automaton::kPlain],
            by[Automaton::kLeft],
            by[Automaton::kRight],
            by[Automaton::kFarLeft],
            by[Automaton::kFarRight],
            mixture_[letter],
            expected[letter],
            recalled[letter],
            2 * agreement - 1, //
            2 * expected[letter],
            2 * recalled[letter],
            two.source_given_reflex,
            two.pair_columns,
            two.source_columns,
            flag(x == y),
            two.likeness,
            cursor.chances[place].replacing,
            cursor.certainty - 1,
            sounds_left / 2 - 1,
            recent,
            mean_fit,
            flag(next_type == sounds().type_id(y))};
        std::ranges::copy(witness.traits, std::ranges::copy(row, features).out);
        features += witnesses_.size() * kWitnessFeatures;
    }
}

std::vector<int> FeatureExtractor::next_sounds(const Hypothesis& hypothesis, Choice& choice) {
    std::vector<int> letters = shortlist(hypothesis);
    choice.options = static_cast<int>(letters.size());
    choice.witnesses = static_cast<int>(witnesses_.size());
    choice.by_witness.resize(letters.size() * witnesses_.size() * kWitnessFeatures);
    choice.by_option.clear();

    std::vector<Place> places;
    places.reserve(witnesses_.size());
    for (std::size_t w = 0; w < witnesses_.size(); ++w)
        places.push_back(
            {witnesses_[w].language, witnesses_[w].word, hypothesis.by_witness[w].cursor.next, witnesses_[w].weight});
    target_.regression().judge(places, hypothesis.word, setting_, verdict_);
    for (std::size_t w = 0; w < witnesses_.size(); ++w) places[w].weight = witnesses_[w].trusted;
    for (int w = 0; w < choice.witnesses; ++w)
        describe_witness(hypothesis, w, letters, &choice.by_witness[w * kWitnessFeatures]);
    with_widest_lanes([&] {
        for (std::size_t start = 0; start < choice.by_witness.size(); start += kWitnessFeatures) {
            float* row = &choice.by_witness[start];
            const Floats logarithms = log_chances(Floats::load(row)) + 1;
            logarithms.store(row);
            row[5] = row[8]; // the agreement has its place before the last three
            for (int k = 5; k < kLaneCount; ++k) row[k + 1] = logarithms[k];
        }
    });
    std::vector<Precedents::Features> precedents;
    precedents.reserve(letters.size());
    for (const int letter : letters)
        precedents.push_back(target_.precedents().compare(places, hypothesis.word, letter, sounds(), compared_));
    Precedents::Features best = precedents[0];
    for (const auto& features : precedents)
        for (int k = 0; k < Precedents::kFeatures; ++k) best[k] = std::max(best[k], features[k]);

    for (std::size_t option = 0; option < letters.size(); ++option) {
        const int letter = letters[option];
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
