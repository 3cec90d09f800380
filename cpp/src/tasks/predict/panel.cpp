#include "etymon/tasks/predict/panel.hpp"

#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon::prediction {
namespace {

constexpr int kMaxOptions = 8;
constexpr float kLeastOption = 0.002F; // of the mixture

std::vector<int> usable(const Target& target, const Query& query, const Phonetics& phonetics) {
    require(phonetics.size() >= target.corpus().sound_count(), "each sound of the corpus needs its phonetics");
    std::vector<int> chosen;
    for (int c = 0; c < std::ssize(query); ++c) {
        require_range(query[c].language, 0, target.corpus().language_count() - 1, "a cognate's language");
        check_word(query[c].word, phonetics.size());
        if (target.kinship(query[c].language).pairs > 0) chosen.push_back(c);
    }
    std::ranges::stable_sort(
        chosen, {}, [&](int c) { return std::pair(target.kinship(query[c].language).cost, query[c].language); });
    chosen.resize(std::min<std::size_t>(chosen.size(), kMaxWitnesses));
    return chosen;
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

Panel::Panel(Target& target, const Query& query, const Phonetics& phonetics)
    : target_(target),
      setting_{
          phonetics, target.pooled(), target.phonotactics().alphabet(), target.phonotactics().alphabet().size(), {}} {
    const std::vector<int> chosen = usable(target, query, phonetics);
    for (const int c : chosen)
        for (const Sound sound : query[c].word) setting_.alphabet.add(sound);
    setting_.frequencies = target.phonotactics().frequencies(setting_.alphabet.size());
    float total = 0, total_trusted = 0;
    for (const int c : chosen) {
        const auto& [language, word] = query[c];
        const Transducer& transducer = target.transducer(language, phonetics);
        const float weight = target.kinship(language).weight();
        witnesses_.push_back({c,
                              language,
                              word,
                              &transducer,
                              transducer.read(word, setting_),
                              weight,
                              weight * target.regression().trust(language),
                              {}});
        total_trusted += witnesses_.back().trusted;
        total += weight;
    }
    for (Witness& witness : witnesses_) {
        witness.weight /= total;
        witness.trusted /= total_trusted;
    }
    Lattice lattice;
    for (Witness& witness : witnesses_) {
        float distance = 0, length = 0;
        int twins = 0;
        for (const Witness& other : witnesses_) {
            const float error = word_error(witness.word, other.word, lattice);
            distance += other.weight * error;
            twins += static_cast<int>(error == 0);
            length += other.weight * static_cast<float>(other.word.size());
        }
        const auto [pairs, cost] = target.kinship(witness.language);
        witness.traits = {10 * witness.transducer->conditioning(),
                          2 * std::log(target.regression().trust(witness.language)),
                          std::log(cost),
                          2 * std::log(cost / target.kinship(witnesses_[0].language).cost),
                          log_count(pairs) - 1.5F,
                          3 * distance,
                          2 * log_count(twins - 1),
                          2 * std::log(static_cast<float>(witness.word.size()) / length)};
    }
    expected_.assign(witnesses_.size(), std::vector<float>(setting_.alphabet.size()));
    recalled_ = expected_;
}

Draft Panel::start() const {
    Draft draft;
    for (const Witness& witness : witnesses_) draft.by_witness.push_back({witness.reading.start()});
    return draft;
}

Draft Panel::extended(const Draft& draft, int letter, float log_probability) const {
    Draft longer{draft.word, {}, draft.log_probability + log_probability};
    const bool ends = letter == Alphabet::kEnd;
    if (!ends) longer.word.push_back(alphabet().sound(letter));
    longer.by_witness.reserve(witnesses_.size());
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Reading& reading = witnesses_[w].reading;
        const auto& [cursor, so_far, recent] = draft.by_witness[w];
        const float step = log_chance(reading.probability(cursor, letter));
        longer.by_witness.push_back(
            {ends ? Cursor() : reading.after(cursor, letter), so_far + step, recent / 2 + step});
    }
    return longer;
}

std::vector<int> Panel::shortlist(const Draft& draft) {
    target_.phonotactics().expect(draft.word, setting_.frequencies, setting_.phonetics, phonotactics_);
    mixture_ = phonotactics_[Phonotactics::kFourGram];
    for (float& probability : mixture_) probability *= 0.04F;
    const Sound last = draft.word.empty() ? kEdge : draft.word.back();
    for (std::size_t w = 0; w < witnesses_.size(); ++w) {
        const Witness& witness = witnesses_[w];
        const Cursor& cursor = draft.by_witness[w].cursor;
        witness.reading.expect(cursor, expected_[w]);
        recalled_[w] = expected_[w];
        witness.transducer->recall(witness.word, cursor.next, last, recalled_[w]);
        const float share = 0.32F * witness.trusted + 0.16F / static_cast<float>(witnesses_.size());
        for (std::size_t k = 0; k < mixture_.size(); ++k) mixture_[k] += share * (expected_[w][k] + recalled_[w][k]);
    }
    if (std::ssize(draft.word) == kMaxWordLength) return {Alphabet::kEnd};
    std::vector<int> letters(mixture_.size() - (draft.word.empty() ? 1 : 0));
    std::iota(letters.begin(), letters.end(), draft.word.empty() ? 1 : 0);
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

void Panel::describe_witness(const Draft& draft, int w, int letter, std::vector<float>& features) const {
    const Witness& witness = witnesses_[w];
    const auto& [cursor, so_far, recent] = draft.by_witness[w];
    const Phonetics& phonetics = setting_.phonetics;
    // The source sound that the letter most likely replaces.
    const int length = static_cast<int>(witness.word.size());
    const int place = witness.reading.likeliest_source(cursor, letter);
    const Sound x = sound_at(witness.word, place), y = alphabet().sound(letter);
    const bool sounds = x != kEdge && y != kEdge;
    for (const auto view :
         {Position::kPlain, Position::kLeft, Position::kRight, Position::kFarLeft, Position::kFarRight})
        features.push_back(log_chance(witness.reading.probability(cursor, letter, view)) + 1);
    append(features, {2 * agreement_[w] - 1, log_chance(mixture_[letter]) + 1, log_chance(expected_[w][letter]) + 1,
                      log_chance(recalled_[w][letter]) + 1, 2 * expected_[w][letter], 2 * recalled_[w][letter],
                      sounds ? log_chance(witness.transducer->backward(x, y, phonetics)) + 1 : 0,
                      sounds ? log_count(witness.transducer->columns(x, y)) : 0,
                      sounds ? log_count(witness.transducer->columns(x)) - 1 : 0, flag(x == y),
                      log_chance(phonetics.likeness(x, y)) + 1, cursor.replacing[place], cursor.certainty - 1,
                      static_cast<float>(std::min(length - cursor.next, 4)) / 2 - 1, recent,
                      2 * so_far / static_cast<float>(draft.word.size() + 1),
                      flag(phonetics.type(sound_at(witness.word, cursor.next)) == phonetics.type(y))});
    features.insert(features.end(), witness.traits.begin(), witness.traits.end());
}

std::vector<int> Panel::next_sounds(const Draft& draft, Choice& choice) {
    std::vector<int> letters = shortlist(draft);
    choice.options = static_cast<int>(letters.size());
    choice.witnesses = static_cast<int>(witnesses_.size());
    choice.by_witness.clear();
    choice.by_option.clear();

    std::vector<Place> places;
    places.reserve(witnesses_.size());
    for (std::size_t w = 0; w < witnesses_.size(); ++w)
        places.push_back(
            {witnesses_[w].language, witnesses_[w].word, draft.by_witness[w].cursor.next, witnesses_[w].weight});
    target_.regression().judge(places, draft.word, setting_.phonetics, verdict_);
    for (std::size_t w = 0; w < witnesses_.size(); ++w) places[w].weight = witnesses_[w].trusted;
    agreement_.assign(witnesses_.size(), 0);
    for (std::size_t w = 0; w < witnesses_.size(); ++w)
        for (const int letter : letters) agreement_[w] += expected_[w][letter] * mixture_[letter];
    std::vector<Precedents::Features> precedents;
    precedents.reserve(letters.size());
    for (const int letter : letters)
        precedents.push_back(target_.precedents().compare(places, draft.word, letter, setting_.phonetics));
    Precedents::Features best = precedents[0];
    for (const auto& features : precedents)
        for (int k = 0; k < Precedents::kFeatures; ++k) best[k] = std::max(best[k], features[k]);

    for (std::size_t option = 0; option < letters.size(); ++option) {
        const int letter = letters[option];
        for (int w = 0; w < choice.witnesses; ++w) describe_witness(draft, w, letter, choice.by_witness);
        auto& features = choice.by_option;
        for (const auto& view : phonotactics_) features.push_back(log_chance(view[letter]) + 1);
        for (int k = 0; k < Precedents::kFeatures; ++k) append(features, {precedents[option][k] - best[k], best[k]});
        const bool own = letter < setting_.own_letters;
        const float fitted = own ? std::max(verdict_.log_probabilities[letter], -12.0F) : -6;
        const float cued =
            own ? verdict_.by_cues[letter] - (letters[0] < setting_.own_letters ? verdict_.by_cues[letters[0]] : 0) : 0;
        append(features, {fitted / 3 + 1, 2 * std::exp(fitted), cued / 2});
        const Sound sound = alphabet().sound(letter);
        const int type = setting_.phonetics.type(sound);
        append(features, {log_chance(mixture_[letter]) + 1, 2 * mixture_[letters[0]] - 1,
                          log_chance(setting_.frequencies[letter]) + 1,
                          log_count(target_.phonotactics().words_beginning(draft.word, letter)),
                          flag(letter == Alphabet::kEnd), flag(type == kVowel), flag(type == kTone),
                          flag(type == kBoundary), flag(letter >= setting_.own_letters), flag(draft.word.empty()),
                          flag(target_.mirrored()), 5 * target_.phonotactics().repetition(),
                          log_count(static_cast<int>(draft.word.size())), 3 * log_count(choice.witnesses) - 2});
    }
    return letters;
}

} // namespace etymon::prediction
