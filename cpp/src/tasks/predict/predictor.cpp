#include "etymon/tasks/predict/predictor.hpp"

#include "etymon/core/require.hpp"
#include "etymon/tasks/predict/decoder.hpp"

namespace etymon::predict {
namespace {

std::vector<Sound> reversed(Word word) { return {word.rbegin(), word.rend()}; }

Query reversed(Query query) {
    for (Cognate& cognate : query) std::ranges::reverse(cognate.word);
    return query;
}

// A word as the two directions see it.
struct Finalist {
    const Hypothesis *forward, *backward;

    Word word() const { return forward->word; }
    float log_probability() const { return (forward->log_probability + backward->log_probability) / 2; }
};

// The words that either direction proposes, the likeliest first.
std::vector<Finalist> finalists(Decoder& forward, Decoder& backward) {
    std::vector<std::vector<Sound>> words = forward.likeliest();
    for (const Word word : backward.likeliest())
        if (std::ranges::find(words, reversed(word)) == words.end()) words.push_back(reversed(word));
    std::vector<Finalist> found;
    found.reserve(words.size());
    for (const Word word : words) found.push_back({&forward.spelled(word), &backward.spelled(reversed(word))});
    std::ranges::stable_sort(found, std::greater(), &Finalist::log_probability);
    return found;
}

// For each word, the sum of its errors against all words, each times that word's weight.
std::vector<float> risks(std::span<const std::vector<Sound>> words, std::span<const float> weights, Lattice& lattice) {
    std::vector<float> sums(words.size());
    for (std::size_t a = 0; a < words.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const float error = word_error(words[a], words[b], lattice);
            sums[a] += error * weights[b];
            sums[b] += error * weights[a];
        }
    }
    return sums;
}

// The words to choose from, and their features. One more option follows them: that none is right.
struct NBestList {
    std::vector<std::vector<Sound>> words;
    Choice choice;
    // The word of least expected error, by the decoders' probabilities. The word network knows better which word is
    // exactly right, but not which is near the truth when none is.
    std::size_t safest = 0;
};

NBestList n_best(FeatureExtractor& features, FeatureExtractor& mirrored, const Network& sounds) {
    Decoder forward(features, sounds), backward(mirrored, sounds);
    std::vector<Finalist> options = finalists(forward, backward);
    const Finalist best = options[0];
    NBestList found{{}, {static_cast<int>(options.size()) + 1, static_cast<int>(features.witnesses().size()), {}, {}}};
    std::vector<float> weights;
    float total = 0;
    for (const Finalist& option : options) {
        found.words.push_back(option.forward->word);
        total += weights.emplace_back(std::exp(option.log_probability() - best.log_probability()));
    }
    Lattice lattice;
    const std::vector<float> errors = risks(found.words, weights, lattice);
    found.safest = std::ranges::min_element(errors) - errors.begin();
    const float rest = std::log(std::max(1 - total * std::exp(best.log_probability()), 0.0F) + 1e-3F);
    const auto bounded = [](float log_probability) { return std::max(log_probability, -30.0F); };

    options.push_back(best);

    for (std::size_t k = 0; k < options.size(); ++k) {
        const Finalist& option = options[k];
        const bool none = k == found.words.size();
        const auto length = static_cast<float>(option.word().size());
        for (std::size_t w = 0; w < features.witnesses().size(); ++w) {
            const Source& witness = features.witnesses()[w];
            const auto given = [&](const Finalist& f) {
                return (f.forward->by_witness[w].log_probability + f.backward->by_witness[w].log_probability) / 2;
            };
            const auto own_length = static_cast<float>(witness.word.size());
            const float error = word_error(witness.word, option.word(), lattice);
            append(found.choice.by_witness, {given(option) - given(best), 2 * given(option) / (length + 1), 2 * error,
                                             flag(error == 0), 2 * std::log(length / own_length)});
            found.choice.by_witness.insert(found.choice.by_witness.end(), witness.traits.begin(), witness.traits.end());
        }
        const float known = features.target().words_beginning(option.word(), Inventory::kNone, features.sounds());
        const float own = none ? rest : bounded(option.log_probability());
        const float lead = bounded(option.forward->log_probability) - bounded(option.backward->log_probability);
        const float error = errors[none ? 0 : k] / total;
        const bool novel = std::ranges::any_of(
            option.word(), [&](Sound sound) { return features.target().inventory().letter(sound) < 0; });
        append(found.choice.by_option,
               {own, flag(none), rest / 3, bounded(best.log_probability()) / 3, std::exp(own), lead / 2,
                std::abs(lead) / 2, 3 * error, 10 * (error - errors[0] / total), flag(k == 0), flag(known > 0),
                log_count(known), std::log(length) - 1.5F,
                2 * std::log(length / static_cast<float>(best.word().size())),
                3 * log_count(found.choice.witnesses) - 2, flag(novel), 5 * features.target().repetition()});
    }
    return found;
}

// By probability, but with the safest word first.
std::vector<Candidate> ranked(const NBestList& list, const Network& network) {
    const std::vector<float> scores = network.log_probabilities(list.choice);
    std::vector<Candidate> candidates;
    candidates.reserve(list.words.size());
    for (std::size_t k = 0; k < list.words.size(); ++k) candidates.push_back({list.words[k], std::exp(scores[k])});
    std::swap(candidates[0], candidates[list.safest]);
    std::ranges::stable_sort(std::span(candidates).subspan(1), std::greater(), &Candidate::probability);
    return candidates;
}

std::vector<Support> support(const FeatureExtractor& features, Word word, const SoundPrior& prior, Lattice& lattice) {
    std::vector<Support> found;
    Path path;
    for (const Source& witness : features.witnesses()) {
        const Transducer& transducer = *witness.transducer;
        transducer.align(witness.word, word, prior, lattice, path);
        walk(path, [&](Move move, int i, int j) {
            if (move == Move::deletion) return;
            const Sound sound = move == Move::insertion ? kGap : witness.word[i];
            const Counts::Row columns = transducer.columns(sound);
            found.push_back({witness.index, sound,
                             static_cast<int>(columns.count(features.inventory().letter(word[j]))),
                             static_cast<int>(columns.total())});
        });
    }
    return found;
}

void add_sound_examples(Target& target, const Query& query, Word truth, const SoundPrior& prior, Batch& batch) {
    const std::vector<Witness> witnesses = witnesses_of(target, query, prior.sounds());
    if (witnesses.empty()) return;
    FeatureExtractor features(target, query, prior, witnesses);
    Hypothesis hypothesis = features.start();
    Choice choice;
    for (int j = 0; j <= std::ssize(truth); ++j) {
        const int letter = features.inventory().letter(sound_at(truth, j));
        if (letter < 0) return;
        const std::vector<int> letters = features.next_sounds(hypothesis, choice);
        const auto right = std::ranges::find(letters, letter);
        if (right != letters.end()) batch.add(choice, static_cast<int>(right - letters.begin()));
        hypothesis = features.extended(hypothesis, letter, 0);
    }
}

std::shared_ptr<const TrainingSets> checked(std::shared_ptr<const TrainingSets> sets, int language,
                                            const SoundPrior& prior) {
    require(sets != nullptr, "the training sets are missing");
    const Corpus& corpus = sets->forward.corpus();
    prior.sounds().check(corpus);
    require_range(language, 0, corpus.language_count() - 1, "the target language");
    return sets;
}

} // namespace

