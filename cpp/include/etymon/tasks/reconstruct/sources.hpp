// Which proto-sound lies behind a language's sound in its context, learned from sets that have a proto-form.
#pragma once

#include "etymon/models/phonotactics.hpp"
#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

// A row of a lineage that testifies to its proto-form, with the contexts of each column from the widest on.
struct Testimony {
    static constexpr int kContexts = 9;
    Testimony(const Lineage& lineage, Word row, int speaker, float share, const SoundTable& table);

    std::vector<Sound> sounds;
    std::vector<std::array<Context, kContexts>> contexts;
    float weight;
};

class SourceModel {
public:
    // A probability for each letter of the proto-language.
    struct Opinion {
        std::vector<float> by_sound, in_context;
        float seen = 0, best = 0; // how often the sound was counted; the highest probability in context
    };

    // `letters` are the sounds that the proto-language may have.
    SourceModel(const ChangePrior& prior, Inventory letters);

    const Inventory& letters() const { return letters_; }
    // Adds a proto-form, aligned like the testimonies, or with a negative weight takes it out.
    void count(std::span<const Testimony> testimonies, std::span<const Sound> proto, float weight);
    // How often a proto-sound was counted.
    float frequency(Sound sound) const { return frequencies_[sound + 1]; }
    float total() const { return total_; }
    // To be called once the counts are in: the prior expects the sounds that were counted.
    void settle();

    void ask(const Testimony& testimony, int column, Opinion& opinion);

    // P(sound and the two after it | the two before), where `sound` may be the gap; and that of the first alone.
    std::pair<float, float> fit(std::span<const Sound> proto, int column, Sound sound);

private:
    const ChangePrior& prior_;
    Inventory letters_;
    Phonotactics shapes_;
    Counts counts_;
    std::vector<Sound> window_;
    std::vector<float> frequencies_, expected_, scratch_;
    std::vector<std::vector<float>> priors_; // by a language's sound + 1, made when first needed
    float total_ = 0;
};

} // namespace etymon::reconstruction
