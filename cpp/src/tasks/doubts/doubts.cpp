#include "etymon/tasks/doubts/doubts.hpp"

#include <unordered_map>

#include "etymon/models/phonotactics.hpp"
#include "etymon/models/reflexes.hpp"

namespace etymon {
namespace {

constexpr float kSure = 0.7F; // the probability that a trusted witness belongs to its set
constexpr int kWitnesses = 8;
constexpr int kFirstWitnesses = 4; // suffice to tell which words to trust
constexpr float kLeeway = 3;       // bits by which the code from all witnesses is seldom dearer than that from any one
constexpr GapChances kUsualGaps{0.05F, 0.4F, kUsualLoss, 0.5F};

constexpr Question kSound{Position::here, Detail::sound}, kType{Position::here, Detail::type},
    kIsFirst{Position::previous, Detail::is_edge}, kIsLast{Position::next, Detail::is_edge},
    kPreviousType{Position::previous, Detail::type}, kPrevious{Position::previous, Detail::sound};
// The contexts of a cognate's sounds, the more general first.
constexpr std::array kReplacementLevels{Pattern{kSound}, Pattern{kSound, kIsFirst, kIsLast}};
constexpr std::array kDropLevels{Pattern{kType, kIsFirst, kIsLast}, Pattern{kSound, kIsFirst, kIsLast}};
constexpr std::array kInsertLevels{Pattern{kType, kPreviousType}, Pattern{kType, kPrevious}};
constexpr int kGapOutcomes = 4; // see Reflex

// A word, and the cognates that it is predicted from.
struct Case {
    struct Cognate {
        Witness witness;
        int gap_counts;                 // where those of its language begin
        std::size_t gaps, replacements; // where its choices end among those of all cases
    };
    int word;
    std::vector<int> letters;
    std::vector<Cognate> cognates;
    std::size_t gaps, replacements; // where they begin
};

// What one cognate, or several together, predict of a word: for each of their sounds or columns, and then for the end.
struct Profile {
    std::vector<GapChances> gaps;
    std::vector<float> replaced; // by place: the probability of each letter of the word
    std::vector<int> columns;    // of each place but the last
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

} // namespace

class WordFits::Language {
public:
    Language(const WordFits& data, int language, std::span<const float> trust)
        : data_(data), sets_(data.sets_), corpus_(sets_.corpus()), table_(data.prior_.sounds()),
          closeness_(data.closeness_), options_(data.options_), language_(language), trust_(trust),
          choice_(closeness_, language), gap_starts_(corpus_.language_count(), -1),
          pooled_starts_(corpus_.sound_count(), -1), phonotactics_(Inventory(corpus_, language), histories_),
          prior_(data.prior_.correspondences(), inventory(), frequencies_of(inventory())) {}

    std::vector<WordFit> fits() {
        std::vector<Case> cases;
        for (const int w : corpus_.words_of_language(language_)) count(cases.emplace_back(case_of(w)), 1);
        std::vector<WordFit> found;
        for (auto first = cases.begin(); first != cases.end();) {
            const auto last = std::find_if(first, cases.end(), [&](const Case& other) {
                return corpus_.set(other.word) != corpus_.set(first->word);
            });
            const std::span set(first, last);
            first = last;
            if (set[0].cognates.empty()) continue;
            for (const Case& one : set) count(one, -1);
            for (const Case& one : set) found.push_back(fit(one));
            for (const Case& one : set) count(one, 1);
        }
        return found;
    }

private:
    const Inventory& inventory() const { return phonotactics_.inventory(); }
    float trust(int word) const { return trust_.empty() ? 1 : trust_[word]; }

    // A sound of a cognate that is replaced by a letter.
    struct Replacement {
        std::array<int, 2> contexts;
        int pooled, letter;
    };

    // Where a sound's pooled row begins: the count of each letter, with their total in the place of Inventory::kNone,
    // and then the probability of each before any counting.
    int pooled_row(Sound sound) {
        int& start = pooled_starts_[sound];
        if (start < 0) {
            start = static_cast<int>(pooled_.size());
            pooled_.resize(start + 2 * inventory().size());
            prior_.expect(sound, std::span(pooled_).last(inventory().size()));
        }
        return start;
    }

