// Applying a law in place, and leaving the rare hard cases to the general rule.
#include "etymon/tasks/changes/change.hpp"

#include <algorithm>
#include <utility>

namespace etymon::changes {

Change::Change(derive::Step given) : step(std::move(given)) {
    triggers = step.stress ? ~Signature{} : 0;
    for (const Rule& rule : step.rules) {
        for (const auto& [source, result] : rule.replacements) {
            for (const Element& element : source) sources.insert(element.sounds);
            for (const Sound sound : source.empty() ? std::vector{kEdge} : source[0].sounds.members())
                triggers |= signature(sound);
        }
    }
}

Change::Change(const ChangeCode& code, SoundLaw found) : law(std::move(found)), bits(code.law_bits(law)) {
    step.rules.push_back(rule_of(code.phonology(), law));
    for (const auto& [source, result] : law.mappings) {
        for (const Sound sound : source) sources.insert(sound);
        triggers |= signature(firsts.emplace_back(sound_at(source, 0)));
    }
    reads_syllables = !law.conditions.empty() && law.conditions.back().position >= Position::tone;
}

MarkedWord& Deriver::own() {
    if (now_ != &own_) own_ = *now_, now_ = &own_;
    return own_;
}

const MarkedWord& Deriver::form() {
    if (!std::exchange(marked_, true)) code_->syllabifier().syllabify(own_);
    return *now_;
}

bool Deriver::is_like(const MarkedWord& other) const {
    if (now_->size() != other.size()) return false;
    for (int i = 0; i < other.size(); ++i)
        if (now_->sounds[i] != other.sounds[i] || ((now_->marks[i] ^ other.marks[i]) & mark::stress) != 0) return false;
    return true;
}

void Deriver::replace(int start, const Mapping& mapping) {
    const Syllabifier& syllabifier = code_->syllabifier();
    auto& [sounds, marks, origins] = own();
    const int length = static_cast<int>(mapping.source.size()), made = static_cast<int>(mapping.result.size());
    if (length == 1 && made == 1 && syllabifier.slot(sounds[start]) == syllabifier.slot(mapping.result[0])) {
        sounds_ |= signature(sounds[start] = mapping.result[0]);
        return;
    }
    Marks stress = 0;
    for (int i = start; i < start + length; ++i) stress |= marks[i] & mark::stress;
    const int size = own_.size(), growth = made - length;
    const int origin = length == 0 ? MarkedWord::kInserted : origins[start + length - 1];
    const auto move = [&](int i) {
        sounds[i + growth] = sounds[i], marks[i + growth] = marks[i], origins[i + growth] = origins[i];
    };
    for (int k = 0; k < growth; ++k) own_.push_back(0, 0, 0);
    for (int i = size - 1; growth > 0 && i >= start + length; --i) move(i);
    for (int i = start + length; growth < 0 && i < size; ++i) move(i);
    for (int k = 0; k > growth; --k) sounds.pop_back(), marks.pop_back(), origins.pop_back();
    for (int k = 0; k < made; ++k) {
        sounds_ |= signature(sounds[start + k] = mapping.result[k]);
        marks[start + k] = syllabifier.is_nucleus(mapping.result[k]) ? std::exchange(stress, 0) : 0;
        if (k >= length) origins[start + k] = origin;
    }
    marked_ = false;
}

// Most conditions are on plain neighbours, and are settled here.
bool Deriver::is_site(const Change& change, int start, int stop) {
    const NaturalClasses& classes = code_->phonology().classes();
    bool settled = true;
    for (const auto& [position, numbers, negated] : change.law.conditions) {
        if (position == Position::syllable) {
            const SyllableClass& syllable = kSyllableClasses[numbers[0]];
            const Marks asked = syllable.with | syllable.without;
            if (start < stop && (((asked & ~mark::stress) == 0 ? *now_ : form()).marks[start] & asked) != syllable.with)
                return false;
            continue;
        }
        const Sound sound = sound_at(word(), position == Position::before ? start - 1 : stop);
        if (position > Position::after || (sound != kEdge && code_->syllabifier().slot(sound) >= Slot::tone))
            settled = false;
        else if (std::ranges::any_of(numbers, [&](int number) { return classes.contains(number, sound); }) == negated)
            return false;
    }
    return settled ||
           holds(change.step.rules[0], change.reads_syllables ? form() : *now_, start, stop, code_->syllabifier());
}

bool Deriver::apply(const Change& change) {
    if (change.is_given()) return apply_step(change.step);
    const Syllabifier& syllabifier = code_->syllabifier();
    const auto is_transparent = [&](Sound sound) { return syllabifier.is_transparent(sound); };
    const Word sounds = word();
    const int size = now_->size();
    struct Site {
        int start;
        const Mapping* mapping;
    };
    std::array<Site, kMaxWordLength + 1> sites; // NOLINT(cppcoreguidelines-pro-type-member-init): read up to `count`
    int count = 0, longest = size;
    if (change.firsts[0] == kEdge) {
        if (std::ranges::any_of(sounds, is_transparent)) return apply_step(change.step);
        for (int start = 0; start <= size; ++start)
            if (is_site(change, start, start)) sites[count++] = {start, change.law.mappings.data()};
        longest += count * static_cast<int>(change.law.mappings[0].result.size());
    }
    for (int start = 0; start < size && change.firsts[0] != kEdge; ++start) {
        if ((signature(sounds[start]) & change.triggers) == 0) continue;
        for (std::size_t m = 0; m < change.firsts.size(); ++m) {
            if (change.firsts[m] != sounds[start]) continue;
            const auto& [source, result] = change.law.mappings[m];
            const auto [ours, theirs] = std::ranges::mismatch(source, sounds.subspan(start));
            if (ours != source.end() && theirs != sounds.end() && is_transparent(*theirs))
                return apply_step(change.step);
            const int stop = start + static_cast<int>(source.size());
            if (ours != source.end() || !is_site(change, start, stop)) continue;
            // A stress that has to find another nucleus, and the break between words, are matters for the rule.
            const bool keeps_stress = source.size() == 1 && std::ranges::any_of(result, [&](Sound sound) {
                                          return syllabifier.is_nucleus(sound);
                                      });
            for (int i = start; i < stop; ++i)
                if (((now_->marks[i] & mark::stress) != 0 && !keeps_stress) ||
                    syllabifier.slot(sounds[i]) == Slot::word_break)
                    return apply_step(change.step);
            if (source != result) sites[count++] = {start, &change.law.mappings[m]};
            longest += std::max(0, static_cast<int>(result.size()) - (stop - start));
            start = stop - 1;
            break;
        }
    }
    if (count == 0) return false;
    if (longest > kMaxWordLength) return apply_step(change.step);
    while (--count >= 0) replace(sites[count].start, *sites[count].mapping);
    sounds_ = signature(word());
    return true;
}

bool Deriver::apply_step(const derive::Step& step) {
    if (step.stress) {
        form();
        code_->syllabifier().stress(own(), *step.stress);
        return true;
    }
    if (apply_rule(step.rules, form(), code_->syllabifier(), next_, step.direction) != Applied::yes) return false;
    std::swap(own_, next_);
    start(own_, signature(own_.sounds));
    return true;
}

} // namespace etymon::changes
