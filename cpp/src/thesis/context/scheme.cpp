#include "etymon/thesis/context/scheme.hpp"

#include <map>
#include <numeric>

namespace etymon::context_model {
namespace {

int side_at(Position position) { return position >= kTarget ? 1 : 0; }

// Whether a tree of this level may ask about any feature at the position.
bool is_open(Position position, Level level, Contexts contexts) {
    const bool full = contexts == Contexts::full;
    if (position == kTarget) return false;
    if (position == kSource) return level == Level::target || (full && level == Level::step);
    if (position > kTarget) return !full || level != Level::source;
    if (position >= kSecondPrevious) return full;
    if (position >= kNext) return full && level != Level::source;
    if (position >= kClosest) return !full && level == Level::target;
    return true;
}

std::vector<Sound> sounds_and(std::size_t count, std::initializer_list<Sound> others) {
    std::vector<Sound> symbols(count);
    std::iota(symbols.begin(), symbols.end(), 0);
    symbols.insert(symbols.end(), others);
    return symbols;
}

std::int16_t rank_in(const std::vector<int>& values, int value) {
    const auto found = std::ranges::lower_bound(values, value);
    return static_cast<std::int16_t>(found != values.end() && *found == value ? found - values.begin() : -1);
}

} // namespace

Scheme::Scheme(const FeatureMatrix& features, std::span<const Sound> source_sounds,
               std::span<const Sound> target_sounds, Contexts contexts)
    : contexts_(contexts), sides_{side_of(features, source_sounds), side_of(features, target_sounds)} {
    add_choice(Level::step, 0, {kAdvance, kInsert}, false);
    std::vector<Decision> trees;
    sources_ = spellings(Level::source, sounds_and(source_sounds.size(), {kEdge}), trees);
    matched_ = spellings(Level::target, sounds_and(target_sounds.size(), {kGap}), trees);
    inserted_ = spellings(Level::target, sounds_and(target_sounds.size(), {}), trees);
}

Scheme::Side Scheme::side_of(const FeatureMatrix& features, std::span<const Sound> sounds) {
    features.check(sounds);
    Side side;
    for (const Sound sound : sounds) side.types.push_back(features.value(sound, 0));
    for (int f = 0; f <= features.features(); ++f) {
        const bool itself = f == features.features();
        std::vector<int> column{kEdgeValue, kGapValue};
        if (f > 0 && !itself) column.assign(2, FeatureMatrix::kNotApplicable);
        for (const Sound sound : sounds) column.push_back(itself ? sound : features.value(sound, f));
        std::vector<int>& values = side.values.emplace_back(column);
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        side.tables.push_back(static_cast<int>(answers_.size()) - kEdge);
        for (const int value : column) answers_.push_back(rank_in(values, value));
    }
    return side;
}

// Parts the symbols feature by feature. A feature on which a class agrees is not coded.
Scheme::Spellings Scheme::spellings(Level level, std::vector<Sound> symbols, std::vector<Decision>& trees) {
    const int side = level == Level::target ? 1 : 0;
    Spellings spelt(sides_[side].types.size() - kEdge);
    std::vector<std::vector<Sound>> classes{std::move(symbols)};
    for (int f = 0; f < std::ssize(sides_[side].values); ++f) {
        for (const std::vector<Sound>& members : std::exchange(classes, {})) {
            std::map<int, std::vector<Sound>> parts;
            for (const Sound symbol : members) parts[value(side, f, symbol)].push_back(symbol);
            if (parts.size() > 1) {
                std::vector<int> open;
                open.reserve(parts.size());
                for (const auto& part : parts) open.push_back(part.first);
                Decision decision = tree_for(level, f, open, trees);
                for (const Sound symbol : members) {
                    decision.rank = rank_in(open, value(side, f, symbol));
                    spelt[symbol - kEdge].push_back(decision);
                }
            }
            for (auto& part : parts) {
                if (part.second.size() > 1) classes.push_back(std::move(part.second));
            }
        }
    }
    return spelt;
}

// Finds the tree among those made so far, or makes it.
Scheme::Decision Scheme::tree_for(Level level, int feature, const std::vector<int>& values,
                                  std::vector<Decision>& trees) {
    for (const Decision& made : trees) {
        const Choice& choice = choices_[made.tree];
        if (choice.level == level && choice.feature == feature && choice.values == values) return made;
    }
    Decision made{static_cast<int>(choices_.size()), 0, -1};
    add_choice(level, feature, values, false);
    if (level == Level::target && contexts_ == Contexts::full) {
        add_choice(level, feature, values, true);
        made.kept_table = static_cast<int>(answers_.size()) - kEdge;
        for (Sound symbol = kEdge; symbol < std::ssize(sides_[0].types); ++symbol)
            answers_.push_back(symbol < 0 ? std::int16_t{-1} : rank_in(values, value(0, feature, symbol)));
    }
    return trees.emplace_back(made);
}

void Scheme::add_choice(Level level, int feature, const std::vector<int>& values, bool relative) {
    Choice choice{level, feature, values, relative, {}, 0};
    const auto add_subjects = [&](Position position, int features) {
        const Side& side = sides_[side_at(position)];
        for (int f = 0; f < features; ++f) {
            const int answers = static_cast<int>(side.values[f].size());
            if (answers < 3) continue; // one value and "not applicable" tell no more than the type
            choice.subjects.push_back({position, f, answers, side.tables[f]});
            choice.questions += 1 + answers;
        }
    };
    if (level != Level::step) add_subjects(level == Level::source ? kSource : kTarget, feature);
    // The thesis has no questions about a sound as a whole.
    const int features = static_cast<int>(sides_[0].values.size()) - (contexts_ == Contexts::thesis ? 1 : 0);
    for (int p = 0; p < kPositions; ++p) {
        if (const auto position = static_cast<Position>(p); is_open(position, level, contexts_))
            add_subjects(position, features);
    }
    choices_.push_back(std::move(choice));
}

const std::vector<int>& Scheme::values(const Subject& subject) const {
    return sides_[side_at(subject.position)].values[subject.feature];
}

void Scheme::surround(Word source, std::vector<Context>& places) const {
    const int n = static_cast<int>(source.size());
    places.resize(2 * (n + 1));
    // The three positions from `first` are the nearest sound, consonant and vowel.
    const auto meet = [&](Context& context, Position first, int i) {
        context[first] = static_cast<std::int16_t>(source[i]);
        if (const int type = sides_[0].types[source[i]]; type <= FeatureMatrix::kVowel)
            context[first + 1 + type] = context[first];
    };
    Context context;
    context.fill(kEdge);
    for (int i = 0; i <= n; ++i) {
        places[2 * i + 1] = context;
        places[2 * i + 1][kSource] = kGap;
        if (i < n) meet(context, kClosest, i);
        places[2 * i] = context;
        if (i == n) break;
        places[2 * i][kSource] = context[kClosest];
        context[kSecondPrevious] = context[kPrevious];
        if (sides_[0].types[source[i]] == FeatureMatrix::kVowel)
            context[kSecondPreviousVowel] = context[kPreviousVowel];
        meet(context, kPrevious, i);
    }
    for (int i = n - 1; i >= 0; --i) {
        for (const int place : {2 * i, 2 * i + 1}) std::copy_n(&places[2 * i + 3][kNext], 3, &places[place][kNext]);
        meet(places[2 * i + 1], kNext, i);
    }
}

} // namespace etymon::context_model