// As `list` computes them.
const FeatureNames& word_features() {
    static const FeatureNames names{
        with_traits({"fit_over_best", "mean_fit", "distance", "identical", "length_over_witness"}),
        {"log_probability", "none_is_right", "log_rest", "log_best", "probability", "forward_lead", "directions_apart",
         "expected_error", "expected_error_over_best", "best", "known_word", "known_count", "length",
         "length_over_best", "witnesses", "foreign", "repetition"}};
    return names;
}

Predictor::Predictor(std::shared_ptr<const TrainingSets> sets, int language, const SoundPrior& prior)
    : sets_(checked(std::move(sets), language, prior)), forward_(*sets_, false, language, prior),
      backward_(*sets_, true, language, prior) {}

Answer Predictor::predict(const Query& query, const SoundPrior& prior, const Network& sounds, const Network& words) {
    const std::vector<Witness> witnesses = witnesses_of(forward_, query, prior.sounds());
    if (witnesses.empty()) return {};
    for (Target* target : {&forward_, &backward_}) target->train(witnesses, false);
    const Query mirrored_query = reversed(query);
    FeatureExtractor features(forward_, query, prior, witnesses), mirrored(backward_, mirrored_query, prior, witnesses);
    Lattice lattice;
    Answer answer{ranked(n_best(features, mirrored, sounds), words), {}};
    answer.support = support(features, answer.candidates[0].word, prior, lattice);
    return answer;
}

void Predictor::sound_examples(const Query& query, Word truth, const SoundPrior& prior, Batch& batch) {
    check_word(truth, prior.size());
    add_sound_examples(forward_, query, truth, prior, batch);
    add_sound_examples(backward_, reversed(query), reversed(truth), prior, batch);
}

void Predictor::word_examples(const Query& query, Word truth, const SoundPrior& prior, const Network& sounds,
                              Batch& batch) {
    const std::vector<Witness> witnesses = witnesses_of(forward_, query, prior.sounds());
    if (witnesses.empty()) return;
    const Query mirrored_query = reversed(query);
    FeatureExtractor features(forward_, query, prior, witnesses), mirrored(backward_, mirrored_query, prior, witnesses);
    const auto [words, choice, safest] = n_best(features, mirrored, sounds);
    const auto right = std::ranges::find_if(words, [&](Word word) { return std::ranges::equal(word, truth); });
    batch.add(choice, static_cast<int>(right - words.begin()));
}

} // namespace etymon::predict
