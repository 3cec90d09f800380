#include "etymon/tasks/reconstruct/attestation.hpp"

#include <numeric>

namespace etymon::reconstruction {
namespace {

float trust_of(float weight, float fidelity) { return weight * fidelity * fidelity * fidelity * fidelity; }

} // namespace

Attestation::Attestation(const Lineage& own, const SoundTable& table)
    : lineage(own), nodes(own.witnesses.size()), weights(own.weights), present(own.width()), gaps(own.width()),
      kinds(own.width()), sounds_(own.width() * own.witnesses.size()) {
    float total = 0;
    for (float& weight : weights) total += weight = std::sqrt(weight);
    for (std::size_t w = 0; w < nodes.size(); ++w) {
        nodes[w] = own.nodes[own.witnesses[w]];
        weights[w] /= total;
        for (std::size_t k = 0; const Sound sound : own.row(own.witnesses[w])) {
            sounds_[k * nodes.size() + w] = sound;
            present[k] += weights[w] * flag(sound != kGap);
            gaps[k++] += sound == kGap;
        }
    }
    for (const int step : {1, -1}) {
        int last = 0;
        for (int k = step > 0 ? 0 : own.width() - 1; k >= 0 && k < own.width(); k += step) {
            const Sound sound = own.columns[k].commonest;
            kinds[k] = {table.type_id(sound), table.sound_class(sound), 3 * kinds[k].zone + last};
            if (5 * gaps[k] < 2 * static_cast<int>(nodes.size()) && !table.is(sound, SoundType::tone))
                last = 1 + table.is(sound, SoundType::vowel);
        }
    }
}

Usage::Usage(std::span<const Attestation> lineages, const Tree& tree, int sounds)
    : fidelity(tree.size(), 1), share(sounds), spread(sounds) {
    std::vector<float> compared(tree.size(), 2);
    std::vector<std::vector<bool>> has(tree.size());
    for (const Attestation& attested : lineages) {
        for (int k = 0; k < attested.lineage.width(); ++k) {
            const Sound root = attested.lineage.at(attested.lineage.root(), k);
            for (std::size_t w = 0; const Sound sound : attested.sounds(k)) {
                const int node = attested.nodes[w++];
                if (root != kGap && attested.nodes.size() > 1)
                    compared[node] += 1, fidelity[node] += flag(sound == root);
                if (sound == kGap) continue;
                share[sound] += 1;
                if (has[node].empty()) has[node].resize(sounds);
                if (!has[node][sound]) has[node][sound] = true, spread[sound] += 1;
            }
        }
    }
    const auto languages = static_cast<float>(std::ranges::count_if(has, [](auto& own) { return !own.empty(); }));
    const float tokens = std::accumulate(share.begin(), share.end(), 1.0F);
    for (Sound sound = 0; sound < sounds; ++sound) share[sound] /= tokens, spread[sound] /= std::max(languages, 1.0F);
    for (int node = 0; node < tree.size(); ++node) fidelity[node] /= compared[node];
}

WitnessFeatures::WitnessFeatures(const Attestation& attested, const Usage& usage, const SoundTable& table)
    : attested_(attested), usage_(usage), table_(table), sides_(attested.lineage.size(), kBothSides),
      repeated_(attested.lineage.width()), full_(attested.lineage.width() + 1) {
    const Lineage& lineage = attested.lineage;
    for (int node = lineage.top - 1; node >= 0; --node)
        sides_[node] = lineage.above[node] == lineage.top ? node : sides_[lineage.above[node]];
    for (std::size_t w = 0; w < attested.nodes.size(); ++w) {
        const float fidelity = usage.fidelity[attested.nodes[w]];
        mean_fidelity_ += fidelity / static_cast<float>(attested.nodes.size());
        best_fidelity_ = std::max(best_fidelity_, fidelity);
        trust_ += trust_of(attested.weights[w], fidelity);
        if (attested.nodes.size() > 1) count_repetitions(lineage.witnesses[w]);
    }
    // The stem is what most witnesses have, tones aside.
    for (int k = 0; k < lineage.width(); ++k)
        full_[k + 1] =
            full_[k] + (attested.present[k] > 0.6F && !table.is(lineage.columns[k].commonest, SoundType::tone));
}

// Three classes of sounds in a row that stand twice in the word, as in a reduplication.
void WitnessFeatures::count_repetitions(int witness) {
    classes_.clear(), columns_.clear();
    for (int k = 0; const Sound sound : attested_.lineage.row(witness)) {
        if (sound != kGap) classes_.push_back(table_.sound_class(sound)), columns_.push_back(k);
        ++k;
    }
    const int triples = static_cast<int>(classes_.size()) - 2;
    for (int i = 0; i < triples; ++i)
        classes_[i] = (classes_[i] * kMaxSoundClasses + classes_[i + 1]) * kMaxSoundClasses + classes_[i + 2];
    for (int start = 0, next = 0; start < triples; ++start)
        if (std::count(classes_.begin(), classes_.begin() + triples, classes_[start]) > 1)
            for (next = std::max(next, start); next < start + 3; ++next) ++repeated_[columns_[next]];
}

void WitnessFeatures::form_parties(int column) {
    const Lineage& lineage = attested_.lineage;
    parties_.clear();
    for (std::size_t w = 0; const Sound sound : attested_.sounds(column)) {
        const int side = sides_[lineage.witnesses[w]];
        const auto found = std::ranges::find(parties_, sound, &Party::sound);
        Party& party = found == parties_.end() ? parties_.emplace_back(Party{sound, side}) : *found;
        const float weight = attested_.weights[w], fidelity = usage_.fidelity[attested_.nodes[w]];
        party.side = party.side == side ? side : kBothSides;
        party.count += 1, party.weight += weight, party.weight_on_tree += lineage.weights[w++];
        party.trust += trust_of(weight, fidelity);
        party.best_fidelity = std::max(party.best_fidelity, fidelity);
    }
}

void WitnessFeatures::describe_column(int here, std::vector<float>& features) {
    form_parties(here);
    const Lineage& lineage = attested_.lineage;
    const Column& column = lineage.columns[here];
    const int count = static_cast<int>(attested_.nodes.size()), lacking = attested_.gaps[here];
    const float unit = 1 / static_cast<float>(std::max(count, 1)), gaps = static_cast<float>(lacking) * unit;
    // An affix shows as a run of columns that the same witnesses lack.
    int run = 0;
    float sparse = 0;
    for (const int step : {-1, 1}) {
        for (int k = here + step; lacking > 0 && k >= 0 && k < lineage.width(); k += step) {
            if (lineage.columns[k].slot > 0) continue;
            const std::span<const Sound> own = attested_.sounds(here), other = attested_.sounds(k);
            int both = 0;
            for (int w = 0; w < count; ++w) both += (own[w] & other[w]) == kGap;
            if (2 * both < lacking) break;
            ++run, sparse += attested_.present[k];
        }
    }
    const int before = full_[here], after = full_.back() - full_[here + 1];
    append(features,
           {log_count(count), flag(lineage.top == lineage.root()), gaps, 1 - attested_.present[here],
            log_count(static_cast<int>(column.attested.size())), flag(table_.is(column.commonest, SoundType::vowel)),
            flag(table_.is(column.commonest, SoundType::tone)), flag(column.slot > 0), flag(column.slot == 2),
            flag(before == 0), flag(after == 0), 2 * log_count(run), std::min(sparse, 2.0F), log_count(before + after),
            2 - 2 * mean_fidelity_, lacking > 0 ? static_cast<float>(repeated_[here]) * unit / (1.001F - gaps) : 0});
}

void WitnessFeatures::describe_option(const Option& option, std::vector<float>& features) const {
    const Sound sound = option.sound;
    Party own{sound, 0};
    float letter = 0, kind = 0;
    for (const Party& party : parties_) {
        letter += party.weight * flag(table_.base(party.sound) == table_.base(sound));
        kind += party.weight * flag(table_.sound_class(party.sound) == table_.sound_class(sound));
        if (party.sound == sound) own = party;
    }
    for (const float posterior : option.on_tree) append(features, {posterior, log_chance(posterior)});
    const float share = own.count / std::max(static_cast<float>(attested_.nodes.size()), 1.0F);
    append(features, {flag(share > 0), share, own.weight_on_tree, own.trust / trust_, letter, kind,
                      flag(own.side == kBothSides), own.best_fidelity / best_fidelity_,
                      sound == kGap ? 0 : log_chance(usage_.share[sound]), sound == kGap ? 0 : usage_.spread[sound]});
}

} // namespace etymon::reconstruction