    Case case_of(int word) {
        Case found{word, std::vector<int>(corpus_.word(word).size()), {}, gaps_.size(), replacements_.size()};
        for (int i = 0; const Sound sound : corpus_.word(word)) found.letters[i++] = inventory().letter(sound);
        if (corpus_.set(word) < 0) return found;
        const auto witnesses =
            choice_.of(data_.members_[corpus_.set(word)], trust_.empty() ? kFirstWitnesses : kWitnesses, word, trust_);
        found.cognates.reserve(witnesses.size());
        for (const Witness& witness : witnesses) {
            int& start = gap_starts_[witness.language];
            if (start < 0) {
                start = static_cast<int>(gap_counts_.size());
                gap_counts_.resize(start + kGapOutcomes * data_.gap_contexts_[witness.language]);
            }
            const auto places = data_.places(witness.word);
            const auto note = [&](Reflex choice, int j, int outcome) {
                const Place& place = places[j];
                if (choice == Reflex::replacement) {
                    replacements_.push_back({place.replacement, pooled_row(place.sound), outcome});
                } else if (choice != Reflex::insertion) {
                    const auto [general, special] = choice == Reflex::insert ? place.insert : place.drop;
                    gaps_.push_back(
                        {start + kGapOutcomes * general + outcome, start + kGapOutcomes * special + outcome});
                }
            };
            for_each_choice(static_cast<int>(places.size()) - 1, found.letters,
                            path_of(sets_.row(witness.word), sets_.row(word)), note);
            found.cognates.push_back({witness, start, gaps_.size(), replacements_.size()});
        }
        return found;
    }

    void count(const Case& one, float sign) {
        phonotactics_.add(corpus_.word(one.word), table_, sign);
        std::size_t gap = one.gaps, replacement = one.replacements;
        for (const Case::Cognate& cognate : one.cognates) {
            const float weight = sign * trust(one.word) * trust(cognate.witness.word);
            for (; gap < cognate.gaps; ++gap)
                for (const int cell : gaps_[gap]) gap_counts_[cell] += weight;
            for (; replacement < cognate.replacements; ++replacement) {
                const auto& [contexts, pooled, letter] = replacements_[replacement];
                for (const int context : contexts) replaced_.add(context, letter, weight);
                pooled_[pooled + Inventory::kNone] += weight * cognate.witness.weight;
                pooled_[pooled + letter] += weight * cognate.witness.weight;
            }
        }
    }

    // P(letter | a sound of any language), from the sound's pooled row.
    auto pooled(Sound sound) {
        const int start = pooled_row(sound);
        const float* row = &pooled_[start];
        return [row, prior = row + inventory().size(), total = row[Inventory::kNone],
                smoothing = Smoothing{options_.pooled_strength}](int letter) {
            return estimate(row[letter], total, prior[letter], smoothing);
        };
    }

    void predict(const Case& one, const Case::Cognate& cognate, Profile& profile) {
        const std::size_t length = one.letters.size();
        const auto places = data_.places(cognate.witness.word);
        profile.gaps.resize(places.size()), profile.columns.resize(places.size() - 1);
        profile.replaced.resize(places.size() * length);
        const auto refine = [&, smoothing = Smoothing{options_.gap_strength}](auto contexts, float& first,
                                                                              float& again) {
            for (const int context : contexts) {
                const float* counts = &gap_counts_[cognate.gap_counts + kGapOutcomes * context];
                first = gap_chance(counts[0], counts[1], first, smoothing);
                again = gap_chance(counts[2], counts[3], again, smoothing);
            }
        };
        const Smoothing by_source{options_.source_strength}, by_place{options_.place_strength};
        for (std::size_t j = 0; j < places.size(); ++j) {
            const Place& place = places[j];
            GapChances gaps = kUsualGaps;
            refine(place.insert, gaps.insert, gaps.insert_again);
            refine(place.drop, gaps.drop, gaps.drop_again);
            profile.gaps[j] = bounded(gaps, place.sound == kEdge);
            if (place.sound == kEdge) break;
            profile.columns[j] = place.column;
            const auto general = pooled(place.sound);
            const Counts::Row source = replaced_[place.replacement[0]], here = replaced_[place.replacement[1]];
            for (float* replaced = &profile.replaced[j * length]; const int letter : one.letters)
                *replaced++ =
                    here.probability(letter, source.probability(letter, general(letter), by_source), by_place);
        }
    }

