// From aligned word pairs to sites, and which of them count as evidence.
#include "etymon/tasks/laws/evidence.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace etymon::laws {
namespace {

constexpr int kAffixLength = 3;    // so many sounds lost or inserted in a row are no sound change
constexpr int kMorphemeLength = 5; // sites at one place in so many equal sounds are taken for one morpheme

// A stretch of an aligned pair: its columns, and the sounds of each word in them.
struct Stretch {
    int start, stop, i, i_end, j, j_end;
    bool suspect = false; // it is part of an affix, or misaligned
};

Stretch spanning(const Stretch& first, const Stretch& last) {
    return {first.start, last.stop, first.i, last.i_end, first.j, last.j_end};
}

// Places and sounds in turn: sound i is stretch 2 i + 1.
std::vector<Stretch> stretches_of(const Path& path, Word source, Word target, const SoundSet& segments) {
    std::vector<Stretch> found{{}};
    found.reserve(2 * source.size() + 1);
    int column = 0, run = 0;
    std::size_t run_start = 0;
    walk(path, [&](Move move, int i, int j) {
        const int j_end = j + target_step(move), stop = ++column;
        if (move == Move::insertion) {
            found.back().stop = stop, found.back().j_end = j_end;
        } else {
            found.push_back({stop - 1, stop, i, i + 1, j, j_end});
            found.push_back({stop, stop, i + 1, i + 1, j_end, j_end});
        }
        if (move == Move::match) {
            run = 0, run_start = found.size() - 1;
        } else if (segments.contains(move == Move::insertion ? target[j] : source[i]) && ++run >= kAffixLength) {
            for (; run_start < found.size(); ++run_start) found[run_start].suspect = true;
            --run_start;
        }
    });
    return found;
}

// The string of `length` sounds from word[first] on, which may reach past the edges.
Context string_at(Word word, int first, int length, int place) {
    std::array<int, kMorphemeLength + 1> sounds{place - first};
    for (int k = 0; k < length; ++k) sounds[k + 1] = sound_at(word, first + k) + 1;
    return context_of(sounds);
}

// A hash of two strings.
Context hash_of(Word first, Word second) {
    return (context_of(first) * 0x9E3779B97F4A7C15ULL + context_of(second)) | 1;
}

class Reader {
public:
    explicit Reader(Evidence& evidence) : evidence_(evidence), table_(evidence.phonology.table()) {
        for (int p = 0; p < std::ssize(evidence.pairs); ++p)
            stretches_.push_back(
                stretches_of(evidence.pairs[p].path, source(p), target(p), evidence.phonology.segments()));
        choose_pairs();
        settle_substitutions();
        for (const int p : order_) add_simple_sites(p);
        evidence.simple_sites = static_cast<int>(evidence.sites.size());
        add_compound_sites();
    }

private:
    Word source(int p) const { return evidence_.corpus.word(evidence_.pairs[p].source); }
    Word target(int p) const { return evidence_.corpus.word(evidence_.pairs[p].target); }

    // A set counts by its most alike pair. Pairs are read in the order of a hash of their sounds, so that neither the
    // order of the rows nor that of the alphabet decides which word stands for a morpheme.
    void choose_pairs() {
        std::vector<std::tuple<int, double, Context, int>> ranked;
        for (int p = 0; p < std::ssize(evidence_.pairs); ++p) {
            const auto& [word, cognate, path] = evidence_.pairs[p];
            double unlike = 1;
            for_each_column(path, source(p), target(p),
                            [&](Sound a, Sound b) { unlike += (a != b) + (a == kGap || b == kGap); });
            evidence_.unlikeness.push_back(unlike / static_cast<double>(path.size() + 1));
            ranked.emplace_back(evidence_.corpus.set(word), evidence_.unlikeness[p], hash_of(source(p), target(p)), p);
        }
        std::ranges::sort(ranked);
        std::vector<std::tuple<bool, Context, int>> order;
        chosen_.resize(ranked.size());
        for (int previous = -1; const auto& [set, unlike, hash, p] : ranked) {
            chosen_[p] = std::exchange(previous, set) != set;
            order.emplace_back(!chosen_[p], hash, p);
        }
        std::ranges::sort(order);
        for (const auto& entry : order) order_.push_back(std::get<2>(entry));
    }

