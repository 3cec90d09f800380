#include "etymon/core/aligned_sets.hpp"

#include <functional>
#include <map>
#include <ranges>

#include "etymon/core/require.hpp"

namespace etymon {

Path path_of(Word source_row, Word target_row) {
    Path path;
    path.reserve(source_row.size());
    for (std::size_t k = 0; k < source_row.size(); ++k) {
        if (source_row[k] != kGap) path.push_back(target_row[k] == kGap ? Move::deletion : Move::match);
        if (source_row[k] == kGap && target_row[k] != kGap) path.push_back(Move::insertion);
    }
    return path;
}

AlignedSets::AlignedSets(Corpus corpus, std::vector<SetAlignment> sets)
    : corpus_(std::move(corpus)), sets_(std::move(sets)), row_ids_(corpus_.size()) {
    require(std::ssize(sets_) == corpus_.set_count(), "there must be an alignment for each set");
    for (int s = 0; s < corpus_.set_count(); ++s) {
        const auto& [rows, row_of, confidence] = sets_[s];
        const auto words = corpus_.words_of_set(s);
        require(words.size() == row_of.size(), "an alignment must have a row for each word of its set");
        std::vector<bool> used(rows.size());
        for (std::size_t k = 0; k < words.size(); ++k) {
            used[row_ids_[words[k]] = require_range(row_of[k], 0, std::ssize(rows) - 1, "a row")] = true;
            auto sounds = rows[row_of[k]] | std::views::filter([](Sound sound) { return sound != kGap; });
            require(rows[row_of[k]].size() == confidence.size() && std::ranges::equal(sounds, corpus_.word(words[k])),
                    "an alignment's rows must have one length and spell its set's words");
        }
        require(std::ranges::all_of(used, std::identity()), "each row of an alignment must be that of a word");
    }
}

AlignedSets AlignedSets::from_columns(Corpus corpus, std::span<const int> columns) {
    require(columns.size() == corpus.words().sounds().size(), "each sound of the corpus needs a column");
    const auto columns_of = [&](int w) { return columns.subspan(corpus.start(w), corpus.word(w).size()); };
    std::vector<SetAlignment> sets(corpus.set_count());
    for (int s = 0; s < corpus.set_count(); ++s) {
        std::map<int, int> places; // of the columns that are in use
        for (const int w : corpus.words_of_set(s))
            for (const int column : columns_of(w)) places.emplace(column, 0);
        require_range(std::ssize(places), 0, kMaxSetSounds, "the number of a set's columns");
        for (int place = 0; auto& entry : places) entry.second = place++;
        std::map<std::vector<Sound>, int> ids;
        for (const int w : corpus.words_of_set(s)) {
            const auto own = columns_of(w);
            require(std::ranges::adjacent_find(own, std::greater_equal()) == own.end(), "a word's columns must rise");
            std::vector<Sound> row(places.size(), kGap);
            for (std::size_t i = 0; i < own.size(); ++i) row[places[own[i]]] = corpus.word(w)[i];
            const auto [entry, fresh] = ids.try_emplace(row, ids.size());
            if (fresh) sets[s].rows.push_back(row);
            sets[s].row_of.push_back(entry->second);
        }
        sets[s].confidence.assign(places.size(), 1);
    }
    return {std::move(corpus), std::move(sets)};
}

std::vector<int> AlignedSets::columns() const {
    std::vector<int> found;
    for (int w = 0; w < corpus_.size(); ++w) {
        const Word cells = row(w);
        for (int k = 0; k < std::ssize(cells); ++k)
            if (cells[k] != kGap) found.push_back(k);
    }
    return found;
}

std::vector<AlignedPair> AlignedSets::pairs(int source, int target) const {
    std::vector<AlignedPair> found;
    for (const auto& [s, t] : corpus_.cognates(source, target)) found.push_back({s, t, path_of(row(s), row(t))});
    return found;
}

AlignedSets AlignedSets::reversed() const {
    AlignedSets mirror = *this;
    mirror.corpus_.reverse_words();
    for (SetAlignment& alignment : mirror.sets_) {
        for (std::vector<Sound>& cells : alignment.rows) std::ranges::reverse(cells);
        std::ranges::reverse(alignment.confidence);
    }
    return mirror;
}

} // namespace etymon