    // The weighted mean of the cognates' profiles, column by column. A cognate without a sound in a column expects one
    // there as much as it expects an insertion.
    void merge(const Case& one, std::span<const float> weights, Profile& all) {
        const std::size_t length = one.letters.size();
        shown_.assign(sets_.row(one.word).size(), 0);
        for (std::size_t w = 0; w < weights.size(); ++w)
            for (const int column : profiles_[w].columns) shown_[column] += weights[w];
        all.columns.clear();
        for (int column = 0; column < std::ssize(shown_); ++column)
            if (shown_[column] > 0) all.columns.push_back(column);
        const std::size_t places = all.columns.size() + 1;
        all.gaps.assign(places, {0, 0, 0, 0});
        all.replaced.assign(places * length, 0);
        for (std::size_t w = 0; w < weights.size(); ++w) {
            const Profile& own = profiles_[w];
            const float weight = weights[w];
            for (std::size_t k = 0, j = 0; k < places && weight > 0; ++k) {
                const GapChances& gaps = own.gaps[j];
                all.gaps[k].insert += weight * gaps.insert, all.gaps[k].insert_again += weight * gaps.insert_again;
                if (k + 1 == places) break;
                const bool shows = j < own.columns.size() && own.columns[j] == all.columns[k];
                all.gaps[k].drop += weight * (shows ? gaps.drop : 1 - gaps.insert);
                all.gaps[k].drop_again += weight * (shows ? gaps.drop_again : 1 - gaps.insert);
                if (!shows) continue;
                for (std::size_t i = 0; i < length; ++i)
                    all.replaced[k * length + i] += weight * own.replaced[j * length + i];
                ++j;
            }
        }
        for (std::size_t k = 0; k + 1 < places; ++k)
            for (std::size_t i = 0; i < length; ++i) all.replaced[k * length + i] /= shown_[all.columns[k]];
    }

    // The odds of each step against coding the word alone, as an inserted sound is coded in any case.
    auto steps(const Profile& profile) {
        transitions_.clear();
        for (const GapChances& gaps : profile.gaps) transitions_.emplace_back(gaps);
        // Once a suffix has begun, the language alone codes the rest of the word and its end.
        transitions_.back().insert.deletion = 1;
        transitions_.back().replace.deletion = alone_.back();
        const std::size_t length = alone_.size() - 1;
        return transducer_steps(
            transitions_,
            [&, length](int i, int j) {
                return options_.noise + (1 - options_.noise) * profile.replaced[j * length + i] / alone_[i];
            },
            [](int /*i*/, int /*j*/) { return 1.0; });
    }

    // Over all alignments. Those of very long words are capped by the range of a double.
    double odds(const Profile& profile) {
        const ByMove last = sums_.fill<SumByLastMove>(static_cast<int>(alone_.size()) - 1,
                                                      static_cast<int>(profile.columns.size()), steps(profile));
        const double total = SumByLastMove::extend(last, transitions_.back().replace) / alone_.back();
        return total < 1e300 ? std::max(total, 1e-300) : 1e300;
    }

    // The mean of two codes: from the witnesses column by column, and from any one of them whole.
    double bits(const Profile& all, std::span<const float> weights) {
        double singles = 0;
        for (std::size_t w = 0; w < weights.size(); ++w) singles += weights[w] * single_odds_[w];
        return -(std::log2(odds(all)) + std::log2(singles)) / 2;
    }

    WordFit fit(const Case& one) {
        phonotactics_.probabilities(corpus_.word(one.word), table_, alone_);
        std::vector<float>&weights = weights_, &apart = apart_;
        weights.clear(), apart.clear();
        float apart_total = 0, all_wrong = 1;
        double apart_odds = 0;
        for (std::size_t w = 0; const Case::Cognate& cognate : one.cognates) {
            predict(one, cognate, profiles_[w]);
            const bool vouches = (single_odds_[w] = odds(profiles_[w])) > 1;
            ++w;
            weights.push_back(cognate.witness.weight);
            const bool same = vouches && closeness_.sameness(language_, cognate.witness.language) >= 0.5F;
            apart_total += apart.emplace_back(same ? 0 : cognate.witness.weight);
            apart_odds += apart.back() * single_odds_[w - 1];
            if (!same) all_wrong *= 1 - kSure * trust(cognate.witness.word);
        }
        merge(one, weights, together_);
        WordFit found{one.word, bits(together_, weights), {}};
        if (trust_.empty()) return found;
        // Close relatives that agree with the word are one witness with it, and may be wrong with it: so it faces the
        // others alone.
        if (apart_total > 0 && apart != weights &&
            apart_odds < apart_total * std::exp2(kLeeway - options_.shared_error)) {
            for (float& weight : apart) weight /= apart_total;
            merge(one, apart, others_);
            const double cost =
                -std::log2((1 - all_wrong) * std::exp2(-bits(others_, apart)) + all_wrong) - options_.shared_error;
            if (cost > std::max(found.bits, 0.0)) found.bits = cost, std::swap(together_, others_), weights = apart;
        }
        found.steps = explain(one, together_, weights);
        return found;
    }

