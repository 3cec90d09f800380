// An ordered list of sound laws, and the search for the one that describes the reflexes in the fewest bits.
#pragma once

#include <deque>
#include <functional>

#include "etymon/tasks/laws/environment.hpp"

namespace etymon::laws {

using Series = std::vector<Change>; // parallel changes

// Each law in turn gives a verdict on the unexplained sites in its environment, the laws of compounds first. What none
// explains is the residue.
class Grammar {
public:
    explicit Grammar(const Evidence& evidence);

    const std::vector<Law>& laws() const { return laws_; }
    const std::vector<Residue>& residues() const { return residues_; }
    // The cost of saying which change a law makes.
    double naming_bits() const { return naming_bits_; }
    // The cost of the laws and of all reflexes.
    double bits() const;
    // How many more bits it would take without a law.
    double saving(int law) const;
    // Of a change of a law: the sites in the environment that are unexplained when its turn comes, and the hits.
    std::pair<Sites, Sites> verdicts(int law, const Change& change) const;

    void append(Law law);
    Law remove(int law);
    // A law left without changes is removed.
    void withdraw(int law, Change change);
    void restrict(int law, Condition condition);

private:
    void recount(int subject);
    void recount(const Law& law);

    const Evidence* evidence_;
    std::vector<Law> laws_;
    std::vector<Residue> residues_;
    double naming_bits_;
};

// Greedy growth and local repair, one small task at a time. It points into itself, so it stays where it was made.
class GrammarSearch {
public:
    GrammarSearch(const Alignments& alignments, std::span<const Phone> phones, std::span<const NaturalClass> classes);
    GrammarSearch(const GrammarSearch&) = delete;
    GrammarSearch& operator=(const GrammarSearch&) = delete;

    // Does one task; true once none is left.
    bool advance();
    const Evidence& evidence() const { return evidence_; }
    const Grammar& grammar() const { return grammar_; }
    // Those of single sounds.
    const std::vector<Series>& series() const { return series_; }

private:
    std::optional<Law> propose(const Grammar& grammar, const Series& series, const Environment& start = {},
                               double share = kMost) const;
    bool accept(Grammar& trial);
    void grow(int subject, bool retentions);
    void regrow(const Series& series);
    void unite(const Series& series);
    void fuse(const Series& series);
    void revise(const Change& change);
    void prune();
    void spell_out();

    Evidence evidence_;
    Grammar grammar_;
    std::vector<Series> series_, compound_series_;
    std::deque<std::function<void()>> agenda_;
};

} // namespace etymon::laws
