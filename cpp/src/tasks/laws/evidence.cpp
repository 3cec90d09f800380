#include "etymon/tasks/laws/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "etymon/core/require.hpp"

namespace etymon::laws {
namespace {

constexpr double kMostTableBits = 0x1p34; // 2 GiB

std::vector<Sound> without_gaps(Word row) {
    std::vector<Sound> word;
    std::ranges::copy_if(row, std::back_inserter(word), [](Sound sound) { return sound != kGap; });
    return word;
}

bool is_break(Role role) { return role == Role::word_break || role == Role::morpheme_break; }

// The positions on one side of a site.
struct Side {
    int step;
    Position first, second, vowel, second_vowel, consonant, anywhere;
};
constexpr Side kLeft{-1,
                     Position::before,
                     Position::second_before,
                     Position::vowel_before,
                     Position::second_vowel_before,
                     Position::consonant_before,
                     Position::anywhere_before};
constexpr Side kRight{1,
                      Position::after,
                      Position::second_after,
                      Position::vowel_after,
                      Position::second_vowel_after,
                      Position::consonant_after,
                      Position::anywhere_after};

template <class See>
void look_along(Word row, int from, const Side& side, std::span<const Phone> phones, See see) {
    int passed = 0, vowels = 0;
    bool consonant = false;
    const auto neighbour = [&](Sound sound) {
        if (passed < 2) see(passed == 0 ? side.first : side.second, sound);
        ++passed;
    };
    const auto vowel = [&](Sound sound) {
        if (vowels < 2) see(vowels == 0 ? side.vowel : side.second_vowel, sound);
        ++vowels;
    };
    for (int k = from; k >= 0 && k < std::ssize(row); k += side.step) {
        if (row[k] == kGap) continue;
        const Role role = phones[row[k]].role;
        if (role == Role::word_break) break;
        if (role == Role::tone) continue;
        neighbour(row[k]);
        see(side.anywhere, row[k]);
        if (role == Role::vowel) vowel(row[k]);
        if (role == Role::consonant && !std::exchange(consonant, true)) see(side.consonant, row[k]);
    }
    neighbour(kGap);
    vowel(kGap);
}

// The last sound from `from` on before a break or a tone; or, with `tone`, the tone that ends that stretch.
Sound syllable_end(Word row, int from, int step, std::span<const Phone> phones, bool tone) {
    Sound last = kGap;
    for (int k = from; k >= 0 && k < std::ssize(row); k += step) {
        if (row[k] == kGap) continue;
        const Role role = phones[row[k]].role;
        if (role == Role::tone && tone) return row[k];
        if (role == Role::tone || is_break(role)) break;
        last = row[k];
    }
    return tone ? kGap : last;
}

// Calls see(position, sound) for all that surrounds a site in the source word.
template <class See>
void look_around(Word row, const Site& site, Word subject, std::span<const Phone> phones, See see) {
    look_along(row, site.start - 1, kLeft, phones, see);
    look_along(row, site.stop, kRight, phones, see);
    const bool is_tone = !subject.empty() && phones[subject[0]].role == Role::tone;
    const Sound far =
        is_tone ? syllable_end(row, site.start - 1, -1, phones, false) : syllable_end(row, site.stop, 1, phones, true);
    if (far != kGap) see(is_tone ? Position::onset : Position::tone, far);
}

// The sites of a subject, as they are found.
class Gathering {
public:
    explicit Gathering(std::vector<Sound> sounds) : reflexes_{{sounds, 0}} { subject_.sounds = std::move(sounds); }

    void add(Site site, const std::vector<Sound>& reflex) {
        site.reflex = reflexes_.try_emplace(reflex, reflexes_.size()).first->second;
        subject_.sites.push_back(site);
    }

