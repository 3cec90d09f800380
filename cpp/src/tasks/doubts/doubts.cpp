#include "etymon/tasks/doubts/doubts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "etymon/core/require.hpp"
#include "etymon/models/reflexes.hpp"

namespace etymon {
namespace {

constexpr int kWitnesses = 12; // the closest cognates, from which a word is predicted

// The sounds of one language.
struct Inventory {
    Inventory(const Corpus& corpus, const SoundPrior& prior, int language) : places(prior.size(), kGap) {
        for (const int w : corpus.words_of_language(language)) {
            for (const Sound sound : corpus.word(w)) {
                if (places[sound] == kGap) {
                    places[sound] = static_cast<int>(sounds.size());
                    sounds.push_back(sound);
                    kinds.push_back(static_cast<int>(prior.kind(sound)));
                    frequencies.push_back(0);
                }
                ++frequencies[places[sound]];
            }
        }
    }

    std::vector<Sound> sounds;
    std::vector<int> kinds, places; // `places` is by the corpus's sounds
    std::vector<double> frequencies;
};

struct Witness {
    int word, language; // the language by its closeness
    double weight;
};

// A word's closest cognates, and the columns in which any of them has a sound.
struct Case {
    int word;
    std::vector<int> sounds; // by their place in the language's inventory
    std::vector<Witness> witnesses;
    std::vector<int> columns;
};

// What some cognates predict of a word, column by column.
struct Profile {
    std::vector<double> gaps;
    std::vector<double> sounds; // for each column, the probability of each sound of the word if there is no gap
    int size() const { return static_cast<int>(gaps.size()); }
};

// The odds of coding a word from a profile, against coding it alone. What no column explains is coded alone.
struct ProfileSteps {
    const Doubting& constants;
    const Profile& profile;
    std::span<const double> alone;    // the probability of each sound, and of the end
    std::span<const double> inserted; // the probability that each sound has no column
    int length() const { return static_cast<int>(alone.size()) - 1; }

    double ending(int column, int done) const {
        if (column + 1 < profile.size()) return 1;
        return done < length() ? constants.suffix : (1 - constants.suffix) / alone.back();
    }
    double match(int i, int j) const {
        return (1 - profile.gaps[i]) *
               (constants.noise + (1 - constants.noise) * profile.sounds[i * length() + j] / alone[j]) *
               ending(i, j + 1);
    }
    double deletion(int i, int j) const {
        return (j < length() ? profile.gaps[i] : std::pow(profile.gaps[i], constants.truncation)) * ending(i, j);
    }
    double insertion(int i, int j) const {
        if (i == profile.size()) return 1; // `ending` has paid for the suffix
        return i == 0 && j > 0 ? std::max(inserted[j], constants.longer_prefix) : inserted[j];
    }
};

// A missing sound beside an extra one is told as one wrong sound.
void append(std::vector<FitStep>& steps, const FitStep& step) {
    const auto complete = [](const FitStep& missing, const FitStep& extra) {
        return missing.found == kGap && extra.expected == kGap;
    };
    if (steps.empty() || !(complete(steps.back(), step) || complete(step, steps.back()))) {
        steps.push_back(step);
        return;
    }
    FitStep& last = steps.back();
    last = {std::max(last.found, step.found), std::max(last.expected, step.expected), last.surprise + step.surprise};
    if (last.found == last.expected) last.surprise = 0;
}

// Of two rows, from 0 to 1: a column has 1 for one sound, 0.6 for one class and 0.2 for any two sounds. The rows hold
// kMaxSoundClasses * sound + class, so that the loop needs neither a branch nor a table.
double likeness(Word a, Word b) {
    int fifths = 0, columns = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        const int both = (a[k] | b[k]) >= 0, one_class = ((a[k] ^ b[k]) & (kMaxSoundClasses - 1)) == 0;
        columns += (a[k] & b[k]) >= 0;
        fifths += -both & (1 + 2 * one_class + 2 * (a[k] == b[k]));
    }
    return fifths / (5.0 * columns);
}

} // namespace