    // Calls visit(sound, place, x, y) for each loss of x beside an insertion of y.
    template <class Visit>
    void for_each_loss(int p, Visit visit) {
        const SoundSet& segments = evidence_.phonology.segments();
        for (std::size_t k = 1; k < stretches_[p].size(); k += 2) {
            Stretch& sound = stretches_[p][k];
            for (Stretch* place : {&sound + 1, &sound - 1}) {
                if (sound.j < sound.j_end || place->j == place->j_end) continue;
                const Sound x = source(p)[sound.i], y = target(p)[place > &sound ? place->j : place->j_end - 1];
                if (segments.contains(x) && segments.contains(y)) visit(sound, *place, x, y);
            }
        }
    }

    // Whether a consonant that is no glide stands against a vowel.
    bool is_unlike(int p, const Stretch& own) const {
        if (own.i == own.i_end || own.j == own.j_end) return false;
        const Sound x = source(p)[own.i], y = target(p)[own.j];
        const auto is_firm = [&](Sound sound) {
            return table_.is(sound, SoundType::consonant) && !evidence_.phonology.is_weak(sound);
        };
        return (is_firm(x) && table_.is(y, SoundType::vowel)) || (is_firm(y) && table_.is(x, SoundType::vowel));
    }

    // An aligner may show l > u as a loss and an insertion, and a loss of m beside an inserted o as m > o. So x is
    // taken to become such a y just if y is there in most places where x has nothing like it.
    void settle_substitutions() {
        Counts beside;
        std::vector<float> losses(table_.size());
        const auto goes_with = [&](Sound x, Sound y) {
            const float count = beside[context(0, x)].count(y);
            return count >= kFewestHits && 2 * count > losses[x];
        };
        for (const int p : order_) {
            for (const Stretch& own : stretches_[p]) {
                if (is_unlike(p, own)) beside.add(context(0, source(p)[own.i]), target(p)[own.j]);
                if (is_unlike(p, own) || (own.i < own.i_end && own.j == own.j_end)) ++losses[source(p)[own.i]];
            }
            for_each_loss(p, [&](Stretch&, Stretch&, Sound x, Sound y) { beside.add(context(0, x), y); });
        }
        for (const int p : order_) {
            for (Stretch& own : stretches_[p])
                if (is_unlike(p, own) && !goes_with(source(p)[own.i], target(p)[own.j])) own.suspect = true;
            for_each_loss(p, [&](Stretch& sound, Stretch& place, Sound x, Sound y) {
                if (!goes_with(x, y)) return;
                if (&place > &sound)
                    sound.stop = ++place.start, sound.j_end = ++place.j;
                else
                    sound.start = --place.stop, sound.j = --place.j_end;
            });
        }
    }

    // Whether no site so far lay in the same morpheme: in a string that takes in both its neighbours.
    bool is_new(Word word, const Stretch& own) {
        bool fresh = true;
        for (int first = own.i_end + 1 - kMorphemeLength; first < own.i; ++first) {
            if (first < -1 || first + kMorphemeLength > std::ssize(word) + 1) continue;
            const Context string = string_at(word, first, kMorphemeLength, own.i) + (own.i_end - own.i);
            fresh = fresh && seen_[string].total() == 0;
            seen_.add(string, 0);
        }
        return fresh;
    }

    void add_simple_sites(int p) {
        const Word word = source(p);
        for (const Stretch& own : stretches_[p]) {
            // A tone takes no room, so the places before and after it are one.
            if (own.start == own.stop && table_.is(sound_at(word, own.i - 1), SoundType::tone)) continue;
            if (own.i < own.i_end && table_.is(word[own.i], SoundType::boundary)) continue;
            const int number = static_cast<int>(evidence_.sites.size());
            simple_.push_back(&own);
            read(p, own);
            add(p, own, number, number, chosen_[p] && !own.suspect && is_new(word, own));
        }
    }

    // Calls visit(pair, stretch, first, last) for each two sounds in a row, and each sound with the places beside it.
    template <class Visit>
    void for_each_compound(Visit visit) {
        for (int k = 1; k + 1 < evidence_.simple_sites; ++k) {
            const Stretch* own = simple_[k];
            if (own->i == own->i_end) continue;
            for (const auto& [first, last] : {std::pair(k - 1, k + 1), std::pair(k, k + 2)}) {
                if (last >= evidence_.simple_sites || evidence_.sites[first].pair != evidence_.sites[last].pair)
                    continue;
                const Stretch &from = *simple_[first], &to = *simple_[last];
                if (&to - &from == 2) visit(evidence_.sites[k].pair, spanning(from, to), first, last);
            }
        }
    }