    // The letter that the witnesses most expect in a column, if there is one, and its probability.
    std::pair<int, float> likeliest(const Case& one, int column, std::span<const float> weights) {
        std::vector<float> sums(inventory().size()), own(sums.size());
        float total = 0;
        for (std::size_t w = 0; w < weights.size(); ++w) {
            const std::vector<int>& columns = profiles_[w].columns;
            const auto j = std::ranges::find(columns, column) - columns.begin();
            if (weights[w] <= 0 || j == std::ssize(columns)) continue;
            const Place& place = data_.places(one.cognates[w].witness.word)[j];
            const auto general = pooled(place.sound);
            for (int letter = 1; letter < std::ssize(own); ++letter) own[letter] = general(letter);
            replaced_[place.replacement[0]].refine(own, {options_.source_strength});
            replaced_[place.replacement[1]].refine(own, {options_.place_strength});
            for (std::size_t b = 0; b < sums.size(); ++b) sums[b] += weights[w] * own[b];
            total += weights[w];
        }
        const auto best = std::ranges::max_element(sums);
        return {static_cast<int>(best - sums.begin()), *best / total};
    }

    // The word's best alignment with a profile, as if no gap followed another.
    std::vector<FitStep> explain(const Case& one, const Profile& profile, std::span<const float> weights) {
        const auto odds = steps(profile);
        const StepsOf firsts{
            [&](int i, int j) { return odds.match(i, j).match; },
            [&](int i, int j) { return std::sqrt(odds.deletion(i, j).match * odds.deletion(i, j).deletion); },
            [&](int i, int j) { return std::sqrt(odds.insertion(i, j).match * odds.insertion(i, j).insertion); }};
        lattice_.best<BestProbability>(static_cast<int>(one.letters.size()), static_cast<int>(profile.columns.size()),
                                       firsts, path_);
        std::vector<FitStep> found;
        found.reserve(path_.size());
        Move last = Move::match;
        walk(path_, [&](Move move, int i, int j) {
            const bool again = std::exchange(last, move) != Move::match;
            const int letter = move == Move::insertion ? Inventory::kNone : one.letters[i];
            const Sound sound = inventory().sound(letter);
            if (move == Move::deletion) {
                const double extra = again ? std::min(profile.gaps[j].insert_again, 0.5F) : profile.gaps[j].insert;
                append(found,
                       extra > 0.5 ? FitStep{sound, sound, 0} : FitStep{sound, kGap, std::log2((1 - extra) / extra)});
                return;
            }
            const float gap = profile.gaps[j].drop;
            const float share = sound == kGap ? 0 : profile.replaced[j * one.letters.size() + i];
            const auto [best, best_share] = gap > 0.5F     ? std::pair(Inventory::kNone, 0.0F)
                                            : share > 0.5F ? std::pair(letter, share)
                                                           : likeliest(one, profile.columns[j], weights);
            const Sound regular = inventory().sound(best);
            const double top = regular == kGap ? gap : (1 - gap) * best_share,
                         own = sound == kGap ? gap : (1 - gap) * share;
            if (sound != kGap || regular != kGap)
                append(found, {sound, regular, top <= own ? 0 : std::min(std::log2(top / std::max(own, 1e-30)), 99.0)});
        });
        return found;
    }

    const WordFits& data_;
    const AlignedSets& sets_;
    const Corpus& corpus_;
    const SoundTable& table_;
    const Closeness& closeness_;
    const DoubtOptions& options_;
    int language_;
    std::span<const float> trust_;

