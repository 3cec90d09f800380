#include "etymon/prediction/target.hpp"

#include "etymon/require.hpp"

namespace etymon::prediction {
namespace {

int checked(const AlignedSets* sets, int language, const Phonetics& phonetics) {
    require(sets != nullptr, "the aligned sets are missing");
    require(phonetics.size() >= sets->corpus().sound_count(), "each sound of the corpus needs its phonetics");
    return require_range(language, 0, sets->corpus().language_count() - 1, "the target language");
}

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

} // namespace

Target::Target(std::shared_ptr<const AlignedSets> sets, int language, const Phonetics& phonetics)
    : sets_(std::move(sets)), language_(checked(sets_.get(), language, phonetics)),
      phonotactics_(corpus(), language, phonetics), precedents_(corpus(), language, phonotactics_.alphabet()),
      kinships_(corpus().language_count()) {
    std::vector<std::pair<Sound, Sound>> columns;
    for (int source = 0; source < corpus().language_count(); ++source) {
        if (source == language) continue;
        columns.clear();
        const auto pairs = sets_->pairs(source, language);
        for (const AlignedPair& pair : pairs) {
            for_each_column(pair.path, corpus().word(pair.source), corpus().word(pair.target), [&](Sound x, Sound y) {
                columns.emplace_back(x, y);
                if (x != kGap && y != kGap) pooled_.add(pooled_context(x), phonotactics_.alphabet().letter(y));
            });
        }
        kinships_[source] = {static_cast<int>(pairs.size()), cost_of(columns)};
    }
}

const Transducer& Target::transducer(int source, const Phonetics& phonetics) {
    if (const auto found = transducers_.find(source); found != transducers_.end()) return found->second;
    const auto pairs = sets_->pairs(source, language_);
    precedents_.add_language(source, corpus(), pairs, phonetics);
    return transducers_.try_emplace(source, corpus(), pairs, phonotactics_.alphabet(), phonetics).first->second;
}

} // namespace etymon::prediction