    Subject finish(const Alignments& alignments) {
        subject_.reflexes.resize(reflexes_.size());
        for (const auto& [sounds, id] : reflexes_) subject_.reflexes[id] = sounds;
        std::ranges::stable_sort(subject_.sites, {}, &Site::reflex); // a reflex then fills few machine words
        subject_.counted.resize((subject_.sites.size() + 63) / 64);
        subject_.totals.resize(reflexes_.size());
        for (int k = 0; k < std::ssize(subject_.sites); ++k) {
            if (!alignments.counts(subject_.sites[k].pair)) continue;
            include(subject_.counted, k);
            ++subject_.totals[subject_.sites[k].reflex];
        }
        return std::move(subject_);
    }

private:
    Subject subject_;
    std::map<std::vector<Sound>, int> reflexes_;
};

// The sounds in the target's columns of a site.
void read_reflex(const Alignments& alignments, const Site& site, std::span<const Phone> phones,
                 std::vector<Sound>& reflex) {
    reflex.clear();
    for (const Sound sound : alignments.target(site.pair).subspan(site.start, site.stop - site.start))
        if (sound != kGap && !is_break(phones[sound].role)) reflex.push_back(sound);
}

std::vector<Subject> gather_sounds(const Alignments& alignments, std::span<const Phone> phones) {
    std::vector<std::optional<Gathering>> gathered(phones.size() + 1);
    std::vector<Sound> reflex;
    const auto add = [&](Sound sound, int pair, int start, int stop) {
        auto& gathering = gathered[sound + 1];
        if (!gathering) gathering.emplace(without_gaps({&sound, 1}));
        const Site site{pair, start, stop, 0};
        read_reflex(alignments, site, phones, reflex);
        gathering->add(site, reflex);
    };
    for (int pair = 0; pair < alignments.size(); ++pair) {
        const Word row = alignments.source(pair);
        int start = 0;
        for (int k = 0; k <= std::ssize(row); ++k) {
            if (k < std::ssize(row) && row[k] == kGap) continue;
            // A tone takes no room, so the places before and after it are one: the first stands for both.
            if (start == 0 || start < k || phones[row[start - 1]].role != Role::tone) add(kGap, pair, start, k);
            if (k < std::ssize(row) && !is_break(phones[row[k]].role)) add(row[k], pair, k, k + 1);
            start = k + 1;
        }
    }
    std::vector<Subject> subjects;
    for (auto& gathering : gathered)
        if (gathering) subjects.push_back(gathering->finish(alignments));
    return subjects;
}

// Adds the compounds that undergo one change at least twice.
void gather_compounds(const Alignments& alignments, std::span<const Phone> phones, std::vector<Subject>& subjects) {
    struct Placed {
        int pair, start, stop, subject, site;
        auto operator<=>(const Placed&) const = default;
    };
    std::vector<Placed> placed;
    for (int s = 0; s < std::ssize(subjects); ++s)
        for (int k = 0; const Site& site : subjects[s].sites)
            placed.push_back({site.pair, site.start, site.stop, s, k++});
    std::ranges::sort(placed);

    using Parts = std::array<int, 2>;
    std::vector<Sound> sounds, reflex;
    const auto for_each_compound = [&](auto visit) {
        for (std::size_t a = 0; a < placed.size(); ++a) {
            const Placed& first = placed[a];
            for (std::size_t b = a + 1; b < std::min(a + 3, placed.size()); ++b) {
                const Placed& second = placed[b];
                if (second.pair != first.pair || placed[b - 1].stop != second.start) break;
                sounds = subjects[first.subject].sounds;
                sounds.insert(sounds.end(), subjects[second.subject].sounds.begin(),
                              subjects[second.subject].sounds.end());
                if (sounds.size() != b - a) break;
                const Site site{first.pair, first.start, second.stop, 0, {first.site, second.site}};
                read_reflex(alignments, site, phones, reflex);
                visit(Parts{first.subject, second.subject}, site);
            }
        }
    };
    std::set<std::pair<Parts, std::vector<Sound>>> seen;
    std::map<Parts, Gathering> gathered;
    for_each_compound([&](const Parts& parts, const Site& site) {
        if (alignments.counts(site.pair) && is_one_change(sounds, reflex, phones) &&
            !seen.emplace(parts, reflex).second)
            gathered.try_emplace(parts, sounds);
    });
    for_each_compound([&](const Parts& parts, const Site& site) {
        if (const auto found = gathered.find(parts); found != gathered.end()) found->second.add(site, reflex);
    });
    for (auto& [parts, gathering] : gathered) subjects.emplace_back(gathering.finish(alignments)).parts = parts;
}

} // namespace

Alignments::Alignments(std::span<const Sound> source, std::span<const Sound> target, std::span<const int> lengths,
                       std::span<const int> sets, int sound_count)
    : sets_(sets.begin(), sets.end()), counts_(sets.size()) {
    require(source.size() == target.size(), "the two rows must have one length");
    require(lengths.size() == sets.size(), "each word pair needs a length and a set");
    require_range(std::ssize(lengths), 0, kMaxWords, "the number of word pairs");
    std::map<int, std::pair<double, int>> nearest; // of each set: the share of unlike columns, and the pair
    for (int pair = 0; pair < std::ssize(lengths); ++pair) {
        const int length =
            require_range(lengths[pair], 1, std::min<long long>(std::ssize(source), 2LL * kMaxWordLength), "a length");
        const Word upper = source.first(length), lower = target.first(length);
        check_word(without_gaps(upper), sound_count);
        check_word(without_gaps(lower), sound_count);
        source_.push_back(upper);
        target_.push_back(lower);
        source = source.subspan(length);
        target = target.subspan(length);
        double unlike = 0;
        for (int k = 0; k < length; ++k) unlike += upper[k] == lower[k] ? 0 : 1;
        const std::pair candidate(unlike / length, pair);
        auto& best = nearest.try_emplace(sets[pair], candidate).first->second;
        best = std::min(best, candidate);
    }
    require(source.empty(), "the lengths must add up to the rows");
    std::set<std::pair<std::vector<Sound>, std::vector<Sound>>> seen;
    for (const auto& [set, best] : nearest)
        counts_[best.second] =
            seen.emplace(without_gaps(source_[best.second]), without_gaps(target_[best.second])).second;
}

Sites Subject::with_reflex(int reflex) const {
    Sites found(width());
    const auto range = std::ranges::equal_range(sites, reflex, {}, &Site::reflex);
    for (auto site = range.begin(); site != range.end(); ++site) include(found, static_cast<int>(site - sites.begin()));
    return found;
}

bool is_one_change(Word sounds, Word reflex, std::span<const Phone> phones) {
    if (sounds.size() + reflex.size() != 3 || sounds.empty() || reflex.empty()) return false;
    const Role role = phones[sounds[0]].role;
    if ((role != Role::consonant && role != Role::vowel) || phones[reflex[0]].role != role) return false;
    if (sounds.size() == 1) return phones[reflex[1]].role == role;
    if (phones[sounds[1]].role != role && phones[sounds[1]].role != Role::consonant) return false;
    return sounds[0] == sounds[1] || (reflex[0] != sounds[0] && reflex[0] != sounds[1]);
}

Evidence::Evidence(const Alignments& alignments, std::span<const Phone> phones, std::span<const NaturalClass> classes)
    : subjects(gather_sounds(alignments, phones)) {
    gather_compounds(alignments, phones, subjects);
    for (const auto& [sounds, bits] : classes) {
        require(std::isfinite(bits) && bits >= 0, "the cost of a class must be finite and not negative");
        for (const Sound sound : sounds) require_range(sound, kGap, std::ssize(phones) - 1, "a sound of a class");
    }
    const auto cell = [&](Position position, Sound sound) {
        return static_cast<std::size_t>(position) * (phones.size() + 1) + (sound + 1);
    };
    const auto survey = [&](const Subject& subject, std::size_t site, auto see) {
        look_around(alignments.source(subject.sites[site].pair), subject.sites[site], subject.sounds, phones, see);
    };

    std::vector<bool> occurs(kPositions * (phones.size() + 1));
    double site_count = 0;
    for (const Subject& subject : subjects) {
        site_count += 64.0 * subject.width();
        for (std::size_t site = 0; site < subject.sites.size(); ++site)
            survey(subject, site, [&](Position position, Sound sound) { occurs[cell(position, sound)] = true; });
    }

    // Of the classes that hold the same sounds at a position, only the first is asked about.
    std::vector<std::vector<int>> met_by(occurs.size());
    for (int p = 0; p < kPositions; ++p) {
        const auto position = static_cast<Position>(p);
        std::set<std::vector<Sound>> asked{{}};
        for (int c = 0; c < std::ssize(classes); ++c) {
            std::vector<Sound> present = classes[c].sounds;
            std::erase_if(present, [&](Sound sound) { return !occurs[cell(position, sound)]; });
            if (!asked.insert(present).second) continue;
            for (const Sound sound : present)
                met_by[cell(position, sound)].push_back(static_cast<int>(questions.size()));
            questions.push_back({position, c, classes[c].bits});
        }
        first_question[p + 1] = static_cast<int>(questions.size());
    }
    require(site_count * static_cast<double>(questions.size()) <= kMostTableBits,
            "the conditions on so many words and sounds would take over 2 GiB");

    // The sites are taken 64 at a time: first by the sound at each position, and only then by class.
    std::vector<std::uint64_t> block(occurs.size());
    for (Subject& subject : subjects) {
        const std::size_t width = subject.width();
        subject.meeting.assign(width, std::vector<std::uint64_t>(questions.size()));
        for (std::size_t word = 0; word < width; ++word) {
            for (std::size_t site = 64 * word; site < std::min(64 * (word + 1), subject.sites.size()); ++site)
                survey(subject, site, [&](Position p, Sound sound) { block[cell(p, sound)] |= 1ULL << (site % 64); });
            for (std::size_t k = 0; k < block.size(); ++k)
                if (const std::uint64_t sites = std::exchange(block[k], 0))
                    for (const int question : met_by[k]) subject.meeting[word][question] |= sites;
        }
    }
}

Sites claimed(const Evidence& evidence, const Subject& compound, const Sites& sites, int part) {
    Sites found(evidence.subjects[part].width());
    for (int half = 0; compound.parts && half < 2; ++half)
        for (int k = 0; (*compound.parts)[half] == part && k < std::ssize(compound.sites); ++k)
            if (has(sites, k)) include(found, compound.sites[k].halves[half]);
    return found;
}

} // namespace etymon::laws
