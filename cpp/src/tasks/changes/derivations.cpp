// Deriving words anew from the first place at which an edit of the list touches them.
#include "etymon/tasks/changes/derivations.hpp"

#include <algorithm>

namespace etymon::changes {
namespace {

std::uint64_t places_of(std::span<const Derivations::Stage> history) {
    std::uint64_t places = 0;
    for (const Derivations::Stage& stage : history.subspan(1)) places |= std::uint64_t{1} << (stage.place & 63);
    return places;
}

} // namespace

Derivations::Derivations(const ChangeCode& code, std::vector<Etymology> words, std::span<const derive::Step> given)
    : code_(&code), deriver_(code) {
    SoundSet sounds{kEdge};
    for (const Etymology& word : words)
        for (const Word side : {Word(word.ancestor.sounds), Word(word.attested)})
            for (const Sound sound : side)
                if (!sounds.contains(sound)) sounds.insert(sound);
    for (const derive::Step& step : given) {
        triggers_.push_back(changes_.emplace_back(std::make_shared<const Change>(step))->triggers);
        for (const Rule& rule : step.rules)
            for (const Replacement& replacement : rule.replacements)
                for (const Piece& piece : replacement.result) sounds.insert(piece.sound);
    }
    inventory_ = std::make_shared<const Sounds>(Sounds{sounds, code.phonology().classes().among(sounds)});
    *this = with_words(std::move(words));
}

Derivations::Derivations(const Derivations& list, std::vector<Etymology> words)
    : code_(list.code_), inventory_(list.inventory_), words_(std::move(words)), changes_(list.changes_),
      triggers_(list.triggers_), histories_(words_.size()), fault_bits_(words_.size()), ever_(words_.size()),
      altered_(words_.size()), alignments_(words_.size()), deriver_(*code_) {
    for (int w = 0; w < word_count(); ++w) {
        histories_[w].push_back({-1, words_[w].ancestor, signature(words_[w].ancestor.sounds)});
        follow(w, 0);
    }
}

double Derivations::bits() const {
    double bits = 0;
    for (const auto& change : changes_) bits += change->bits;
    for (int w = 0; w < word_count(); ++w) bits += words_[w].weight * fault_bits_[w];
    return bits;
}

const Path& Derivations::alignment(int w) const {
    if (alignments_[w].empty())
        code_->align(histories_[w].back().form.sounds, words_[w].attested, lattice_, alignments_[w]);
    return alignments_[w];
}

bool Derivations::apply(const Change& change, const MarkedWord& form, MarkedWord& result) const {
    deriver_.start(form, signature(form.sounds));
    if (!deriver_.pass(change)) return false;
    result = deriver_.form();
    return true;
}

// The faults of the deriver's word once it has passed the edited list from `place` on. Unless `adds`, it is past the
// added change.
double Derivations::finish(int w, int place, const Edit& edit, bool adds) const {
    const auto pass_all = [&](int first, int end) {
        for (int k = first; k < end; ++k)
            if ((triggers_[k] & deriver_.sounds()) != 0 && !edit.removes(k)) deriver_.pass(*changes_[k]);
    };
    if (adds && edit.added && edit.at >= place) {
        pass_all(place, edit.at);
        deriver_.pass(*edit.added);
        place = edit.at;
    }
    // Past the edit, a word that is as it used to be ends as it did.
    const int past = std::max({place, edit.removed[0] + 1, edit.removed[1] + 1});
    pass_all(place, past);
    if (deriver_.is_like(before(w, past).form)) return fault_bits_[w];
    pass_all(past, size());
    return code_->fault_bits(deriver_.word(), words_[w].attested, lattice_);
}

double Derivations::fault_bits(int w, const MarkedWord& form, int place, const Edit& edit) const {
    deriver_.start(form, signature(form.sounds));
    return finish(w, place, edit, true);
}

double Derivations::fault_bits(int w, int start, const Mapping& mapping, const Edit& edit) const {
    const Stage& stage = before(w, edit.at);
    deriver_.start(stage.form, stage.sounds);
    deriver_.replace(start, mapping);
    return finish(w, edit.at, edit, true);
}

// The first place from which a word may go another way under an edit, or Edit::kNone. If that is the place of an added
// change, the deriver is left with the word as that change leaves it.
int Derivations::first_difference(int w, const Edit& edit) const {
    int first = Edit::kNone;
    if (may_be_altered(w, edit.removed[0]) || may_be_altered(w, edit.removed[1])) {
        const auto& history = histories_[w];
        const auto removed = std::find_if(history.begin() + 1, history.end(),
                                          [&](const Stage& stage) { return edit.removes(stage.place); });
        if (removed != history.end()) first = removed->place;
    }
    if (!edit.added || (first != Edit::kNone && first < edit.at)) return first;
    if (first != edit.at && (ever_[w] & edit.added->triggers) == 0) return first;
    const Stage& found = before(w, edit.at);
    deriver_.start(found.form, found.sounds);
    if (!deriver_.pass(*edit.added)) return first;
    // A change put in place of another does the same as that to most words.
    const bool same = first == edit.at && deriver_.is_like(before(w, first + 1).form) &&
                      !is_altered(w, edit.removed[edit.removed[0] == first ? 1 : 0]);
    return same ? Edit::kNone : edit.at;
}

double Derivations::fault_bits(int w, const Edit& edit) const {
    const int first = first_difference(w, edit);
    if (first == Edit::kNone) return fault_bits_[w];
    if (edit.added && first == edit.at) return finish(w, first, edit, false);
    const Stage& stage = before(w, first);
    deriver_.start(stage.form, stage.sounds);
    return finish(w, first, edit, true);
}

// An edit is nothing to a word that never has one of these sounds. Where a law only gains or loses mappings, they are
// the sounds of those.
Signature Derivations::triggers_of(const Edit& edit) const {
    Signature sounds = edit.added ? edit.added->triggers : 0;
    for (const int place : edit.removed) sounds |= place == Edit::kNone ? 0 : triggers_[place];
    if (!edit.added || edit.removed != std::array{edit.at, Edit::kNone}) return sounds;
    const SoundLaw &old = changes_[edit.at]->law, &law = edit.added->law;
    if (old.mappings.empty() || law.mappings.empty() || old.conditions != law.conditions) return sounds;
    sounds = 0;
    for (const auto& [own, other] : {std::pair(&old, &law), std::pair(&law, &old)})
        for (const Mapping& mapping : own->mappings)
            if (std::ranges::find(other->mappings, mapping) == other->mappings.end())
                sounds |= signature(sound_at(mapping.source, 0));
    return sounds;
}

void Derivations::for_each_saving(const Edit& edit, const auto& visit) const {
    const Signature sounds = triggers_of(edit);
    for (int w = 0; w < word_count(); ++w)
        if ((ever_[w] & sounds) != 0) visit(words_[w].weight * (fault_bits_[w] - fault_bits(w, edit)));
}

Tally Derivations::effect(const Edit& edit) const {
    Tally found;
    for_each_saving(edit, [&](double bits) {
        const auto saved = static_cast<float>(bits);
        found += {std::max(saved, 0.0F), std::max(-saved, 0.0F)};
    });
    return found;
}

double Derivations::saving(const Edit& edit) const {
    double saved = edit.added ? -edit.added->bits : 0;
    for (const int place : edit.removed) saved += place == Edit::kNone ? 0 : changes_[place]->bits;
    for_each_saving(edit, [&](double bits) { saved += bits; });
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
        altered_[w] = places_of(history);
        if (first != Edit::kNone) follow(w, edit.added && first == edit.at ? added : moved[first]);
    }
}

// Continues the history of a word from the change at `place` on.
void Derivations::follow(int w, int place) {
    auto& history = histories_[w];
    for (int k = place; k < size(); ++k) {
        deriver_.start(history.back().form, history.back().sounds);
        if ((triggers_[k] & deriver_.sounds()) != 0 && deriver_.pass(*changes_[k]))
            history.push_back({k, deriver_.form(), deriver_.sounds()});
    }
    ever_[w] = 0;
    for (const Stage& stage : history) ever_[w] |= stage.sounds;
    altered_[w] = places_of(history);
    alignments_[w].clear();
    fault_bits_[w] = code_->fault_bits(history.back().form.sounds, words_[w].attested, lattice_);
}

} // namespace etymon::changes
