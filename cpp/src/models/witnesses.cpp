#include "etymon/models/witnesses.hpp"

#include <tuple>

namespace etymon {
namespace {

constexpr float kPriorPairs = 5, kPriorLikeness = 0.5F;
// Two languages are wholly one witness if their distance is below the first share of their spread, and not at all
// above the second.
constexpr float kSame = 0.4F, kApart = 0.8F;

// The rows hold kMaxSoundClasses * sound + class, so that the loop needs neither a branch nor a table.
float row_likeness(Word a, Word b) {
    int fifths = 0, columns = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        const int both = (a[k] | b[k]) >= 0, one_class = ((a[k] ^ b[k]) & (kMaxSoundClasses - 1)) == 0;
        columns += (a[k] & b[k]) >= 0;
        fifths += -both & (1 + 2 * one_class + 2 * (a[k] == b[k]));
    }
    return static_cast<float>(fifths) / static_cast<float>(5 * columns);
}

// For each set, its different rows as `row_likeness` takes them.
std::vector<Words> classed_rows(const AlignedSets& sets, const SoundTable& table) {
    std::vector<Words> found(sets.corpus().set_count());
    for (int s = 0; s < std::ssize(found); ++s) {
        for (std::vector<Sound> row : sets.set(s).rows) {
            for (Sound& sound : row) sound = sound == kGap ? kGap : kMaxSoundClasses * sound + table.sound_class(sound);
            found[s].push_back(row);
        }
    }
    return found;
}

// The best few of the witnesses that it is offered, the best first.
class BestWitnesses {
public:
    explicit BestWitnesses(int room) : room_(room) {}

    std::span<const Witness> all() const { return std::span(best_).first(size_); }
    // A lighter one is not kept.
    float least() const { return size_ == room_ && room_ > 0 ? best_[size_ - 1].weight : 0; }

    // Returns whether one is left over, which is then `witness`.
    bool offer(Witness& witness) {
        int place = size_;
        for (; place > 0 && better(witness, best_[place - 1]); --place) best_[place] = best_[place - 1];
        best_[place] = witness;
        if (size_ < room_) return ++size_, false;
        witness = best_[room_];
        return true;
    }

private:
    static bool better(const Witness& a, const Witness& b) {
        return a.weight != b.weight ? a.weight > b.weight : std::tie(a.language, a.word) < std::tie(b.language, b.word);
    }

    std::array<Witness, kMaxWitnesses + 1> best_{};
    int room_, size_ = 0;
};

} // namespace

Closeness::Closeness(const AlignedSets& sets, const SoundTable& table) {
    const Corpus& corpus = sets.corpus();
    table.check(corpus);
    const int languages = corpus.language_count();
    const std::vector<Words> rows = classed_rows(sets, table);
    table_.resize(cell(languages + 1, 0));
    spreads_.resize(languages);
    std::vector<float> partners(languages), pairs, of_row;
    std::vector<double> sums;
    std::vector<std::vector<std::array<int, 2>>> earlier(
        rows.size()); // the language and row of each set's words so far
    for (int a = 0; a < languages; ++a) {
        sums.assign(a, 0), pairs.assign(a, 0);
        for (const int w : corpus.words_of_language(a)) {
            if (corpus.set(w) < 0) continue;
            const Words& own = rows[corpus.set(w)];
            of_row.assign(own.size(), -1);
            for (const auto [b, row] : earlier[corpus.set(w)]) {
                if (b == a) break;
                float& known = of_row[row];
                if (known < 0) known = row_likeness(own[sets.row_id(w)], own[row]);
                sums[b] += known, pairs[b] += 1;
            }
            earlier[corpus.set(w)].push_back({a, sets.row_id(w)});
        }
        for (int b = 0; b < a; ++b) {
            if (pairs[b] == 0) continue;
            const double mean = (sums[b] + kPriorPairs * kPriorLikeness) / (pairs[b] + kPriorPairs);
            table_[cell(a, b)] = static_cast<std::uint16_t>(std::max(mean * UINT16_MAX, 1.0));
            for (const int k : {a, b}) spreads_[k] += 1 - likeness(a, b), partners[k] += 1;
        }
    }
    for (int k = 0; k < languages; ++k) spreads_[k] /= std::max(partners[k], 1.0F);
}

float Closeness::sameness(int a, int b) const {
    if (a == b) return 1;
    const float share = 2 * (1 - likeness(a, b)) / (spreads_[a] + spreads_[b] + 1e-6F);
    return std::clamp((kApart - share) / (kApart - kSame), 0.0F, 1.0F);
}

WitnessChoice::WitnessChoice(const Closeness& closeness, int language) : closeness_(closeness), language_(language) {
    relatives_.reserve(closeness.languages());
    for (int other = 0; other < closeness.languages(); ++other) {
        const float alike = std::max(closeness.likeness(language, other), 0.01F);
        relatives_.push_back({alike * alike * alike * alike, closeness.sameness(language, other) >= 0.5F});
    }
}

std::vector<Witness> WitnessChoice::of(std::span<const Witness> cognates, int most, int word,
                                       std::span<const float> trust) const {
    const bool foreign = std::ranges::any_of(cognates, [&](const Witness& one) { return one.language != language_; });
    // The last quarter of the places goes to the best of those that are not the word's close relatives, as far as there
    // are any.
    const int reserved = most / 4;
    BestWitnesses best(most - reserved);
    std::array rest{BestWitnesses(reserved), BestWitnesses(reserved)}; // the distant ones, and the close ones
    std::array<float, 2> least{};
    for (Witness witness : cognates) {
        const auto [weight, close] = relatives_[witness.language];
        if (weight < least[close] || (foreign ? witness.language == language_ : witness.word == word)) continue;
        witness.weight = trust.empty() ? weight : trust[witness.word] * weight;
        if (witness.weight < least[close] || !best.offer(witness)) continue;
        const bool kind = relatives_[witness.language].close;
        rest[kind].offer(witness);
        least[kind] = rest[kind].least();
    }
    BestWitnesses last(reserved);
    for (const BestWitnesses& others : rest)
        for (Witness witness : others.all())
            if (std::ssize(last.all()) < reserved) last.offer(witness);
    std::vector<Witness> witnesses;
    witnesses.reserve(most);
    for (const auto part : {best.all(), last.all()}) witnesses.insert(witnesses.end(), part.begin(), part.end());

    std::array<float, kMaxWitnesses> sharers{};
    for (std::size_t k = 0; k < witnesses.size(); ++k) {
        sharers[k] += 1;
        for (std::size_t other = 0; other < k; ++other) {
            const float same = closeness_.sameness(witnesses[k].language, witnesses[other].language);
            sharers[k] += same, sharers[other] += same;
        }
    }
    float total = 0;
    for (std::size_t k = 0; k < witnesses.size(); ++k) total += witnesses[k].weight /= sharers[k];
    for (Witness& witness : witnesses) witness.weight /= total;
    return witnesses;
}

} // namespace etymon
