// Words on their way through an ordered list of changes, and what an edit of the list would save.
#pragma once

#include <memory>

#include "etymon/tasks/changes/change.hpp"

namespace etymon::changes {

// An ancestor's word and its descendant. A word with several descendants shares a weight of 1 among them.
struct Etymology {
    MarkedWord ancestor;
    std::vector<Sound> attested;
    double weight = 1;
    // For each sound of the ancestor, how much it counts as evidence: less than 1 in a morpheme that recurs.
    std::vector<float> shares{};
};

// Takes out the changes at up to two places, and puts `added` before the one at `at`. Places are those before the edit.
struct Edit {
    static constexpr int kNone = -1;

    std::array<int, 2> removed{kNone, kNone};
    std::shared_ptr<const Change> added{};
    int at = 0;

    bool removes(int place) const { return place == removed[0] || place == removed[1]; }
};

// Not for threads to share: even its const methods use its buffers.
class Derivations {
public:
    // A word as a change left it.
    struct Stage {
        int place;
        MarkedWord form;
        Signature sounds;
    };

    // The list starts with the user's own changes.
    Derivations(const ChangeCode& code, std::vector<Etymology> words, std::span<const derive::Step> given);

    // The same changes, for other words.
    Derivations with_words(std::vector<Etymology> words) const { return {*this, std::move(words)}; }

    const ChangeCode& code() const { return *code_; }
    // All that a word may have at any stage, with the edge; and the classes that differ among them.
    const SoundSet& sounds() const { return inventory_->sounds; }
    const ClassIndex& classes() const { return inventory_->classes; }
    int size() const { return static_cast<int>(changes_.size()); }
    const Change& operator[](int place) const { return *changes_[place]; }
    const std::shared_ptr<const Change>& shared(int place) const { return changes_[place]; }

    int word_count() const { return static_cast<int>(words_.size()); }
    const Etymology& word(int w) const { return words_[w]; }
    // The ancestor, at place -1, and the word after each change that alters it.
    const std::vector<Stage>& history(int w) const { return histories_[w]; }
    // The word as the change at `place` finds it; at `size()`, the derived word.
    const Stage& before(int w, int place) const {
        const Stage* stage = &histories_[w].back();
        while (stage->place >= place) --stage;
        return *stage;
    }
    bool is_altered(int w, int place) const { return may_be_altered(w, place) && before(w, place + 1).place == place; }
    double fault_bits(int w) const { return fault_bits_[w]; }
    // Of the derived word with the attested one.
    const Path& alignment(int w) const;
    // Of the list and of all faults.
    double bits() const;

    // Whether a change alters a form; if so, `result` has the new one.
    bool apply(const Change& change, const MarkedWord& form, MarkedWord& result) const;
    // The faults of word w if it has `form` at `place` and passes the rest of the edited list.
    double fault_bits(int w, const MarkedWord& form, int place, const Edit& edit) const;
    // The same if it has its own form at `edit.at`, with a mapping made at the sound `start`.
    double fault_bits(int w, int start, const Mapping& mapping, const Edit& edit) const;
    // The same from the word's own form.
    double fault_bits(int w, const Edit& edit) const;
    // How much worse a word would be without the change at `place`.
    double help(int w, int place) const { return fault_bits(w, {.removed = {place, Edit::kNone}}) - fault_bits(w); }
    // What an edit saves in the words that it mends, and loses in those that it spoils.
    Tally effect(const Edit& edit) const;
    double saving(const Edit& edit) const;
    void commit(const Edit& edit);
    void append(std::shared_ptr<const Change> change) { commit({.added = std::move(change), .at = size()}); }

private:
    struct Sounds {
        SoundSet sounds;
        ClassIndex classes;
    };

    Derivations(const Derivations& list, std::vector<Etymology> words);
    bool may_be_altered(int w, int place) const { return place >= 0 && (altered_[w] >> (place & 63) & 1) != 0; }
    void follow(int w, int place);
    Signature triggers_of(const Edit& edit) const;
    int first_difference(int w, const Edit& edit) const;
    double finish(int w, int place, const Edit& edit, bool adds) const;
    void for_each_saving(const Edit& edit, const auto& visit) const;

    const ChangeCode* code_;
    std::shared_ptr<const Sounds> inventory_;
    std::vector<Etymology> words_;
    std::vector<std::shared_ptr<const Change>> changes_;
    std::vector<Signature> triggers_; // of each change, side by side for speed
    std::vector<std::vector<Stage>> histories_;
    std::vector<double> fault_bits_;
    std::vector<Signature> ever_;          // the sounds that each word has at any stage
    std::vector<std::uint64_t> altered_;   // for each word, the places in its history, mod 64
    mutable std::vector<Path> alignments_; // each empty until it is asked for
    mutable Deriver deriver_;
    mutable Lattice lattice_;
};

} // namespace etymon::changes
