#include "etymon/tasks/predict/evidence.hpp"

#include <functional>

#include "etymon/core/require.hpp"

namespace etymon::prediction {

Phonetics::Phonetics(std::span<const int> types, std::span<const int> classes, std::span<const float> likeness,
                     std::vector<std::vector<int>> features)
    : types_(types.begin(), types.end()), classes_(classes.begin(), classes.end()), features_(std::move(features)),
      likeness_(likeness.begin(), likeness.end()) {
    require_range(std::ssize(types), 0, kMaxSounds, "the number of sounds");
    require(classes.size() == types.size() && features_.size() == types.size(),
            "each sound needs a type, a class and features");
    require(likeness.size() == types.size() * types.size(), "each two sounds need a likeness");
    for (const int type : types) require_range(type, 0, kOtherType, "a type");
    for (const int sound_class : classes) require_range(sound_class, 0, kMaxSounds, "a class");
    for (const float value : likeness) require(value >= 1e-12F && value <= 1, "a likeness must be from 1e-12 to 1");
    for (const std::vector<int>& own : features_)
        for (const int feature : own)
            feature_count_ = std::max(feature_count_, require_range(feature, 1, kMaxFeatures, "a feature") + 1);
    features_.push_back({0});
}

std::vector<int> used_before(const Path& path) {
    std::vector<int> used{0};
    walk(path, [&](Move move, int i, int /*j*/) {
        if (move != Move::deletion) used.push_back(i + source_step(move));
    });
    return used;
}

AlignedSets::AlignedSets(Corpus corpus, std::span<const int> columns) : corpus_(std::move(corpus)) {
    require(columns.size() == corpus_.words().sounds().size(), "each sound of the corpus needs a column");
    for (int w = 0; w < corpus_.size(); ++w) {
        const auto own = columns.first(corpus_.word(w).size());
        require(std::ranges::adjacent_find(own, std::greater_equal()) == own.end(), "a word's columns must rise");
        columns_.push_back(own);
        columns = columns.subspan(own.size());
    }
}

AlignedSets AlignedSets::mirrored() const {
    std::vector<int> sounds, columns, lengths, languages, sets, concepts;
    for (int w = 0; w < corpus_.size(); ++w) {
        const Word word = corpus_.word(w);
        sounds.insert(sounds.end(), word.rbegin(), word.rend());
        std::transform(columns_[w].rbegin(), columns_[w].rend(), std::back_inserter(columns), std::bit_not());
        lengths.push_back(static_cast<int>(word.size()));
        languages.push_back(corpus_.language(w));
        sets.push_back(corpus_.set(w));
        concepts.push_back(corpus_.meaning(w));
    }
    AlignedSets mirror(Corpus(sounds, lengths, languages, sets, concepts, corpus_.language_count()), columns);
    mirror.mirrored_ = !mirrored_;
    return mirror;
}

std::vector<AlignedPair> AlignedSets::pairs(int source, int target) const {
    std::vector<AlignedPair> found;
    for (const auto& [s, t] : corpus_.cognates(source, target)) {
        const Word upper = columns_[s], lower = columns_[t];
        Path path;
        path.reserve(upper.size() + lower.size());
        for (std::size_t i = 0, j = 0; i < upper.size() || j < lower.size();) {
            Move move = Move::match;
            if (j == lower.size() || (i < upper.size() && upper[i] < lower[j])) {
                move = Move::deletion;
            } else if (i == upper.size() || lower[j] < upper[i]) {
                move = Move::insertion;
            }
            path.push_back(move);
            i += source_step(move);
            j += target_step(move);
        }
        found.push_back({s, t, std::move(path)});
    }
    return found;
}

void Alphabet::add(Sound sound) {
    if (letter(sound) >= 0) return;
    if (sound >= std::ssize(letters_)) letters_.resize(sound + 1, -1);
    letters_[sound] = size();
    sounds_.push_back(sound);
}

} // namespace etymon::prediction
