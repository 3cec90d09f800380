#include "etymon/tasks/predict/decoder.hpp"

#include <numbers>

#include "etymon/core/lanes.hpp"

namespace etymon::predict {
namespace {

constexpr std::size_t kBeam = 5, kWords = 8;
// A hypothesis is dropped when it is this many nats behind the best of its length, or the best whole word.
constexpr float kMargin = 4.5F;

} // namespace

Decoder::Decoder(FeatureExtractor& features, const Network& sounds) : features_(features), sounds_(sounds) {
    nodes_.push_back({features.start(), {}, {}});
}

// The network shares out the probability of its few options. The other letters keep what the plain mixture gives them.
std::span<const float> Decoder::weighed(Node& node) {
    std::vector<float>& all = node.log_probabilities;
    if (!all.empty()) return all;
    const std::vector<int> letters = features_.next_sounds(node.hypothesis, choice_);
    const std::vector<float> scores = sounds_.log_probabilities(choice_);
    float share = 0;
    for (const int letter : letters) share += features_.mixture()[letter];
    all.resize(features_.mixture().size());
    with_widest_lanes([&] {
        for (std::size_t k = 0; k < all.size(); k += kLaneCount)
            (log2_of(Floats::load(&features_.mixture()[k]) / 2 + 1e-20F) * std::numbers::ln2_v<float>).store(&all[k]);
    });
    all.resize(features_.inventory().size());
    for (std::size_t k = 0; k < letters.size(); ++k) all[letters[k]] = scores[k] + std::log((1 + share) / 2);
    const float barred = -std::numeric_limits<float>::infinity();
    if (node.hypothesis.word.empty()) all[Inventory::kNone] = barred;
    if (std::ssize(node.hypothesis.word) == kMaxWordLength) std::fill(all.begin() + 1, all.end(), barred);
    return all;
}

Decoder::Node& Decoder::child(Node& node, int letter) {
    for (const auto& [known, found] : node.children)
        if (known == letter) return *found;
    nodes_.push_back({features_.extended(node.hypothesis, letter, weighed(node)[letter]), {}, {}});
    return *node.children.emplace_back(letter, &nodes_.back()).second;
}

const Hypothesis& Decoder::spelled(Word word) {
    Node* node = &nodes_.front();
    for (const Sound sound : word) node = &child(*node, features_.inventory().letter(sound));
    return child(*node, Inventory::kNone).hypothesis;
}

std::vector<std::vector<Sound>> Decoder::likeliest() {
    struct Step {
        float log_probability;
        Node* node;
        int letter;
    };
    std::vector<Node*> beam{&nodes_.front()};
    std::vector<Step> ends;
    while (!beam.empty()) {
        float best = ends.empty() ? std::numeric_limits<float>::lowest() : ends[0].log_probability;
        for (Node* node : beam)
            best = std::max(best, node->hypothesis.log_probability + std::ranges::max(weighed(*node)));
        const float floor =
            std::max(best - kMargin, ends.size() == kWords ? ends.back().log_probability : best - kMargin);
        std::vector<Step> steps;
        for (Node* node : beam) {
            for (int letter = 0; letter < features_.inventory().size(); ++letter) {
                const Step step{node->hypothesis.log_probability + node->log_probabilities[letter], node, letter};
                if (step.log_probability >= floor) (letter == Inventory::kNone ? ends : steps).push_back(step);
            }
        }
        for (const auto& [list, most] : {std::pair(&ends, kWords), std::pair(&steps, kBeam)}) {
            std::ranges::stable_sort(*list, std::greater(), &Step::log_probability);
            list->resize(std::min(list->size(), most));
        }
        beam.clear();
        for (const Step& step : steps) beam.push_back(&child(*step.node, step.letter));
    }
    std::vector<std::vector<Sound>> words;
    words.reserve(ends.size());
    for (const Step& end : ends) words.push_back(end.node->hypothesis.word);
    return words;
}

} // namespace etymon::predict