class LanguageJudge {
public:
    LanguageJudge(const FitJudge& data, int language)
        : data_(data), corpus_(data.corpus_), constants_(data.constants_), language_(language), trust_(data.trust_),
          inventory_(corpus_, data.prior_, language), reflexes_(data.prior_, inventory_.sounds, inventory_.frequencies,
                                                                {constants_.prior_strength, constants_.pooled_strength,
                                                                 constants_.sound_strength, constants_.gap_strength}),
          phonotactics_(inventory_.kinds, constants_.bigram_strength),
          insertions_(static_cast<int>(inventory_.sounds.size()), constants_.insertion_strength) {
        rank_languages();
    }

    std::vector<WordFit> judge() {
        std::vector<Case> cases;
        for (const int w : corpus_.words_of_language(language_)) count(cases.emplace_back(case_of(w)), 1);
        std::vector<WordFit> fits;
        for (auto first = cases.begin(); first != cases.end();) {
            const auto last = std::find_if(first, cases.end(), [&](const Case& other) {
                return corpus_.set(other.word) != corpus_.set(first->word);
            });
            const std::span set(first, last);
            first = last;
            if (set[0].witnesses.empty()) continue;
            for (const Case& one : set) count(one, -1);
            for (const Case& one : set) fits.push_back(fit(one));
            for (const Case& one : set) count(one, 1);
        }
        return fits;
    }

private:
    // By the mean likeness of their words to this language's, shrunk towards the mean of all.
    void rank_languages() {
        const int languages = corpus_.language_count();
        std::vector<double> sums(languages), pairs(languages), of_row;
        for (const int w : corpus_.words_of_language(language_)) {
            if (corpus_.set(w) < 0) continue;
            const Word rows = data_.classed_rows_[corpus_.set(w)];
            const std::size_t width = data_.row(w).size();
            const Word own = rows.subspan(data_.row_of_[w] * width, width);
            of_row.clear();
            for (std::size_t start = 0; start < rows.size(); start += width)
                of_row.push_back(likeness(own, rows.subspan(start, width)));
            for (const int other : corpus_.words_of_set(corpus_.set(w))) {
                if (corpus_.language(other) == language_) continue;
                sums[corpus_.language(other)] += of_row[data_.row_of_[other]];
                ++pairs[corpus_.language(other)];
            }
        }
        const double mean =
            (std::accumulate(sums.begin(), sums.end(), 0.5)) / std::accumulate(pairs.begin(), pairs.end(), 1.0);
        for (int k = 0; k < languages; ++k)
            weights_.push_back(std::pow((sums[k] + 5 * mean) / (pairs[k] + 5), constants_.closeness_power));
        std::vector<int> order(languages);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](int k) { return pairs[k] > 0 ? weights_[k] : 0; });
        ranks_.resize(languages);
        for (int k = 0; k < languages; ++k) ranks_[order[k]] = k;
    }

    Case case_of(int word) const {
        Case found{word, {}, {}, {}};
        for (const Sound sound : corpus_.word(word)) found.sounds.push_back(inventory_.places[sound]);
        if (corpus_.set(word) < 0) return found;
        const auto members = corpus_.words_of_set(corpus_.set(word));
        // Words of one language would vouch for each other, so they are witnesses only where there are no others.
        const bool foreign = std::ranges::any_of(members, [&](int w) { return corpus_.language(w) != language_; });
        std::vector<Witness>& witnesses = found.witnesses;
        for (const int w : members) {
            const int language = corpus_.language(w);
            if (foreign ? language != language_ : w != word)
                witnesses.push_back({w, ranks_[language], weights_[language] * trust_[w]});
        }
        const auto kept = std::min<std::ptrdiff_t>(std::ssize(witnesses), kWitnesses);
        std::ranges::partial_sort(witnesses, witnesses.begin() + kept, {},
                                  [](const Witness& w) { return std::pair(-w.weight, w.word); });
        witnesses.resize(kept);
        witnesses.shrink_to_fit();
        double total = 0;
        for (const Witness& witness : witnesses) total += witness.weight;
        for (Witness& witness : witnesses) witness.weight /= total;
        for (int column = 0; column < std::ssize(data_.row(word)); ++column) {
            if (std::ranges::any_of(witnesses, [&](const Witness& w) { return data_.row(w.word)[column] != kGap; }))
                found.columns.push_back(column);
        }
        return found;
    }

    // Calls visit(k, evidence) for each columns[k] of a case.
    template <class Visit>
    void for_each_evidence(const Case& one, const Witness& witness, Visit&& visit) const {
        const Word row = data_.row(witness.word);
        const int length = static_cast<int>(corpus_.word(witness.word).size());
        int seen = 0;
        for (int k = 0; k < std::ssize(one.columns); ++k) {
            const Sound sound = row[one.columns[k]];
            const bool first = seen == 0;
            seen += sound != kGap;
            visit(k, Evidence{witness.language, sound,
                              first            ? Zone::first
                              : seen == length ? Zone::last
                                               : Zone::inner});
        }
    }

    void count(const Case& one, double sign) {
        phonotactics_.add(one.sounds, sign);
        if (one.witnesses.empty()) return;
        const Word row = data_.row(one.word);
        for (int column = 0, place = 0; column <= one.columns.back(); ++column) {
            if (row[column] == kGap) continue;
            insertions_.add(one.sounds, place++, !std::ranges::binary_search(one.columns, column),
                            sign * trust_[one.word]);
        }
        for (const Witness& witness : one.witnesses) {
            const double weight = sign * trust_[one.word] * trust_[witness.word];
            for_each_evidence(one, witness, [&](int k, const Evidence& evidence) {
                const Sound sound = row[one.columns[k]];
                reflexes_.add(evidence, sound == kGap ? kGap : inventory_.places[sound], weight, witness.weight);
            });
        }
    }

    // Over all alignments. Those of very long words are capped by the range of a double.
    double odds(const Profile& profile) {
        const ProfileSteps steps{constants_, profile, alone_, inserted_};
        const double total = lattice_.fill<SumProbability>(profile.size(), steps.length(), steps);
        return total < 1e300 ? std::max(total, 1e-300) : 1e300;
    }

    // The mean of two codes: from all witnesses column by column, and from any one witness whole.
    WordFit fit(const Case& one) {
        const std::size_t width = one.columns.size(), size = inventory_.sounds.size();
        phonotactics_.probabilities(one.sounds, alone_);
        inserted_.clear();
        for (int j = 0; j < std::ssize(one.sounds); ++j)
            inserted_.push_back(
                insertions_.probability(one.sounds, j, j == 0 ? constants_.prefix : constants_.insertion));
        Profile all{std::vector<double>(width), {}}, single;
        std::vector<double> expected(width * size), shown(width), reflexes(size);
        double singles = 0;
        for (const Witness& witness : one.witnesses) {
            single.gaps.clear(), single.sounds.clear();
            for_each_evidence(one, witness, [&](int k, const Evidence& evidence) {
                const double gap = reflexes_.gap(evidence);
                all.gaps[k] += witness.weight * gap;
                if (evidence.sound == kGap) return;
                reflexes_.sounds(evidence, reflexes);
                for (std::size_t b = 0; b < size; ++b) expected[k * size + b] += witness.weight * reflexes[b];
                shown[k] += witness.weight;
                single.gaps.push_back(gap);
                for (const int sound : one.sounds) single.sounds.push_back(reflexes[sound]);
            });
            singles += witness.weight * odds(single);
        }
        for (std::size_t k = 0; k < width; ++k) {
            for (std::size_t b = 0; b < size; ++b) expected[k * size + b] /= shown[k];
            for (const int sound : one.sounds) all.sounds.push_back(expected[k * size + sound]);
        }
        return {one.word, -(std::log2(odds(all)) + std::log2(singles)) / 2, explain(one, all, expected)};
    }

    std::vector<FitStep> explain(const Case& one, const Profile& profile, std::span<const double> expected) {
        const ProfileSteps factors{constants_, profile, alone_, inserted_};
        const StepsOf steps{[&](int i, int j) { return std::log2(factors.match(i, j)); },
                            [&](int i, int j) { return std::log2(factors.deletion(i, j)); },
                            [&](int i, int j) { return std::log2(factors.insertion(i, j)); }};
        lattice_.best<MaxScore>(profile.size(), factors.length(), steps, path_);
        std::vector<FitStep> found;
        walk(path_, [&](Move move, int i, int j) {
            const Sound sound = move == Move::deletion ? kGap : inventory_.sounds[one.sounds[j]];
            if (move == Move::insertion) {
                const double extra = i == profile.size() ? constants_.suffix : std::min(factors.insertion(i, j), 1.0);
                append(found,
                       extra > 0.5 ? FitStep{sound, sound, 0} : FitStep{sound, kGap, std::log2((1 - extra) / extra)});
                return;
            }
            const auto column = expected.subspan(i * inventory_.sounds.size(), inventory_.sounds.size());
            const auto likeliest = std::ranges::max_element(column);
            const double gap = profile.gaps[i], top = gap > 0.5 ? gap : (1 - gap) * *likeliest;
            const Sound regular = gap > 0.5 ? kGap : inventory_.sounds[likeliest - column.begin()];
            const double own = sound == kGap ? gap : (1 - gap) * column[one.sounds[j]];
            if (sound != kGap || regular != kGap)
                append(found, {sound, regular, std::clamp(std::log2(top / std::max(own, 1e-30)), 0.0, 99.0)});
        });
        return found;
    }

    const FitJudge& data_;
    const Corpus& corpus_;
    const Doubting& constants_;
    int language_;
    std::span<const double> trust_;
    Inventory inventory_;
    std::vector<int> ranks_; // of each language by closeness
    std::vector<double> weights_, alone_, inserted_;
    ReflexCounts reflexes_;
    Phonotactics phonotactics_;
    Insertions insertions_;
    Lattice lattice_;
    Path path_;
};

