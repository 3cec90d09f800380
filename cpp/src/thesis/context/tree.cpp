#include "etymon/thesis/context/tree.hpp"

#include <bit>

namespace etymon::context_model {
namespace {

constexpr long long kMostCounts = 100'000'000;

int branches(const Choice& choice, Question question) {
    return question.answer == Question::kGeneral ? choice.subjects[question.subject].answers : 2;
}

// A question is asked at most once on a branch, so `depth` fewer are left.
double question_bits(const Choice& choice, int depth) { return std::log2(choice.questions - depth); }

// The same for the same events in any order.
std::uint64_t hash_of(std::span<const Event> events, std::uint64_t seed) {
    std::uint64_t sum = 0;
    for (const Event& event : events) {
        std::uint64_t hash = seed + event.outcome;
        for (const std::uint64_t part : std::bit_cast<std::array<std::uint64_t, sizeof(Context) / 8>>(event.context))
            hash = (hash ^ hash >> 32 ^ part) * 0xD6E8FEB86659FD93ULL;
        sum += Random(hash).next();
    }
    return sum;
}

// Finds a node's best question. The events are counted once for each position, by symbol, and the features' counts
// are summed from those few rows; the "no" branch of a binary question comes by subtraction.
class Splitter {
public:
    Splitter(const Scheme& scheme, const Choice& choice, const CountCode& code, bool same_column, int events)
        : scheme_(scheme), choice_(choice), code_(code), same_column_(same_column), events_(events),
          outcomes_(static_cast<int>(choice.values.size())), columns_(outcomes_) {}

    Question best(std::span<const Event> events, int depth) {
        std::ranges::fill(columns_, 0);
        for (const Event& event : events) ++columns_[event.outcome];
        total_ = static_cast<int>(events.size());
        node_.clear();
        double bits = code_.normaliser(outcomes_, total_);
        for (int& column : columns_) {
            if (column == 0) continue;
            bits -= code_.term(node_.emplace_back(column));
            column = static_cast<int>(node_.size());
        }
        best_ = {};
        to_beat_ = bits - question_bits(choice_, depth) - kLeastGain;
        if (node_.size() < 2 || to_beat_ <= 2) return {};
        make_room();
        // Most trees have few outcomes, and their loops are far quicker with a fixed length.
        node_.size() == 2 ? try_all<2>(events) : node_.size() == 3 ? try_all<3>(events) : try_all<0>(events);
        return best_;
    }

private:
    // A row has a total, and then a count for each outcome that the node has.
    static constexpr int kShortRow = 4;

    void make_room() {
        const std::size_t symbols = scheme_.most_symbols(),
                          size = symbols * std::max<std::size_t>(node_.size() + 1, kShortRow);
        if (by_symbol_.size() < size) by_symbol_.resize(size), by_answer_.resize(size);
        if (!terms_.empty()) return;
        symbols_.resize(symbols + 1), answers_.resize(symbols + 1);
        terms_.resize(events_ + 1), entropies_.resize(events_ + 1), normalisers_.resize(events_ + 1, -1);
        for (int n = 0; n <= events_; ++n) {
            terms_[n] = code_.term(n), entropies_[n] = n * code_.logs().of(n);
            if (code_.code() == Code::prequential) normalisers_[n] = code_.normaliser(outcomes_, n);
        }
    }
    // Those of NML are dear, and wait until they are needed.
    double normaliser(int total) {
        if (normalisers_[total] < 0) normalisers_[total] = code_.normaliser(outcomes_, total);
        return normalisers_[total];
    }

