#include "etymon/prediction/predictor.hpp"

#include <numeric>

namespace etymon::prediction {
namespace {

constexpr std::size_t kBeam = 10, kWords = 16;
constexpr float kMargin =
    5.5F; // nats behind the best draft of its length, or the best word, at which a draft is dropped

// Whole words, the likeliest first; at least one.
std::vector<Draft> search(Panel& panel, const Network& sounds) {
    struct Step {
        float total, own;
        int draft, letter;
    };
    std::vector<Draft> beam{panel.start()}, words;
    Choice choice;
    while (!beam.empty()) {
        std::vector<Step> steps;
        for (int d = 0; d < std::ssize(beam); ++d) {
            const std::vector<int> letters = panel.next_sounds(beam[d], choice);
            const std::vector<float> scores = sounds.log_probabilities(choice);
            for (std::size_t k = 0; k < letters.size(); ++k)
                steps.push_back({beam[d].log_probability + scores[k], scores[k], d, letters[k]});
        }
        std::ranges::stable_sort(steps, std::greater(), &Step::total);
        float floor = steps[0].total - kMargin;
        if (!words.empty()) floor = std::max(floor, words[0].log_probability - kMargin);
        if (words.size() == kWords) floor = std::max(floor, words.back().log_probability);
        std::vector<Draft> longer;
        for (const Step& step : steps) {
            if (step.total < floor) break;
            auto& list = step.letter == Alphabet::kEnd ? words : longer;
            if (&list == &words || list.size() < kBeam)
                list.push_back(panel.extended(beam[step.draft], step.letter, step.own));
        }
        std::ranges::stable_sort(words, std::greater(), &Draft::log_probability);
        words.resize(std::min(words.size(), kWords));
        beam = std::move(longer);
    }
    return words;
}

// Sorts by probability, but puts first the word with the least expected error.
void rank(std::vector<Candidate>& candidates, Lattice& lattice) {
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::probability);
    std::vector<double> risks(candidates.size());
    for (std::size_t a = 0; a < candidates.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const double error = word_error(candidates[a].word, candidates[b].word, lattice);
            risks[a] += error * candidates[b].probability;
            risks[b] += error * candidates[a].probability;
        }
    }
    const auto safest = candidates.begin() + (std::ranges::min_element(risks) - risks.begin());
    std::rotate(candidates.begin(), safest, safest + 1);
}

std::vector<Support> support(const Panel& panel, Word word, const Phonetics& phonetics, Lattice& lattice) {
    std::vector<Support> found;
    Path path;
    for (const Witness& witness : panel.witnesses()) {
        const Transducer& transducer = *witness.transducer;
        transducer.align(witness.word, word, phonetics, lattice, path);
        walk(path, [&](Move move, int i, int j) {
            if (move == Move::deletion) return;
            const Sound sound = move == Move::insertion ? kGap : witness.word[i];
            found.push_back({j, witness.index, sound, transducer.columns(sound, word[j]), transducer.columns(sound)});
        });
    }
    return found;
}

} // namespace

Answer predict(Target& target, const Query& query, const Phonetics& phonetics, const Judges& judges) {
    Panel panel(target, query, phonetics);
    if (panel.witnesses().empty()) return {};
    const std::vector<Draft> words = search(panel, judges.sounds);
    const std::vector<float> scores = judges.words.log_probabilities(panel.whole_words(words));
    Answer answer;
    for (std::size_t k = 0; k < words.size(); ++k)
        answer.candidates.push_back({words[k].word, std::exp(double{scores[k]})});
    Lattice lattice;
    rank(answer.candidates, lattice);
    answer.support = support(panel, answer.candidates[0].word, phonetics, lattice);
    return answer;
}

void Lessons::add(const Choice& choice, int right_option) {
    by_witness.insert(by_witness.end(), choice.by_witness.begin(), choice.by_witness.end());
    by_option.insert(by_option.end(), choice.by_option.begin(), choice.by_option.end());
    options.push_back(choice.options);
    witnesses.push_back(choice.witnesses);
    right.push_back(right_option);
}

void sound_lessons(Target& target, const Query& query, Word truth, const Phonetics& phonetics, Lessons& lessons) {
    check_word(truth, phonetics.size());
    Panel panel(target, query, phonetics);
    if (panel.witnesses().empty()) return;
    Draft draft = panel.start();
    Choice choice;
    for (int j = 0; j <= std::ssize(truth); ++j) {
        const int letter = panel.alphabet().letter(sound_at(truth, j));
        if (letter < 0) return;
        const std::vector<int> letters = panel.next_sounds(draft, choice);
        const auto right = std::ranges::find(letters, letter);
        if (right != letters.end()) lessons.add(choice, static_cast<int>(right - letters.begin()));
        draft = panel.extended(draft, letter, 0);
    }
}

void word_lessons(Target& target, const Query& query, Word truth, const Phonetics& phonetics, const Network& sounds,
                  Lessons& lessons) {
    Panel panel(target, query, phonetics);
    if (panel.witnesses().empty()) return;
    const std::vector<Draft> words = search(panel, sounds);
    const auto right = std::ranges::find_if(words, [&](const Draft& d) { return std::ranges::equal(d.word, truth); });
    lessons.add(panel.whole_words(words), static_cast<int>(right - words.begin()));
}

} // namespace etymon::prediction
