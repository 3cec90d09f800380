#include "etymon/thesis/context/tree.hpp"

#include <numeric>

namespace etymon::context_model {
namespace {

constexpr long long kMostCounts = 100'000'000;

int branches(const Choice& choice, Question question) {
    return question.answer == Question::kGeneral ? choice.subjects[question.subject].answers : 2;
}

// A question is asked at most once on a branch, so `depth` fewer are left.
double question_bits(const Choice& choice, int depth) { return std::log2(choice.questions - depth); }

// Counts by (row, outcome) that cost only as much as the cells in use.
class Tally {
public:
    struct Cell {
        std::int16_t row, outcome;
        int count;
    };

    Tally(int rows, int outcomes, std::size_t most_cells)
        : outcomes_(outcomes), counts_(static_cast<std::size_t>(rows) * outcomes),
          cells_(std::min(most_cells, counts_.size()) + 1) {}

    // Sums cell_of(item) over the items. The result lasts until the next call.
    template <class Items, class CellOf>
    std::span<const Cell> sum(const Items& items, CellOf cell_of) {
        std::size_t used = 0;
        for (const auto& item : items) {
            const Cell cell = cells_[used] = cell_of(item);
            int& count = at(cell);
            used += count == 0;
            count += cell.count;
        }
        const auto cells = std::span(cells_).first(used);
        for (Cell& cell : cells) cell.count = std::exchange(at(cell), 0);
        return cells;
    }

private:
    int& at(const Cell& cell) { return counts_[cell.row * outcomes_ + cell.outcome]; }

    int outcomes_;
    std::vector<int> counts_;
    std::vector<Cell> cells_;
};

// Finds a node's best question. The events are counted once for each position, by symbol, and the features' counts
// are summed from those few cells; the "no" branch of a binary question comes by subtraction.
class Splitter {
public:
    Splitter(const Scheme& scheme, const Choice& choice, const CountCode& code, bool same_column, std::size_t events)
        : scheme_(scheme), choice_(choice), code_(code), same_column_(same_column),
          outcomes_(static_cast<int>(choice.values.size())), by_symbol_(scheme.most_symbols(), outcomes_, events),
          by_answer_(scheme.most_symbols(), outcomes_, events), branches_(scheme.most_symbols()), counts_(outcomes_) {}

    Question best(std::span<const Event> events, int depth) {
        std::ranges::fill(counts_, 0);
        for (const Event& event : events) ++counts_[event.outcome];
        total_ = static_cast<int>(events.size());
        if (std::ranges::max(counts_) == total_) return {};
        terms_ = 0;
        for (const int count : counts_) terms_ += code_.term(count);
        best_ = {};
        to_beat_ = code_.normaliser(outcomes_, total_) - terms_ - question_bits(choice_, depth) - kLeastGain;
        if (to_beat_ <= 2) return {};

        std::span<const Tally::Cell> cells;
        Position counted = kPositions;
        for (int s = 0; s < std::ssize(choice_.subjects); ++s) {
            const Position position = choice_.subjects[s].position;
            if (same_column_ && position != kSource && position != kTarget) continue;
            if (std::exchange(counted, position) != position) {
                cells = by_symbol_.sum(events, [position](const Event& event) {
                    return Tally::Cell{static_cast<std::int16_t>(event.context[position] - kEdge),
                                       static_cast<std::int16_t>(event.outcome), 1};
                });
            }
            try_subject(s, cells);
        }
        return best_;
    }

private:
    struct Branch {
        int total = 0;
        double terms = 0, taken = 0; // its own terms, and what the node's terms lose without it
    };

