// Deriving words anew from the first place at which an edit of the list touches them.
#include "etymon/tasks/changes/derivations.hpp"

#include <algorithm>

namespace etymon::changes {

// Bit 63 is in every word, for the insertions, which need no sound.
Signature signature(Word word) {
    Signature sounds = Signature{1} << 63;
    for (const Sound sound : word) sounds |= Signature{1} << sound % 63;
    return sounds;
}

Change::Change(derive::Step given) : step(std::move(given)) {
    triggers = step.stress ? ~Signature{} : 0;
    for (const Rule& rule : step.rules) {
        for (const auto& [source, result] : rule.replacements) {
            triggers |= source.empty() ? signature({}) : 0;
            for (const Element& element : source) {
                for (const Sound sound : element.sounds.members()) {
                    sources.insert(sound);
                    if (&element == source.data())
                        triggers |= sound == kEdge ? signature({}) : Signature{1} << sound % 63;
                }
            }
        }
    }
}

Change::Change(const ChangeCode& code, SoundLaw found) : Change(derive::Step{{rule_of(code.phonology(), found)}}) {
    law = std::move(found);
    bits = code.law_bits(law);
}

Derivations::Derivations(const ChangeCode& code, std::vector<Etymology> words)
    : code_(&code), words_(std::move(words)) {
    for (const Etymology& word : words_) {
        histories_.push_back({{-1, word.ancestor, signature(word.ancestor.sounds)}});
        fault_bits_.push_back(code.fault_bits(word.ancestor.sounds, word.attested, lattice_));
    }
}

Derivations Derivations::with_words(std::vector<Etymology> words) const {
    Derivations other(*code_, std::move(words));
    other.changes_ = changes_, other.triggers_ = triggers_;
    for (int w = 0; w < other.word_count(); ++w) other.follow(w, 0);
    return other;
}

const Derivations::Stage& Derivations::before(int w, int place) const {
    auto stage = histories_[w].end() - 1;
    while (stage->place >= place) --stage;
    return *stage;
}

double Derivations::bits() const {
    double bits = 0;
    for (const auto& change : changes_) bits += change->bits;
    for (int w = 0; w < word_count(); ++w) bits += words_[w].weight * fault_bits_[w];
    return bits;
}

// A quick look for a source of the law between the right neighbours, which spares most words the full rule.
bool Derivations::may_alter(const Change& change, const MarkedWord& form) const {
    const Word word = form.sounds;
    const auto fits = [&](const Condition& condition, int start, int stop) {
        if (condition.position == Position::syllable && start < stop) {
            const SyllableClass& syllable = kSyllableClasses[condition.classes[0]];
            return (form.marks[start] & (syllable.with | syllable.without)) == syllable.with;
        }
        if (condition.position > Position::after || condition.negated) return true;
        const Sound sound = sound_at(word, condition.position == Position::before ? start - 1 : stop);
        if (sound != kEdge && code_->syllabifier().slot(sound) >= Slot::tone) return true;
        return std::ranges::any_of(condition.classes,
                                   [&](int number) { return code_->phonology().classes().contains(number, sound); });
    };
    const auto is_site = [&](int start, int stop) {
        return std::ranges::all_of(change.law.conditions, [&](const Condition& one) { return fits(one, start, stop); });
    };
    const bool inserts = change.law.mappings[0].source.empty();
    for (int start = 0; start < form.size() + (inserts ? 1 : 0); ++start) {
        if (!inserts && !change.sources.contains(word[start])) continue;
        for (const auto& [source, result] : change.law.mappings) {
            if (!inserts && word[start] != source[0]) continue;
            const auto [own, theirs] = std::ranges::mismatch(source, word.subspan(start));
            if (own == source.end() ? is_site(start, start + static_cast<int>(source.size()))
                                    : theirs != word.end() && code_->syllabifier().is_transparent(*theirs))
                return true;
        }
    }
    return false;
}

bool Derivations::apply(const Change& change, const MarkedWord& form, MarkedWord& result) const {
    const auto& [rules, direction, stress] = change.step;
    if (!change.is_given() && !may_alter(change, form)) return false;
    if (!stress) return apply_rule(rules, form, code_->syllabifier(), result, direction) == Applied::yes;
    result = form;
    code_->syllabifier().stress(result, *stress);
    return true;
}

double Derivations::fault_bits(int w, const MarkedWord& form, int place, const Edit& edit) const {
    const MarkedWord* now = &form;
    Signature sounds = signature(form.sounds);
    const auto pass = [&](const Change& change) {
        MarkedWord& next = buffers_[now == buffers_.data() ? 1 : 0];
        if (!apply(change, *now, next)) return;
        now = &next;
        sounds = signature(next.sounds);
    };
    const auto pass_all = [&](int first, int end) {
        for (int k = first; k < end; ++k)
            if ((triggers_[k] & sounds) != 0 && !edit.removes(k)) pass(*changes_[k]);
    };
    if (edit.added && edit.at >= place) {
        pass_all(place, edit.at);
        if ((edit.added->triggers & sounds) != 0) pass(*edit.added);
        place = edit.at;
    }
    // Past the edit, a word that is as it used to be ends as it did.
    const int past = std::max({place, edit.removed[0] + 1, edit.removed[1] + 1});
    pass_all(place, past);
    if (const MarkedWord& old = before(w, past).form; now->sounds == old.sounds && now->marks == old.marks)
        return fault_bits_[w];
    pass_all(past, size());
    return code_->fault_bits(now->sounds, words_[w].attested, lattice_);
}

// The first place from which a word may go another way under an edit, or Edit::kNone.
int Derivations::first_difference(int w, const Edit& edit) const {
    int first = Edit::kNone;
    if (edit.removed[0] != Edit::kNone) {
        const auto& history = histories_[w];
        const auto removed = std::find_if(history.begin() + 1, history.end(),
                                          [&](const Stage& stage) { return edit.removes(stage.place); });
        if (removed != history.end()) first = removed->place;
    }
    if (!edit.added || (first != Edit::kNone && first < edit.at)) return first;
    const Stage& found = before(w, edit.at);
    const bool alters = (edit.added->triggers & found.sounds) != 0 && apply(*edit.added, found.form, buffers_[0]);
    // A change put in place of another does the same as that to most words.
    if (alters && first == edit.at) {
        const MarkedWord& old = before(w, first + 1).form;
        const bool same = old.sounds == buffers_[0].sounds && old.marks == buffers_[0].marks;
        if (same && !is_altered(w, edit.removed[edit.removed[0] == first ? 1 : 0])) return Edit::kNone;
    }
    return alters ? edit.at : first;
}

double Derivations::fault_bits(int w, const Edit& edit) const {
    const int first = first_difference(w, edit);
    return first == Edit::kNone ? fault_bits_[w] : fault_bits(w, before(w, first).form, first, edit);
}

Tally Derivations::effect(const Edit& edit) const {
    Tally found;
    for (int w = 0; w < word_count(); ++w) {
        const auto saved = static_cast<float>(words_[w].weight * (fault_bits_[w] - fault_bits(w, edit)));
        found += {std::max(saved, 0.0F), std::max(-saved, 0.0F)};
    }
    return found;
}

double Derivations::saving(const Edit& edit) const {
    double saved = edit.added ? -edit.added->bits : 0;
    for (const int place : edit.removed) saved += place == Edit::kNone ? 0 : changes_[place]->bits;
    for (int w = 0; w < word_count(); ++w) saved += words_[w].weight * (fault_bits_[w] - fault_bits(w, edit));
    return saved;
}

void Derivations::commit(const Edit& edit) {
    std::vector<int> firsts(word_count()), moved(size() + 1); // `moved` has the new place of each old one
    for (int w = 0; w < word_count(); ++w) firsts[w] = first_difference(w, edit);
    std::vector<std::shared_ptr<const Change>> edited;
    int added = Edit::kNone;
    for (int k = 0; k <= size(); ++k) {
        if (edit.added && k == edit.at) {
            added = static_cast<int>(edited.size());
            edited.push_back(edit.added);
        }
        moved[k] = edit.removes(k) && k == edit.at && edit.added ? added : static_cast<int>(edited.size());
        if (k < size() && !edit.removes(k)) edited.push_back(changes_[k]);
    }
    changes_ = std::move(edited);
    triggers_.clear();
    for (const auto& change : changes_) triggers_.push_back(change->triggers);

    for (int w = 0; w < word_count(); ++w) {
        auto& history = histories_[w];
        const int first = firsts[w];
        while (first != Edit::kNone && history.back().place >= first) history.pop_back();
        for (auto stage = history.begin() + 1; stage != history.end(); ++stage) stage->place = moved[stage->place];
        if (first != Edit::kNone) follow(w, edit.added && first == edit.at ? added : moved[first]);
    }
}

// Continues the history of a word from the change at `place` on.
void Derivations::follow(int w, int place) {
    auto& history = histories_[w];
    for (int k = place; k < size(); ++k)
        if ((triggers_[k] & history.back().sounds) != 0 && apply(*changes_[k], history.back().form, buffers_[0]))
            history.push_back({k, buffers_[0], signature(buffers_[0].sounds)});
    fault_bits_[w] = code_->fault_bits(history.back().form.sounds, words_[w].attested, lattice_);
}

} // namespace etymon::changes