    // `Outcomes` is the number that the node has, or 0 for any.
    template <int Outcomes>
    void try_all(std::span<const Event> events) {
        const int outcomes = Outcomes > 0 ? Outcomes : static_cast<int>(node_.size());
        const int width = Outcomes > 0 ? kShortRow : outcomes + 1;
        for (int first = 0, last = 0; first < std::ssize(choice_.subjects); first = last) {
            const Position position = choice_.subjects[first].position;
            while (last < std::ssize(choice_.subjects) && choice_.subjects[last].position == position) ++last;
            if (same_column_ && position != kSource && position != kTarget) continue;
            int* const counts = by_symbol_.data() - kEdge * width;
            for (const Event& event : events) ++counts[event.context[position] * width + columns_[event.outcome]];
            // No question does better than knowing the symbol, and the outcomes' frequencies with it, for nothing.
            double least = 2;
            int seen = 0;
            for (Sound symbol = kEdge; symbol < scheme_.symbols_at(position) + kEdge; ++symbol) {
                int* row = counts + symbol * width;
                double bits = 0;
                int total = 0;
                for (int k = 1; k <= outcomes; ++k) total += row[k], bits -= entropies_[row[k]];
                least += bits + entropies_[row[0] = total];
                symbols_[seen] = symbol;
                seen += total > 0;
            }
            const auto symbols = std::span(symbols_).first(seen);
            for (int s = first; s < last && seen > 1 && least < to_beat_ + kLeastGain; ++s)
                try_subject<Outcomes>(s, symbols, counts);
            for (const Sound symbol : symbols) std::fill_n(counts + symbol * width, width, 0);
        }
    }

    template <int Outcomes>
    void try_subject(int s, std::span<const Sound> symbols, const int* counts) {
        const int outcomes = Outcomes > 0 ? Outcomes : static_cast<int>(node_.size());
        const int width = Outcomes > 0 ? kShortRow : outcomes + 1;
        const Subject subject = choice_.subjects[s];
        for (const Sound symbol : symbols) {
            int* sums = &by_answer_[scheme_.answer(subject.table, symbol) * width];
            const int* row = counts + symbol * width;
            if constexpr (Outcomes > 0) {
                const std::array sum{sums[0] + row[0], sums[1] + row[1], sums[2] + row[2], sums[3] + row[3]};
                std::ranges::copy(sum, sums);
            } else {
                for (int k = 0; k < width; ++k) sums[k] += row[k];
            }
        }
        int given = 0;
        for (int answer = 0; answer < subject.answers; ++answer) {
            answers_[given] = answer;
            given += by_answer_[answer * width] > 0;
        }
        double general = subject.answers; // each new node costs a bit
        for (const int answer : std::span(answers_).first(given)) {
            int* row = &by_answer_[answer * width];
            double yes = normaliser(row[0]), no = normaliser(total_ - row[0]);
            for (int k = 0; k < outcomes; ++k) yes -= terms_[row[k + 1]], no -= terms_[node_[k] - row[k + 1]];
            std::fill_n(row, width, 0);
            general += yes;
            offer({s, answer}, 2 + yes + no);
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
    int events_, outcomes_;
    std::vector<double> terms_, entropies_, normalisers_; // by count; the second is n log n
    std::vector<int> by_symbol_, by_answer_;              // rows, which are 0 between uses
    std::vector<int> symbols_, answers_;                  // those that occur
    // Of the node: the place in a row of each outcome, and the counts of those that it has.
    std::vector<int> columns_, node_;
    int total_ = 0;
    double to_beat_ = 0;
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

int Tree::total() const {
    int sum = 0;
    for (std::size_t first = 0; first < counts_.size(); first += 1 + outcomes_) sum += counts_[first];
    return sum;
}

double Tree::leaf_bits(const CountCode& code) const {
    double bits = 0;
    for (std::size_t first = 0; first < counts_.size(); first += 1 + outcomes_)
        bits += code.bits(std::span(counts_).subspan(first + 1, outcomes_));
    return bits;
}

Tree grow(const Scheme& scheme, const Choice& choice, std::span<Event> events, const CountCode& code, bool same_column,
          KnownSplits& known) {
    Splitter splitter(scheme, choice, code, same_column, static_cast<int>(events.size()));
    std::vector<std::pair<std::span<Event>, int>> nodes{{events, 0}}; // each one's events and depth
    std::vector<Question> questions;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        auto [rest, depth] = nodes[k];
        const auto [entry, fresh] = known.try_emplace(hash_of(rest, Random(2 * depth + same_column).next()));
        if (fresh) entry->second = splitter.best(rest, depth);
        const Question question = questions.emplace_back(entry->second);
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
