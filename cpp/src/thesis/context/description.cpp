#include "etymon/thesis/context/description.hpp"

namespace etymon::context_model {
namespace {

// The size of `values` if it lacks the value.
int place_of(const std::vector<int>& values, int value) {
    return static_cast<int>(std::ranges::find(values, value) - values.begin());
}

NodeDescription describe(const Scheme& scheme, const Choice& choice, Question question) {
    if (question.subject == Question::kLeaf) return {{}, {}, std::vector<int>(1 + choice.values.size())};
    const Subject& subject = choice.subjects[question.subject];
    const std::vector<int>& values = scheme.values(subject);
    if (question.answer == Question::kGeneral) return {{subject.position, subject.feature}, values, {}};
    return {{subject.position, subject.feature, values[question.answer]}, {}, {}};
}

Question question_of(const Scheme& scheme, const Choice& choice, const PlainQuestion& plain) {
    if (plain.empty()) return {};
    require_range(std::ssize(plain), 2, 3, "the length of a question");
    const auto subject = std::ranges::find_if(
        choice.subjects, [&](const Subject& s) { return s.position == plain[0] && s.feature == plain[1]; });
    require(subject != choice.subjects.end(), "a tree asks about something that it may not");
    return {static_cast<int>(subject - choice.subjects.begin()),
            plain.size() == 2 ? Question::kGeneral : place_of(scheme.values(*subject), plain[2])};
}

} // namespace

std::vector<TreeDescription> describe(Aligner& model, const std::vector<Path>& paths) {
    const Scheme& scheme = model.scheme();
    std::vector<std::vector<NodeDescription>> nodes(model.trees().size());
    for (std::size_t t = 0; t < nodes.size(); ++t) {
        for (const Tree::Node& node : model.trees()[t].nodes())
            nodes[t].push_back(describe(scheme, scheme.choices()[t], node.question));
    }
    const auto count = [&](int t, const Context& context, int outcome) {
        const Choice& choice = scheme.choices()[t];
        const Tree& tree = model.trees()[t];
        if (choice.relative)
            outcome = outcome == 0 ? -1 : place_of(choice.values, scheme.target_value(choice, context));
        ++std::get<2>(nodes[t][&tree.leaf(scheme, context) - tree.nodes().data()])[1 + outcome];
    };
    for (int w = 0; w < model.words().size(); ++w)
        model.spell(model.words().source[w], model.words().target[w], paths[w], count);

    std::vector<TreeDescription> trees;
    for (std::size_t t = 0; t < nodes.size(); ++t) {
        const Choice& choice = scheme.choices()[t];
        trees.emplace_back(static_cast<int>(choice.level), choice.feature, choice.values, choice.relative,
                           model.trees()[t].bits(model.code()), std::move(nodes[t]));
    }
    return trees;
}

void plant(Aligner& model, const std::vector<std::vector<PlainQuestion>>& trees) {
    const Scheme& scheme = model.scheme();
    require(trees.size() == scheme.choices().size(), "the number of trees does not fit the sounds");
    for (int t = 0; t < std::ssize(trees); ++t) {
        std::vector<Question> questions;
        for (const PlainQuestion& plain : trees[t])
            questions.push_back(question_of(scheme, scheme.choices()[t], plain));
        model.plant(t, questions);
    }
}

} // namespace etymon::context_model
