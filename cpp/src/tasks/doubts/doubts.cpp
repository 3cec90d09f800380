#include "etymon/tasks/doubts/doubts.hpp"

#include <map>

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

// A word, and the cognates that it is predicted from.
struct Case {
    struct Cognate {
        Witness witness;
        ReflexModel* reflexes;
        Path path;
    };
    int word;
    std::vector<int> letters;
    std::vector<Cognate> cognates;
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
        : sets_(data.sets_), corpus_(sets_.corpus()), table_(data.prior_.sounds()), closeness_(data.closeness_),
          options_(data.options_), language_(language), trust_(trust),
          phonotactics_(Inventory(corpus_, language), histories_),
          prior_(data.prior_.correspondences(), inventory(), frequencies_of(inventory())) {
        prior_.normalize();
        pooled_.clear(inventory().size());
    }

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

    Case case_of(int word) {
        Case found{word, {}, {}};
        for (const Sound sound : corpus_.word(word)) found.letters.push_back(inventory().letter(sound));
        if (corpus_.set(word) < 0) return found;
        const auto members = corpus_.words_of_set(corpus_.set(word));
        // Words of one language would vouch for each other, so they are witnesses only where there are no others.
        const bool foreign = std::ranges::any_of(members, [&](int w) { return corpus_.language(w) != language_; });
        witnesses_.clear();
        for (const int w : members)
            if (foreign ? corpus_.language(w) != language_ : w != word)
                witnesses_.push_back({w, corpus_.language(w), trust(w)});
        closeness_.weigh(language_, witnesses_, trust_.empty() ? kFirstWitnesses : kWitnesses);
        found.cognates.reserve(witnesses_.size());
        for (const Witness& witness : witnesses_) {
            ReflexModel& model = sources_.try_emplace(witness.language, contexts_).first->second;
            found.cognates.push_back({witness, &model, path_of(sets_.row(witness.word), sets_.row(word))});
        }
        return found;
    }

    void count(const Case& one, float sign) {
        phonotactics_.add(corpus_.word(one.word), table_, sign);
        for (const auto& [witness, reflexes, path] : one.cognates) {
            const float weight = sign * trust(one.word) * trust(witness.word);
            reflexes->survey(corpus_.word(witness.word), table_, places_);
            reflexes->add(places_, one.letters, path, weight);
            walk(path, [&, share = weight * witness.weight](Move move, int j, int i) {
                if (move == Move::match) pooled_.add(places_[j].sound(), one.letters[i], share);
            });
        }
    }

    void predict(const Case& one, const Case::Cognate& cognate, Profile& profile) {
        const std::size_t length = one.letters.size();
        cognate.reflexes->survey(corpus_.word(cognate.witness.word), table_, places_);
        profile.gaps.clear(), profile.columns.clear();
        profile.replaced.resize(places_.size() * length);
        for (std::size_t j = 0; const Surroundings& place : places_) {
            profile.gaps.push_back(cognate.reflexes->gaps(place, kUsualGaps));
            if (place.sound() == kEdge) break;
            const auto replaced = std::span(profile.replaced).subspan(j++ * length, length);
            const float unit = 1 / (1 - prior_.loss(place.sound()));
            const Counts::Row pooled = pooled_.columns(place.sound());
            for (std::size_t i = 0; const int letter : one.letters)
                replaced[i++] = pooled.probability(letter, prior_.replacement(place.sound(), letter) * unit,
                                                   {options_.pooled_strength});
            cognate.reflexes->replace(place, one.letters, replaced);
        }
        const Word row = sets_.row(cognate.witness.word);
        for (int column = 0; column < std::ssize(row); ++column)
            if (row[column] != kGap) profile.columns.push_back(column);
    }

