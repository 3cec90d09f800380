// What the known proto-forms lead one to expect in a column, and the options that follow from it.
#pragma once

#include "etymon/models/network.hpp"
#include "etymon/tasks/reconstruct/sources.hpp"

namespace etymon::reconstruction {

// What a model of sources says of one column: the opinion of each testimony, the last being the first proto-form's.
class Opinions {
public:
    static constexpr auto kNames = std::to_array<const char*>(
        {"by sound", "log by sound", "in context", "mean log", "log mean", "most", "by the sure", "product",
         "first by sound", "first in context", "log first in context", "seen", "size"});

    Opinions(SourceModel& model, std::span<const Testimony> testimonies, int column);

    // How well a sound would suit the column, in nats.
    float suits(const Column& column, Sound sound, const ChangePrior& prior) const;
    // Adds the likeliest sounds to the column's options.
    void propose(Column& column) const;
    // For one of the options, or without one for all other sounds together.
    void describe(const Column& column, const Option* option, std::vector<float>& features) const;

private:
    const SourceModel* model_;
    std::span<const Testimony> testimonies_;
    std::vector<SourceModel::Opinion> opinions_;
    std::vector<float> mean_;
};

// The sum of the probabilities of the words that were predicted for the root.
float predicted_mass(const Lineage& lineage);

// Drops the options that are ruled out, and adds those that the opinions and the predictions propose. Returns the row
// of the first prediction, or else the root's.
std::vector<Sound> renew_options(Lineage& lineage, std::span<const Opinions> opinions, const ChangePrior& prior);

} // namespace etymon::reconstruction
