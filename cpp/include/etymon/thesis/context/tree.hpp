// A decision tree with counts in its leaves, its two-part cost (thesis eq. 23 and 24), and how it is grown.
#pragma once

#include <unordered_map>
#include <vector>

#include "etymon/core/codes.hpp"
#include "etymon/thesis/context/scheme.hpp"

namespace etymon::context_model {

// `subject` indexes Choice::subjects. A binary question has the branches "yes" and "no"; a general one has a branch
// for each answer.
struct Question {
    static constexpr int kLeaf = -1, kGeneral = -1;
    int subject = kLeaf, answer = kGeneral;
};

class Tree {
public:
    struct Node {
        Question question;
        Position position = kSource;
        int table = 0, depth = 0;
        int first = 0; // the first of its children, which lie side by side; of a leaf, where its counts begin
    };

    // The questions of all nodes, breadth first. Throws std::invalid_argument unless they form a tree of this choice.
    Tree(const Choice& choice, std::span<const Question> questions);

    const std::vector<Node>& nodes() const { return nodes_; }
    double structure_bits() const { return structure_bits_; }
    int total() const; // of the decisions that are counted
    double leaf_bits(const CountCode& code) const;
    double bits(const CountCode& code) const { return structure_bits_ + leaf_bits(code); }

    const Node& leaf(const Scheme& scheme, const Context& context) const {
        const Node* node = nodes_.data();
        while (node->question.subject != Question::kLeaf) {
            const int answer = scheme.answer(node->table, context[node->position]), asked = node->question.answer;
            node = &nodes_[node->first + (asked == Question::kGeneral ? answer : answer != asked)];
        }
        return *node;
    }
    void add(const Node& leaf, int outcome, int change) {
        counts_[leaf.first] += change;
        counts_[leaf.first + 1 + outcome] += change;
    }
    // The change in the total if the outcome were added.
    double step_bits(const Node& leaf, int outcome, const CountCode& code) const {
        return code.price(outcomes_, counts_[leaf.first]) - code.gain(counts_[leaf.first + 1 + outcome]);
    }

private:
    std::vector<Node> nodes_;
    std::vector<int> counts_; // for each leaf, the total and then one for each outcome
    int outcomes_;
    double structure_bits_ = 0;
};

struct Event {
    Context context;
    int outcome;
};

// The best question of the nodes of one choice, by a hash of their events. Most return when a tree is grown again.
using KnownSplits = std::unordered_map<std::uint64_t, Question>;

// Splits each node by the question that shortens the code most, until none does. It reorders the events.
// `same_column` allows only questions about the column's own two symbols.
Tree grow(const Scheme& scheme, const Choice& choice, std::span<Event> events, const CountCode& code, bool same_column,
          KnownSplits& known);

} // namespace etymon::context_model