    // The weighted mean of the cognates' profiles, column by column. A cognate without a sound in a column expects one
    // there as much as it expects an insertion.
    Profile merged(std::span<const float> weights, std::size_t length) const {
        Profile all;
        for (std::size_t w = 0; w < weights.size(); ++w)
            if (weights[w] > 0)
                all.columns.insert(all.columns.end(), profiles_[w].columns.begin(), profiles_[w].columns.end());
        std::ranges::sort(all.columns);
        all.columns.erase(std::ranges::unique(all.columns).begin(), all.columns.end());
        const std::size_t places = all.columns.size() + 1;
        all.gaps.assign(places, {0, 0, 0, 0});
        all.replaced.resize(places * length);
        std::vector<float> shown(places);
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
                shown[k] += weight, ++j;
            }
        }
        for (std::size_t k = 0; k + 1 < places; ++k)
            for (std::size_t i = 0; i < length; ++i) all.replaced[k * length + i] /= shown[k];
        return all;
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
        std::vector<float> weights, apart;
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
        Profile profile = merged(weights, one.letters.size());
        WordFit found{one.word, bits(profile, weights), {}};
        if (trust_.empty()) return found;
        // Close relatives that agree with the word are one witness with it, and may be wrong with it: so it faces the
        // others alone.
        if (apart_total > 0 && apart != weights &&
            apart_odds < apart_total * std::exp2(kLeeway - options_.shared_error)) {
            for (float& weight : apart) weight /= apart_total;
            Profile others = merged(apart, one.letters.size());
            const double cost =
                -std::log2((1 - all_wrong) * std::exp2(-bits(others, apart)) + all_wrong) - options_.shared_error;
            if (cost > std::max(found.bits, 0.0)) found.bits = cost, profile = std::move(others), weights = apart;
        }
        found.steps = explain(one, profile, weights);
        return found;
    }

    // The letter that the witnesses most expect in a column, if there is one, and its probability.
    std::pair<int, float> likeliest(const Case& one, int column, std::span<const float> weights) const {
        std::vector<float> sums(inventory().size()), own(sums.size());
        float total = 0;
        for (std::size_t w = 0; w < weights.size(); ++w) {
            const std::vector<int>& columns = profiles_[w].columns;
            const auto j = std::ranges::find(columns, column) - columns.begin();
            if (weights[w] <= 0 || j == std::ssize(columns)) continue;
            const Surroundings place(corpus_.word(one.cognates[w].witness.word), static_cast<int>(j), table_);
            prior_.expect(place.sound(), own);
            pooled_.columns(place.sound()).refine(own, {options_.pooled_strength});
            one.cognates[w].reflexes->replace(place, own);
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
                append(found, {sound, regular, std::clamp(std::log2(top / std::max(own, 1e-30)), 0.0, 99.0)});
        });
        return found;
    }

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
    const std::array<Level, 2> replacement_{
        {{{kSound}, {options_.source_strength}}, {{kSound, kIsFirst, kIsLast}, {options_.place_strength}}}};
    const std::array<Level, 2> drop_{{{{kType, kIsFirst, kIsLast}, {options_.gap_strength}},
                                      {{kSound, kIsFirst, kIsLast}, {options_.gap_strength}}}};
    const std::array<Level, 2> insert_{
        {{{kType, kPreviousType}, {options_.gap_strength}}, {{kType, kPrevious}, {options_.gap_strength}}}};
    const ReflexContexts contexts_{replacement_, {}, insert_, drop_};
    // The counts of one source back off to the matched sounds of all, in which a word's witnesses together count once.
    ReflexModel pooled_;
    std::map<int, ReflexModel> sources_;
    Phonotactics phonotactics_;
    ReflexPrior prior_;

    // Of the word in hand:
    std::vector<float> alone_; // the probability of each sound, and of the end
    std::array<Profile, kMaxWitnesses> profiles_;
    std::array<double, kMaxWitnesses> single_odds_{};
    std::vector<Witness> witnesses_;
    std::vector<Surroundings> places_;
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
}

std::vector<WordFit> WordFits::of(int language, std::span<const float> trust) const {
    require_range(language, 0, sets_.corpus().language_count() - 1, "the language");
    require(trust.empty() || std::ssize(trust) == sets_.corpus().size(), "each word needs its trust");
    require(std::ranges::all_of(trust, [](float share) { return share >= 1e-3F && share <= 1; }),
            "trust must be from 0.001 to 1");
    return Language(*this, language, trust).fits();
}

} // namespace etymon
