#include "etymon/tasks/predict/target.hpp"

namespace etymon::prediction {
namespace {

// Columns are (source sound, target sound). The mean is drawn towards a poor one, so that few words prove little.
float cost_of(std::vector<std::pair<Sound, Sound>>& columns) {
    constexpr float kPriorColumns = 15, kPriorCost = 2;
    std::ranges::sort(columns);
    float cost = kPriorColumns * kPriorCost;
    for (auto at = columns.begin(); at != columns.end();) {
        const auto same_source = std::ranges::equal_range(columns, at->first, {}, &std::pair<Sound, Sound>::first);
        const auto end = std::upper_bound(at, columns.end(), *at);
        const auto count = static_cast<float>(end - at), prior = at->first == at->second ? 0.6F : 0.03F;
        cost -= count * std::log((count - 1 + 2 * prior) / (static_cast<float>(same_source.size()) + 1));
        at = end;
    }
    return cost / (static_cast<float>(columns.size()) + kPriorColumns);
}

// One example for each sound of a known word and for its end, from the cognates that a query would use.
void add_examples(const Target& target, Word word, std::vector<AlignedPair>& pairs,
                  std::vector<Regression::Example>& examples) {
    const Corpus& corpus = target.corpus();
    const auto weight = [&](const AlignedPair& pair) { return target.kinship(corpus.language(pair.source)).weight(); };
    std::ranges::stable_sort(pairs, std::greater(), weight);
    pairs.resize(std::min<std::size_t>(pairs.size(), kMaxWitnesses));
    float total = 0;
    for (const AlignedPair& pair : pairs) total += weight(pair);
    const std::size_t first = examples.size();
    for (int j = 0; j <= std::ssize(word); ++j) {
        examples.push_back({{}, word.first(j), target.phonotactics().alphabet().letter(sound_at(word, j))});
        examples.back().places.reserve(pairs.size());
    }
    for (const AlignedPair& pair : pairs) {
        std::size_t at = first;
        for (const int used : used_before(pair.path))
            examples[at++].places.push_back(
                {corpus.language(pair.source), corpus.word(pair.source), used, weight(pair) / total});
    }
}

} // namespace

Target::Target(const AlignedSets& sets, int language, const Phonetics& phonetics)
    : sets_(sets), language_(language), phonotactics_(corpus(), language, phonetics),
      precedents_(corpus(), language, phonotactics_.alphabet()), kinships_(corpus().language_count()) {
    std::vector<std::pair<Sound, Sound>> columns;
    std::map<int, std::vector<AlignedPair>> cognates; // by target word
    for (int source = 0; source < corpus().language_count(); ++source) {
        if (source == language) continue;
        columns.clear();
        auto pairs = sets_.pairs(source, language);
        for (AlignedPair& pair : pairs) {
            for_each_column(pair.path, corpus().word(pair.source), corpus().word(pair.target), [&](Sound x, Sound y) {
                columns.emplace_back(x, y);
                if (x != kGap && y != kGap) pooled_.add(pooled_context(x), phonotactics_.alphabet().letter(y));
            });
            cognates[pair.target].push_back(std::move(pair));
        }
        kinships_[source] = {static_cast<int>(pairs.size()), cost_of(columns)};
    }
    std::vector<Regression::Example> examples;
    for (auto& [word, pairs] : cognates) add_examples(*this, corpus().word(word), pairs, examples);
    const Alphabet& alphabet = phonotactics_.alphabet();
    regression_ = Regression(examples, alphabet, phonotactics_.frequencies(alphabet.size()), phonetics);
}

const Transducer& Target::transducer(int source, const Phonetics& phonetics) {
    if (const auto found = transducers_.find(source); found != transducers_.end()) return found->second;
    const auto pairs = sets_.pairs(source, language_);
    precedents_.add_language(source, corpus(), pairs, phonetics);
    return transducers_.try_emplace(source, sets_, pairs, phonotactics_.alphabet(), phonetics).first->second;
}

} // namespace etymon::prediction
