#include "etymon/tasks/align/patterns.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr int kComparedPatterns = 16; // of those that a site fits, the earliest

class PatternFinder {
public:
    PatternFinder(const AlignedSets& sets, const NameRanks& ranks)
        : sets_(sets), corpus_(sets.corpus()), ranks_(ranks), with_language_(corpus_.language_count()),
          places_(corpus_.language_count(), -1) {}

    std::vector<CorrespondencePattern> find() {
        for (int set = 0; set < corpus_.set_count(); ++set) list_sites(set);
        sort_sites();
        for (const Site& site : sites_) join(site);
        for (CorrespondencePattern& pattern : patterns_) std::ranges::sort(pattern.sites);
        std::ranges::stable_sort(patterns_, std::greater(), [](const auto& pattern) { return pattern.sites.size(); });
        return std::move(patterns_);
    }

private:
    using Bits = std::vector<std::uint64_t>; // a set of patterns

    // A sound or gap of one language.
    struct Reflex {
        int language;
        Sound sound;
        int uses = 0;
        Bits patterns = {};
    };
    struct Site {
        int set, column;
        std::vector<int> reflexes; // in the order of the set's words
        long long uses = 0;
    };

    int rank_of(Sound sound) const { return sound == kGap ? ranks_.sounds.back() : ranks_.sounds[sound]; }

    // Of equally common ones, that of the row that is first by its spelling.
    Sound commonest(std::span<const Word> rows, int column) {
        if (rows.size() == 1) return rows[0][column];
        tally_.resize(ranks_.sounds.size());
        for (const Word row : rows) ++tally_[row[column] + 1];
        const Sound best = std::ranges::max(rows, {}, [&](Word row) { return tally_[row[column] + 1]; })[column];
        for (const Word row : rows) tally_[row[column] + 1] = 0;
        return best;
    }

    void list_sites(int set) {
        std::vector<int> languages;
        std::vector<std::vector<Word>> rows;
        for (const int w : corpus_.words_of_set(set)) {
            int& place = places_[corpus_.language(w)];
            if (place < 0)
                place = static_cast<int>(rows.size()), rows.emplace_back(), languages.push_back(corpus_.language(w));
            rows[place].push_back(sets_.row(w));
        }
        for (const int language : languages) places_[language] = -1;
        const auto rank = [&](Sound sound) { return rank_of(sound); };
        for (std::vector<Word>& own : rows)
            std::ranges::sort(
                own, [&](Word a, Word b) { return std::ranges::lexicographical_compare(a, b, {}, rank, rank); });
        std::vector<Sound> sounds(rows.size());
        for (int column = 0; column < std::ssize(sets_.set(set).confidence); ++column) {
            for (std::size_t k = 0; k < rows.size(); ++k) sounds[k] = commonest(rows[k], column);
            if (std::ssize(sounds) - std::ranges::count(sounds, kGap) < 2) continue;
            Site& site = sites_.emplace_back(Site{set, column, std::vector<int>(rows.size())});
            for (std::size_t k = 0; k < rows.size(); ++k) {
                const auto [entry, fresh] = ids_.try_emplace(languages[k] * (kMaxSounds + 1) + sounds[k], ids_.size());
                if (fresh) reflexes_.push_back({languages[k], sounds[k]});
                ++reflexes_[site.reflexes[k] = entry->second].uses;
            }
        }
    }

    void sort_sites() {
        for (Site& site : sites_)
            for (const int reflex : site.reflexes) site.uses += reflexes_[reflex].uses;
        const auto spelling = [&](const Site& site) {
            std::vector<std::pair<int, int>> names;
            names.reserve(site.reflexes.size());
            for (const int k : site.reflexes)
                names.emplace_back(ranks_.languages[reflexes_[k].language], rank_of(reflexes_[k].sound));
            std::ranges::sort(names);
            return std::tuple(std::move(names), ranks_.sets[site.set], site.column);
        };
        std::ranges::sort(sites_, [&](const Site& a, const Site& b) {
            const std::pair first(a.reflexes.size(), a.uses), second(b.reflexes.size(), b.uses);
            return first != second ? first > second : spelling(a) < spelling(b);
        });
    }

