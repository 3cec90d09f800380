// Spelling out the target word in one direction, sound by sound: the likeliest words, and the probability of any word.
#pragma once

#include <deque>
#include <vector>

#include "etymon/tasks/predict/features.hpp"

namespace etymon::predict {

class Decoder {
public:
    Decoder(FeatureExtractor& features, const Network& sounds);

    // By beam search; at least one, and the likeliest first.
    std::vector<std::vector<Sound>> likeliest();
    // The finished hypothesis of a word whose sounds are all in the features' inventory. It lives as long as the
    // decoder.
    const Hypothesis& spelled(Word word);

private:
    // The hypotheses form a tree, so that no beginning of a word is weighed twice.
    struct Node {
        Hypothesis hypothesis;
        std::vector<float> log_probabilities; // of each next letter; empty until weighed
        std::vector<std::pair<int, Node*>> children;
    };

    std::span<const float> weighed(Node& node);
    Node& child(Node& node, int letter);

    FeatureExtractor& features_;
    const Network& sounds_;
    std::deque<Node> nodes_;
    Choice choice_;
};

} // namespace etymon::predict
