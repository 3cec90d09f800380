// What the witnesses of one lineage show, column by column, as features for a network.
#pragma once

#include "etymon/models/network.hpp"
#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

// Where a column lies, and what is in it.
struct ColumnKind {
    static constexpr int kZones = 9;
    int type, sound_class; // of its commonest sound
    int zone = 0;          // 3 × the last full column before it + the first after it: 0 none, 1 a consonant, 2 a vowel
};

// The witnesses' sounds as a table. It holds for as long as the lineage does.
class Attestation {
public:
    Attestation(const Lineage& own, const SoundTable& table);

    // One for each witness.
    std::span<const Sound> sounds(int column) const {
        return std::span(sounds_).subspan(column * nodes.size(), nodes.size());
    }

    const Lineage& lineage;
    std::vector<int> nodes;     // of the witnesses, in the tree
    std::vector<float> weights; // flatter than the lineage's, by which one outlier counts as much as all the rest
    std::vector<float> present; // by column: the weight of the witnesses that have a sound
    std::vector<int> gaps;      // and the number of those that have none
    std::vector<ColumnKind> kinds;

private:
    std::vector<Sound> sounds_;
};

// How the languages use their sounds. Immutable.
struct Usage {
    Usage(std::span<const Attestation> lineages, const Tree& tree, int sounds);

    std::vector<float> fidelity;      // by node: how often it has the root's sound
    std::vector<float> share, spread; // by sound: of all sounds, and of the languages
};

// The features of one lineage that need no other.
class WitnessFeatures {
public:
    static constexpr auto kColumnNames = std::to_array<const char*>(
        {"witnesses", "reaches the root", "gaps", "weighted gaps", "different sounds", "vowel column", "tone column",
         "empty column", "last empty column", "before the stem", "after the stem", "run of like gaps",
         "sounds in the run", "full columns", "irregularity", "repeated"});
    static constexpr auto kOptionNames =
        std::to_array<const char*>({"by prior", "log by prior", "by counts", "log by counts", "on tree", "log on tree",
                                    "attested", "share", "weighted share", "faithful share", "share of letter",
                                    "share of class", "on both sides", "most faithful witness", "usage", "spread"});

    WitnessFeatures(const Attestation& attested, const Usage& usage, const SoundTable& table);

    void describe_column(int column, std::vector<float>& features);
    // For an option of the column that was last described.
    void describe_option(const Option& option, std::vector<float>& features) const;

private:
    static constexpr int kBothSides = -1;
    // The witnesses that have one sound.
    struct Party {
        Sound sound;
        int side; // the child of the lineage's top that they all stand under
        float count = 0, weight = 0, weight_on_tree = 0, trust = 0, best_fidelity = 0;
    };

    void count_repetitions(int witness);
    void form_parties(int column);

    const Attestation& attested_;
    const Usage& usage_;
    const SoundTable& table_;
    std::vector<int> sides_;    // by node of the lineage
    std::vector<int> repeated_; // by column: the witnesses whose sounds around it stand twice in their word
    std::vector<int> full_;     // by column: how many before it are part of the stem
    float mean_fidelity_ = 0, best_fidelity_ = 1e-9F, trust_ = 1e-9F;
    std::vector<Party> parties_;
    std::vector<int> classes_, columns_; // of the witness in hand
};

} // namespace etymon::reconstruction