    void try_subject(int s, std::span<const Tally::Cell> by_symbol) {
        const Subject& subject = choice_.subjects[s];
        const auto cells = by_answer_.sum(by_symbol, [&](Tally::Cell cell) {
            cell.row = static_cast<std::int16_t>(scheme_.answer(subject.table, cell.row + kEdge));
            return cell;
        });
        for (const auto& [answer, outcome, count] : cells) {
            Branch& branch = branches_[answer];
            branch.total += count;
            branch.terms += code_.term(count);
            branch.taken += code_.term(counts_[outcome]) - code_.term(counts_[outcome] - count);
        }
        double general = subject.answers; // each new node costs a bit
        for (int answer = 0; answer < subject.answers; ++answer) {
            if (branches_[answer].total == 0) continue;
            const Branch yes = std::exchange(branches_[answer], {});
            const double bits = code_.normaliser(outcomes_, yes.total) - yes.terms;
            general += bits;
            offer({s, answer}, 2 + bits + code_.normaliser(outcomes_, total_ - yes.total) - (terms_ - yes.taken));
        }
        offer({s, Question::kGeneral}, general);
    }

    void offer(Question question, double bits) {
        if (bits >= to_beat_) return;
        best_ = question;
        to_beat_ = bits - kLeastGain;
    }

    const Scheme& scheme_;
    const Choice& choice_;
    const CountCode& code_;
    bool same_column_;
    int outcomes_;
    Tally by_symbol_, by_answer_;
    std::vector<Branch> branches_;
    std::vector<int> counts_; // of the node, by outcome
    int total_ = 0;
    double terms_ = 0, to_beat_ = 0;
    Question best_;
};

} // namespace

Tree::Tree(const Choice& choice, std::span<const Question> questions)
    : nodes_(1), outcomes_(static_cast<int>(choice.values.size())) {
    long long counts = 0;
    for (std::size_t k = 0; k < nodes_.size(); ++k) {
        require(nodes_.size() <= questions.size(), "a tree lacks some of its nodes");
        const Question question = nodes_[k].question = questions[k];
        const int depth = nodes_[k].depth;
        structure_bits_ += 1;
        if (question.subject == Question::kLeaf) {
            nodes_[k].first = require_range(counts, 0, kMostCounts, "the number of a tree's counts");
            counts += 1 + outcomes_;
            continue;
        }
        const Subject& subject =
            choice.subjects[require_range(question.subject, 0, std::ssize(choice.subjects) - 1, "a subject")];
        require_range(question.answer, Question::kGeneral, subject.answers - 1, "an answer");
        require_range(depth, 0, choice.questions - 1, "a tree's depth");
        structure_bits_ += question_bits(choice, depth);
        nodes_[k] = {question, subject.position, subject.table, depth, static_cast<int>(nodes_.size())};
        nodes_.resize(nodes_.size() + branches(choice, question), {.question = {}, .depth = depth + 1});
    }
    require(nodes_.size() == questions.size(), "a tree has nodes that no branch leads to");
    counts_.resize(counts);
}

double Tree::leaf_bits(const CountCode& code) const {
    double bits = 0;
    for (std::size_t first = 0; first < counts_.size(); first += 1 + outcomes_)
        bits += code.bits(std::span(counts_).subspan(first + 1, outcomes_));
    return bits;
}

Tree grow(const Scheme& scheme, const Choice& choice, std::span<Event> events, const CountCode& code,
          bool same_column) {
    Splitter splitter(scheme, choice, code, same_column, events.size());
    std::vector<std::pair<std::span<Event>, int>> nodes{{events, 0}}; // each one's events and depth
    std::vector<Question> questions;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        auto [rest, depth] = nodes[k];
        const Question question = questions.emplace_back(splitter.best(rest, depth));
        if (question.subject == Question::kLeaf) continue;
        const Subject& subject = choice.subjects[question.subject];
        for (int branch = 0; branch + 1 < branches(choice, question); ++branch) {
            const int answer = question.answer == Question::kGeneral ? branch : question.answer;
            const auto others = std::ranges::partition(rest, [&](const Event& event) {
                return scheme.answer(subject.table, event.context[subject.position]) == answer;
            });
            nodes.emplace_back(rest.first(rest.size() - others.size()), depth + 1);
            rest = rest.last(others.size());
        }
        nodes.emplace_back(rest, depth + 1);
    }
    Tree tree(choice, questions);
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        if (questions[k].subject != Question::kLeaf) continue;
        for (const Event& event : nodes[k].first) tree.add(tree.nodes()[k], event.outcome, 1);
    }
    return tree;
}

} // namespace etymon::context_model