    static bool has(const Bits& bits, std::size_t k) {
        return k / 64 < bits.size() && (bits[k / 64] >> k % 64 & 1) != 0;
    }
    static void put(Bits& bits, std::size_t k) {
        bits.resize(std::max(bits.size(), k / 64 + 1));
        bits[k / 64] |= std::uint64_t{1} << k % 64;
    }

    // The patterns that the site contradicts nowhere, and that share two sounds with it or else one.
    const Bits& fitting(const Site& site) {
        for (Bits* bits : {&once_, &twice_, &contradicted_}) bits->assign(patterns_.size() / 64 + 1, 0);
        for (const int id : site.reflexes) {
            const Bits &agreeing = reflexes_[id].patterns, &attested = with_language_[reflexes_[id].language];
            for (std::size_t k = 0; k < agreeing.size(); ++k) contradicted_[k] |= attested[k] ^ agreeing[k];
            for (std::size_t k = agreeing.size(); k < attested.size(); ++k) contradicted_[k] |= attested[k];
            if (reflexes_[id].sound == kGap) continue;
            for (std::size_t k = 0; k < agreeing.size(); ++k)
                twice_[k] |= once_[k] & agreeing[k], once_[k] |= agreeing[k];
        }
        std::uint64_t any = 0;
        for (std::size_t k = 0; k < once_.size(); ++k)
            once_[k] &= ~contradicted_[k], any |= twice_[k] &= ~contradicted_[k];
        return any != 0 ? twice_ : once_;
    }

    void join(const Site& site) {
        const Bits& fits = fitting(site);
        std::size_t best = patterns_.size();
        std::pair<std::ptrdiff_t, std::size_t> most{0, 0};
        for (std::size_t part = 0, tried = 0; part < fits.size(); ++part) {
            for (std::uint64_t rest = fits[part]; rest != 0 && tried < kComparedPatterns; rest &= rest - 1, ++tried) {
                const std::size_t k = 64 * part + std::countr_zero(rest);
                const std::pair fit(
                    std::ranges::count_if(site.reflexes, [&](int id) { return has(reflexes_[id].patterns, k); }),
                    patterns_[k].sites.size());
                if (fit > most) most = fit, best = k;
            }
        }
        if (best == patterns_.size()) patterns_.emplace_back();
        CorrespondencePattern& pattern = patterns_[best];
        pattern.sites.emplace_back(site.set, site.column);
        for (int k = 0; const auto& reflex : pattern.reflexes) places_[reflex.language] = k++;
        for (const int id : site.reflexes) {
            Reflex& reflex = reflexes_[id];
            if (has(reflex.patterns, best)) {
                ++pattern.reflexes[places_[reflex.language]].support;
            } else {
                pattern.reflexes.push_back({reflex.language, reflex.sound, 1});
                put(reflex.patterns, best), put(with_language_[reflex.language], best);
            }
        }
    }

    const AlignedSets& sets_;
    const Corpus& corpus_;
    const NameRanks& ranks_;
    std::vector<Site> sites_;
    std::vector<Reflex> reflexes_;
    std::unordered_map<int, int> ids_; // of the reflexes, by language and sound
    std::vector<CorrespondencePattern> patterns_;
    std::vector<Bits> with_language_;
    std::vector<int> places_, tally_; // of each language in the set or pattern in hand; by sound + 1
    Bits once_, twice_, contradicted_;
};

} // namespace

std::vector<CorrespondencePattern> find_patterns(const AlignedSets& sets, const NameRanks& ranks) {
    const Corpus& corpus = sets.corpus();
    require(std::ssize(ranks.languages) == corpus.language_count() && std::ssize(ranks.sets) == corpus.set_count() &&
                std::ssize(ranks.sounds) > corpus.sound_count(),
            "each language, sound and set needs a rank, and so does the gap");
    return PatternFinder(sets, ranks).find();
}

} // namespace etymon
