// Reading mappings off alignments.
#include "etymon/tasks/changes/candidates.hpp"

#include <algorithm>
#include <bitset>

namespace etymon::changes {
namespace {

constexpr int kLongestAffix = 5; // columns

struct Column {
    Sound source, result;
    bool faulty; // the derived word has a fault at this place of the attested one
};

// Place 2 j + 1 of the attested word is its sound j, and place 2 j what comes before that.
using Places = std::bitset<2 * kMaxWordLength + 2>;

Places faults(const Path& path, Word derived, Word attested) {
    Places places;
    walk(path, [&](Move move, std::size_t i, std::size_t j) {
        if (move == Move::deletion)
            places.set(2 * j);
        else if (move == Move::insertion || derived[i] != attested[j])
            places.set(2 * j + 1);
    });
    return places;
}

void read_columns(const Path& path, Word form, Word attested, const Places& faulty, std::vector<Column>& columns) {
    columns.clear();
    walk(path, [&](Move move, std::size_t i, std::size_t j) {
        const Sound source = move == Move::insertion ? kGap : form[i],
                    result = move == Move::deletion ? kGap : attested[j];
        columns.push_back({source, result, faulty[2 * j + (result == kGap ? 0 : 1)]});
    });
}

void read_mapping(std::span<const Column> columns, Mapping& mapping) {
    mapping.source.clear();
    mapping.result.clear();
    for (const auto& [source, result, faulty] : columns) {
        if (source != kGap) mapping.source.push_back(source);
        if (result != kGap) mapping.result.push_back(result);
    }
}

// Two columns are one change if they fuse, split or swap sounds, or if a vowel takes the place of a consonant.
bool is_one_change(const Phonology& phonology, const Mapping& mapping) {
    const auto& [source, result] = mapping;
    if (source.size() == 2 && result.size() == 2) return source[0] == result[1] && source[1] == result[0];
    if (source.size() == 1 && result.size() == 1)
        return phonology.segments().contains(source[0]) && phonology.segments().contains(result[0]);
    if (source.size() == 1 && phonology.table().is(source[0], SoundType::consonant) &&
        std::ranges::count(result, source[0]) == 1)
        return false; // an insertion
    return phonology.is_one_change(mapping);
}

std::map<Candidate, double> candidates(const Derivations& derivations, int place, bool affixes, bool only_altered) {
    const ChangeCode& code = derivations.code();
    std::map<Candidate, double> found;
    Lattice lattice;
    Path path;
    std::vector<Column> columns;
    Candidate seen;
    for (int w = 0; w < derivations.word_count(); ++w) {
        if (derivations.fault_bits(w) == 0 || (only_altered && !derivations.is_altered(w, place))) continue;
        const Word attested = derivations.word(w).attested, derived = derivations.history(w).back().form.sounds;
        const Word form = derivations.before(w, place).form.sounds;
        const Path& last = derivations.alignment(w);
        const Places faulty = faults(last, derived, attested);
        if (form.data() != derived.data()) code.align(form, attested, lattice, path);
        read_columns(form.data() == derived.data() ? last : path, form, attested, faulty, columns);

        const int size = static_cast<int>(columns.size());
        const auto count = [&](Reach reach) {
            seen.reach = reach;
            if (seen.mapping.source != seen.mapping.result) found[seen] += derivations.word(w).weight;
        };
        for (int k = 0; k < size; ++k) {
            const auto rest = std::span(columns).subspan(k);
            if (rest[0].faulty && rest[0].source != rest[0].result) {
                read_mapping(rest.first(1), seen.mapping);
                const bool inserted = rest[0].source == kGap;
                count(inserted && k == 0 ? Reach::start : inserted && k + 1 == size ? Reach::end : Reach::anywhere);
            }
            if (k + 1 < size && (rest[0].faulty || rest[1].faulty)) {
                read_mapping(rest.first(2), seen.mapping);
                if (is_one_change(code.phonology(), seen.mapping)) count(Reach::anywhere);
            }
            // Sounds that swap are mostly aligned as a loss and an insertion around a match. At the end of a word
            // that is rather one vowel lost and another kept.
            if (k + 3 < size && rest[0].faulty && rest[1].source == rest[1].result &&
                rest[0].source == rest[2].result && rest[0].result == rest[2].source &&
                (rest[0].source == kGap || rest[0].result == kGap)) {
                read_mapping(rest.first(3), seen.mapping);
                count(Reach::anywhere);
            }
        }
        for (int length = 2; affixes && length <= std::min(kLongestAffix, size - 1); ++length) {
            for (const Reach reach : {Reach::start, Reach::end}) {
                const auto affix =
                    reach == Reach::start ? std::span(columns).first(length) : std::span(columns).last(length);
                const Column& inner = reach == Reach::start ? affix.back() : affix.front();
                if (!inner.faulty || inner.source == inner.result) continue;
                read_mapping(affix, seen.mapping);
                if (!code.phonology().is_one_change(seen.mapping)) count(reach);
            }
        }
    }
    return found;
}

} // namespace

std::map<Candidate, double> candidates(const Derivations& derivations, int place, bool affixes) {
    return candidates(derivations, place, affixes, false);
}

std::map<Candidate, double> rivals(const Derivations& derivations, int place) {
    return candidates(derivations, place, false, true);
}

} // namespace etymon::changes