    const std::array<Phonotactics::Level, 3> histories_{{{History::nothing, {options_.bigram_strength}},
                                                         {History::last_type, {options_.bigram_strength}},
                                                         {History::last, {options_.bigram_strength}}}};
    WitnessChoice choice_;
    // The choices of all cases; those of gaps as places in `gap_counts_`.
    std::vector<std::array<int, 2>> gaps_;
    std::vector<Replacement> replacements_;
    // The counts of one source back off to the matched sounds of all, in which a word's witnesses together count once.
    Counts replaced_;
    std::vector<float> gap_counts_, pooled_;
    std::vector<int> gap_starts_, pooled_starts_; // by language and by sound; -1 until needed
    Phonotactics phonotactics_;
    ReflexPrior prior_;

    // Of the word in hand:
    std::vector<float> alone_; // the probability of each sound, and of the end
    std::array<Profile, kMaxWitnesses> profiles_;
    std::array<double, kMaxWitnesses> single_odds_{};
    Profile together_, others_;
    std::vector<float> weights_, apart_, shown_;
    std::vector<Transitions> transitions_;
    LatticeOf<ByMove> sums_;
    Lattice lattice_;
    Path path_;
};

WordFits::WordFits(AlignedSets sets, SoundPrior prior, const DoubtOptions& options)
    : sets_(std::move(sets)), prior_(std::move(prior)), options_(options), closeness_(sets_, prior_.sounds()) {
    require(options.noise >= 1e-4F && options.noise <= 0.9F, "the noise must be from 0.0001 to 0.9");
    for (const float k : {options.shared_error, options.pooled_strength, options.source_strength,
                          options.place_strength, options.gap_strength, options.bigram_strength})
        require(k >= 0.1F && k <= 1e3F, "a strength or a cost must be from 0.1 to 1000");
    for (int set = 0; set < sets_.corpus().set_count(); ++set)
        require_range(std::ssize(sets_.set(set).confidence), 0, kMaxSetSounds, "the number of a set's columns");
    number_contexts();
    Random random(1); // the order decides nothing but the time
    for (int set = 0; set < sets_.corpus().set_count(); ++set) {
        std::vector<Witness>& members = members_.emplace_back();
        for (const int w : sets_.corpus().words_of_set(set)) members.push_back({w, sets_.corpus().language(w)});
        random.shuffle(std::span(members));
    }
}

void WordFits::number_contexts() {
    const Corpus& corpus = sets_.corpus();
    places_.resize(corpus.words().sounds().size() + corpus.size());
    std::unordered_map<Context, int> replacements, gaps;
    int known = 1; // contexts of replacement, of which none is 0
    for (int language = 0; language < corpus.language_count(); ++language) {
        for (const int w : corpus.words_of_language(language)) {
            const Word word = corpus.word(w), row = sets_.row(w);
            for (int i = 0, column = 0; i <= std::ssize(word); ++i, ++column) {
                while (column < std::ssize(row) && row[column] == kGap) ++column;
                const Surroundings around(word, i, prior_.sounds());
                const auto number = [&](auto& numbers, int kind, const Pattern& pattern) {
                    return numbers.try_emplace(around.context(kind, pattern), numbers.size()).first->second;
                };
                Place& place = places_[corpus.start(w) + w + i];
                for (int level = 0; level < 2; ++level) {
                    place.replacement[level] = known + number(replacements, level, kReplacementLevels[level]);
                    place.insert[level] = static_cast<std::uint16_t>(number(gaps, level, kInsertLevels[level]));
                    place.drop[level] = static_cast<std::uint16_t>(number(gaps, 2 + level, kDropLevels[level]));
                }
                place.sound = static_cast<std::int16_t>(around.sound());
                place.column = static_cast<std::uint16_t>(column);
            }
        }
        known += static_cast<int>(replacements.size());
        gap_contexts_.push_back(static_cast<int>(gaps.size()));
        replacements.clear(), gaps.clear();
    }
}

std::vector<WordFit> WordFits::of(int language, std::span<const float> trust) const {
    require_range(language, 0, sets_.corpus().language_count() - 1, "the language");
    require(trust.empty() || std::ssize(trust) == sets_.corpus().size(), "each word needs its trust");
    require(std::ranges::all_of(trust, [](float share) { return share >= 1e-3F && share <= 1; }),
            "trust must be from 0.001 to 1");
    return Language(*this, language, trust).fits();
}

} // namespace etymon
