// Spelling out the target word in one direction, sound by sound: the likeliest words, and the probability of any word.
#pragma once

#include <deque>
#include <vector>

#include "etymon/tasks/predict/panel.hpp"

namespace etymon::prediction {

class Speller {
public:
    Speller(Panel& panel, const Network& sounds);

    // By beam search; at least one, and the likeliest first.
    std::vector<std::vector<Sound>> likeliest();
    // The finished draft of a word whose sounds are all in the panel's alphabet. It lives as long as the speller.
    const Draft& spelled(Word word);

private:
    // The drafts form a tree, so that no beginning of a word is weighed twice.
    struct Node {
        Draft draft;
        std::vector<float> log_probabilities; // of each next letter; empty until weighed
        std::vector<std::pair<int, Node*>> children;
    };

    std::span<const float> weighed(Node& node);
    Node& child(Node& node, int letter);

    Panel& panel_;
    const Network& sounds_;
    std::deque<Node> nodes_;
    Choice choice_;
};

} // namespace etymon::prediction