FitJudge::FitJudge(Corpus corpus, SoundPrior prior, std::vector<SetAlignment> alignments, std::vector<double> trust,
                   const Doubting& constants)
    : corpus_(std::move(corpus)), prior_(std::move(prior)), alignments_(std::move(alignments)),
      trust_(std::move(trust)), constants_(constants), row_of_(corpus_.size()) {
    for (const double power : {constants.closeness_power, constants.truncation})
        require(power >= 0 && power <= 10, "a power must be from 0 to 10");
    for (const double p :
         {constants.prefix, constants.longer_prefix, constants.insertion, constants.suffix, constants.noise})
        require(p >= 1e-4 && p <= 0.9, "a probability must be from 0.0001 to 0.9");
    for (const double k : {constants.prior_strength, constants.pooled_strength, constants.sound_strength,
                           constants.gap_strength, constants.bigram_strength, constants.insertion_strength})
        require(k >= 0.1 && k <= 1e3, "a strength must be from 0.1 to 1000");
    require(std::ssize(trust_) == corpus_.size(), "each word needs its trust");
    for (const double share : trust_) require(share >= 1e-3 && share <= 1, "trust must be from 0.001 to 1");
    require(corpus_.sound_count() <= prior_.size(), "the prior must cover every sound of the corpus");
    require(std::ssize(alignments_) == corpus_.set_count(), "there must be an alignment for each set");
    for (int s = 0; s < corpus_.set_count(); ++s) {
        const auto words = corpus_.words_of_set(s);
        require(words.size() == alignments_[s].row_of.size(), "an alignment must have a row for each word of its set");
        for (std::size_t k = 0; k < words.size(); ++k) {
            row_of_[words[k]] = alignments_[s].row_of[k];
            std::vector<Sound> sounds(row(words[k]).begin(), row(words[k]).end());
            std::erase(sounds, kGap);
            require(std::ranges::equal(sounds, corpus_.word(words[k])),
                    "an alignment's rows must spell its set's words");
        }
        std::vector<int>& classed = classed_rows_.emplace_back();
        for (const std::vector<Sound>& cells : alignments_[s].rows) {
            for (const Sound sound : cells)
                classed.push_back(sound == kGap ? kGap : kMaxSoundClasses * sound + prior_.sounds().sound_class(sound));
        }
    }
}

std::vector<WordFit> FitJudge::judge(int language) const {
    require_range(language, 0, corpus_.language_count() - 1, "the language");
    return LanguageJudge(*this, language).judge();
}

} // namespace etymon