    // Only those of sounds that make one change at least twice.
    void add_compound_sites() {
        Counts changes;
        std::vector<Context> kept;
        const auto counts = [&](int first, int last) {
            bool some = false;
            for (int k = first; k <= last; ++k) {
                if (simple_[k]->suspect) return false;
                some = some || (evidence_.sites[k].counts && simple_[k]->start < simple_[k]->stop);
            }
            return some;
        };
        const auto key = [&](int p, const Stretch& own) {
            read(p, own);
            return hash_of(mapping_.source, mapping_.result);
        };
        for_each_compound([&](int p, const Stretch& own, int first, int last) {
            if (own.i_end - own.i + own.j_end - own.j != 3 || !counts(first, last)) return;
            const Context change = key(p, own);
            if (!evidence_.phonology.is_one_change(mapping_)) return;
            changes.add(change, 0);
            if (changes[change].total() == 2) kept.push_back(context_of(mapping_.source));
        });
        std::ranges::sort(kept);
        for_each_compound([&](int p, Stretch own, int first, int last) {
            if (!std::ranges::binary_search(kept, context_of(source(p).subspan(own.i, own.i_end - own.i)))) return;
            const Stretch &before = *simple_[first], &after = *simple_[last];
            if (own.i_end - own.i == 1 && before.j < before.j_end && after.j < after.j_end) {
                // One of the two insertions belongs to a neighbour.
                const Stretch left = spanning(before, *simple_[first + 1]),
                              right = spanning(*simple_[first + 1], after);
                const float lefts = changes[key(p, left)].total();
                own = lefts > changes[key(p, right)].total() ? left : right;
            }
            read(p, own);
            add(p, own, first, last, counts(first, last));
        });
    }

    void read(int p, const Stretch& own) {
        mapping_.source.assign(source(p).begin() + own.i, source(p).begin() + own.i_end);
        mapping_.result.clear();
        for (const Sound sound : target(p).subspan(own.j, own.j_end - own.j))
            if (!table_.is(sound, SoundType::boundary)) mapping_.result.push_back(sound);
    }

    // A site of the mapping that was last read.
    void add(int p, const Stretch& own, int first, int last, bool counts) {
        const Context from = context_of(mapping_.source) + (last - first);
        const auto [source_id, new_source] = source_ids_.try_emplace(from, evidence_.sources.size());
        if (new_source) evidence_.sources.push_back({first < last, {}, {}, {}});
        Source& of = evidence_.sources[source_id->second];
        const auto [id, fresh] = mapping_ids_.try_emplace(hash_of(mapping_.source, mapping_.result) + (last - first),
                                                          evidence_.mappings.size());
        if (fresh) {
            evidence_.mappings.push_back({mapping_, source_id->second, static_cast<int>(evidence_.sites.size())});
            of.mappings.push_back(id->second);
        }
        of.sites.push_back(static_cast<int>(evidence_.sites.size()));
        if (counts) {
            of.counted.push_back(of.sites.back());
            ++evidence_.mappings[id->second].count;
        }
        evidence_.sites.push_back(
            {p, own.start, own.stop, first, last, id->second, counts, {source(p), own.i, own.i_end, table_}});
    }

    Evidence& evidence_;
    const SoundTable& table_;
    std::vector<std::vector<Stretch>> stretches_; // by pair
    std::vector<const Stretch*> simple_;          // by site
    std::vector<int> order_;
    std::vector<bool> chosen_;
    Counts seen_;
    Mapping mapping_;
    std::unordered_map<Context, int> source_ids_, mapping_ids_;
};

} // namespace

Evidence::Evidence(const AlignedSets& aligned, int source, int target, const Phonology& known)
    : corpus(aligned.corpus()), phonology(known), pairs(aligned.pairs(source, target)) {
    phonology.table().check(corpus);
    const Reader reader(*this);
}

bool Evidence::is_one_morpheme(std::span<const int> some) const {
    Counts strings;
    float most = 0;
    for (const int k : some) {
        const Word word = corpus.word(pairs[sites[k].pair].source);
        const Word left = sites[k].around.side(Position::anywhere_before);
        const int place = static_cast<int>(left.data() + left.size() - word.data());
        const int length = static_cast<int>(mappings[sites[k].mapping].source.size());
        const int width = kMorphemeLength - (length > 0 ? 1 : 2); // what is inserted is one of the four
        for (int first = std::max(place + length - width, -1); first <= place && first + width <= std::ssize(word) + 1;
             ++first) {
            const Context string = string_at(word, first, width, place);
            strings.add(string, 0);
            most = std::max(most, strings[string].total());
        }
    }
    return static_cast<float>(some.size()) - most < std::max(kFewestHits - 1.0F, most / 3);
}

} // namespace etymon::laws
