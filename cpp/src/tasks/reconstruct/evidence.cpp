#include "etymon/tasks/reconstruct/evidence.hpp"

#include <numeric>
#include <set>

namespace etymon::reconstruction {
namespace {

constexpr float kRuledOut = 0.01F, kWorthProposing = 0.04F;
constexpr std::size_t kMostProposed = 4, kMostKept = 5;

constexpr auto kColumnNames = std::to_array<const char*>(
    {"witnesses", "reaches the root", "gaps", "weighted gaps", "different sounds", "vowel column", "tone column",
     "empty column", "last empty column", "before the stem", "after the stem", "run of like gaps", "sounds in the run",
     "full columns", "irregularity", "repeated"});
constexpr auto kHabitNames = std::to_array<const char*>(
    {"holders hold", "holders hold most", "lackers hold", "lackers hold most", "contrast", "by habit"});
constexpr auto kSupportNames =
    std::to_array<const char*>({"by prior", "log by prior", "by counts", "log by counts", "on tree", "log on tree",
                                "attested", "share", "weighted share", "faithful share", "share of letter",
                                "share of class", "on both sides", "most faithful witness", "usage", "spread"});
constexpr auto kDirectionNames =
    std::to_array<const char*>({"gives the others", "comes from the others", "hardest change", "foretells",
                                "log foretells", "foretells least", "foretells the others", "foretells the gaps"});
constexpr auto kShapeNames = std::to_array<const char*>({"frequency", "unseen", "fits", "follows", "after a vowel",
                                                         "before a vowel", "after a consonant", "before a consonant"});
constexpr auto kSourceNames = std::to_array<const char*>(
    {"by sound", "log by sound", "in context", "mean log", "log mean", "most", "by the sure", "product",
     "first by sound", "first in context", "log first in context", "seen", "size"});

constexpr auto kGuideNames = std::to_array<const char*>(
    {"log so far", "predicted", "log predicted", "predicted first", "sureness of prediction", "gap among the known"});

float own_weight(const Lineage& lineage) { return lineage.reach == lineage.root() ? 1 : 0.5F; }

// Flatter than the tree's own weights, by which one outlier counts as much as all the rest.
std::vector<float> soft_weights(const Lineage& lineage) {
    std::vector<float> weights = lineage.weights;
    float total = 0;
    for (float& weight : weights) total += weight = std::sqrt(weight);
    for (float& weight : weights) weight /= total;
    return weights;
}

std::vector<Sound> different_sounds(const Lineage& lineage, int column) {
    std::vector<Sound> sounds;
    for (const int node : lineage.witnesses)
        if (std::ranges::find(sounds, lineage.at(node, column)) == sounds.end())
            sounds.push_back(lineage.at(node, column));
    return sounds;
}

// What a model of sources says of one column: the opinion of each testimony, the last being the first proto-form's.
class Opinions {
public:
    void gather(SourceModel& model, std::span<const Testimony> testimonies, int column) {
        model_ = &model;
        testimonies_ = testimonies;
        opinions_.resize(std::max(opinions_.size(), testimonies.size()));
        mean_.assign(model.letters().size(), 0);
        for (std::size_t k = 0; k < testimonies.size(); ++k) {
            model.ask(testimonies[k], column, opinions_[k]);
            for (std::size_t letter = 0; letter < mean_.size(); ++letter)
                mean_[letter] += testimonies[k].weight * opinions_[k].in_context[letter];
        }
    }

    // How well a sound would suit the column, in nats.
    float suits(const Column& column, Sound sound, const ChangePrior& prior) const {
        const int letter = model_->letters().letter(sound);
        const float alike = sound == column.commonest ? 1 : prior.change(sound, column.commonest);
        return std::log((letter == Inventory::kUnknown ? 0 : mean_[letter]) + 0.02F * alike + 1e-4F);
    }

    void propose(Column& column) const {
        std::vector<int> letters;
        for (int letter = 1; letter < std::ssize(mean_); ++letter)
            if (mean_[letter] > kWorthProposing) letters.push_back(letter);
        std::ranges::stable_sort(letters, std::greater(), [&](int letter) { return mean_[letter]; });
        letters.resize(std::min(letters.size(), kMostProposed));
        for (const int letter : letters) column.offer(model_->letters().sound(letter));
    }

    // For one of the options, or without one for all other sounds together.
    void describe(const Column& column, const Option* option, std::vector<float>& features) const {
        const auto of = [&](const std::vector<float>& probabilities) {
            const auto one = [&](Sound sound) {
                const int letter = model_->letters().letter(sound);
                return letter == Inventory::kUnknown ? 0 : probabilities[letter];
            };
            if (option != nullptr) return one(option->sound);
            float rest = 1;
            for (const Option& each : column.options) rest -= one(each.sound);
            return std::max(rest, 0.0F);
        };
        const std::size_t witnesses = testimonies_.size() - 1;
        const float usual = option == nullptr || option->sound == kGap
                                ? 0.1F
                                : (model_->frequency(option->sound) + 1) / (model_->total() + 30);
        float by_sound = 0, log_by_sound = 0, mean = 0, mean_log = 0, most = 0, sure = 0, sureness = 1e-3F, seen = 0;
        for (std::size_t k = 0; k < witnesses; ++k) {
            const SourceModel::Opinion& opinion = opinions_[k];
            const float weight = testimonies_[k].weight, wide = of(opinion.by_sound), narrow = of(opinion.in_context);
            by_sound += weight * wide, log_by_sound += weight * log_chance(wide);
            mean += weight * narrow, mean_log += weight * log_chance(narrow);
            most = std::max(most, narrow);
            const float trust = std::pow(opinion.best, 4.0F) * (opinion.seen + 0.2F) / (opinion.seen + 2);
            sure += trust * narrow, sureness += trust;
            seen += weight * log_count(static_cast<int>(opinion.seen));
        }
        const float product = (mean_log - log_chance(usual)) * std::sqrt(static_cast<float>(witnesses)) / 2;
        const SourceModel::Opinion& first = opinions_[witnesses];
        append(features, {by_sound, log_by_sound, mean, mean_log, log_chance(mean), most, sure / sureness, product,
                          of(first.by_sound), of(first.in_context), log_chance(of(first.in_context)), seen,
                          log_count(static_cast<int>(model_->total())) - 2});
    }

private:
    const SourceModel* model_ = nullptr;
    std::span<const Testimony> testimonies_;
    std::vector<SourceModel::Opinion> opinions_;
    std::vector<float> mean_;
};

float predicted_mass(const Lineage& lineage) {
    float mass = 1e-6F;
    for (const auto& [word, probability] : lineage.predictions) mass += probability;
    return mass;
}

// Returns the row of the first prediction, or else the root's.
std::vector<Sound> renew_options(Lineage& lineage, std::span<const Opinions> opinions, const ChangePrior& prior) {
    std::vector<Sound> best = lineage.row(lineage.root());
    for (int k = 0; k < lineage.width(); ++k) {
        Column& column = lineage.columns[k];
        std::ranges::stable_sort(std::span(column.options).subspan(1), std::greater(), &Option::probability);
        while (column.options.size() > 1 && column.options.back().sound != lineage.at(lineage.root(), k) &&
               (column.options.size() > kMostKept || column.options.back().probability < kRuledOut)) {
            column.other += column.options.back().probability;
            column.options.pop_back();
        }
        opinions[k].propose(column);
    }
    for (const auto& [word, probability] : lineage.predictions) {
        const float share = probability / predicted_mass(lineage);
        const bool is_first = &word == &lineage.predictions[0].first;
        if (share < kRuledOut && !is_first) continue;
        const auto suits = [&](int k, Sound sound) { return opinions[k].suits(lineage.columns[k], sound, prior); };
        const std::vector<Sound> row = spread_row(lineage.width(), word, -10, suits);
        for (int k = 0; k < lineage.width(); ++k) lineage.columns[k].offer(row[k]).predicted += share;
        if (is_first) best = row;
    }
    return best;
}

// Where a column lies, for the habits: the class of its sounds, and whether most witnesses have sounds on either side.
std::vector<std::array<int, 3>> kinds_of_columns(const Lineage& lineage, const SoundTable& table) {
    std::vector<std::array<int, 3>> kinds(lineage.width());
    for (const int step : {1, -1}) {
        int last = -1;
        for (int k = step > 0 ? 0 : lineage.width() - 1; k >= 0 && k < lineage.width(); k += step) {
            const Sound sound = lineage.columns[k].commonest;
            kinds[k][0] = table.type_id(sound), kinds[k][1] = table.sound_class(sound);
            kinds[k][2] = 3 * kinds[k][2] + last + 1;
            const auto gaps =
                std::ranges::count(lineage.witnesses, kGap, [&](int node) { return lineage.at(node, k); });
            if (5 * gaps < 2 * std::ssize(lineage.witnesses) && !table.is(sound, SoundType::tone))
                last = table.is(sound, SoundType::vowel);
        }
    }
    return kinds;
}

// Whether the sounds around a column stand twice in the witness's word, as in a reduplication.
bool is_repeated(const Lineage& lineage, int witness, int column, const SoundTable& table) {
    if (lineage.at(witness, column) == kGap) return false;
    std::vector<int> word;
    int here = 0;
    for (int k = 0; k < lineage.width(); ++k) {
        if (k == column) here = static_cast<int>(word.size());
        if (lineage.at(witness, k) != kGap) word.push_back(table.sound_class(lineage.at(witness, k)));
    }
    const int length = static_cast<int>(word.size());
    for (int start = std::max(here - 2, 0); start <= here && start + 3 <= length; ++start)
        for (int other = 0; other + 3 <= length; ++other)
            if (other != start && std::equal(&word[start], &word[start] + 3, &word[other])) return true;
    return false;
}

// How well each option, and last any other sound, fits the proto-forms that a model has counted.
std::vector<std::array<float, kShapeNames.size()>> shapes(SourceModel& model, std::span<const Sound> proto, int column,
                                                          std::span<const Option> options, const SoundTable& table) {
    Sound last = kEdge, next = kEdge;
    for (int k = 0; k < std::ssize(proto); ++k) {
        if (k < column && proto[k] != kGap) last = proto[k];
        if (k > column && next == kEdge) next = proto[k];
    }
    using enum SoundType;
    std::vector<std::array<float, kShapeNames.size()>> found(
        options.size() + 1, {0, 0, 0, 0, flag(table.is(last, vowel)), flag(table.is(next, vowel)),
                             flag(table.is(last, consonant)), flag(table.is(next, consonant))});
    float total = 1e-30F;
    for (std::size_t k = 0; k < options.size(); ++k) {
        const Sound sound = options[k].sound;
        const float count = std::max(model.frequency(sound), 0.0F);
        const float share = sound == kGap ? 1 : (count + 0.5F) / (model.total() + 15);
        const auto [all, first] = model.fit(proto, column, sound);
        found[k][0] = log_chance(share), found[k][1] = flag(sound != kGap && count < 0.1F);
        total += found[k][2] = all / share;
        found[k][3] = log_chance(first);
    }
    for (std::size_t k = 0; k < options.size(); ++k) found[k][2] = log_chance(found[k][2] / total);
    return found;
}

} // namespace

struct Evidence::Reading {
    const Lineage& lineage;
    std::vector<float> weights, present; // of the witnesses; by column, the weight of those that have a sound
    std::vector<std::array<int, 3>> kinds;
    int column = 0;

    Sound sound(std::size_t witness) const { return lineage.at(lineage.witnesses[witness], column); }
    int node(std::size_t witness) const { return lineage.nodes[lineage.witnesses[witness]]; }
};

Evidence::Reading Evidence::read(const Lineage& lineage) const {
    Reading reading{lineage, soft_weights(lineage), std::vector<float>(lineage.width()),
                    kinds_of_columns(lineage, prior_.table())};
    for (int k = 0; k < lineage.width(); ++k)
        for (std::size_t w = 0; w < lineage.witnesses.size(); ++w)
            reading.present[k] += reading.weights[w] * flag(lineage.at(lineage.witnesses[w], k) != kGap);
    return reading;
}

// How many witnesses have a sound in the column; then also where it lies; then also its type.
std::array<Context, 3> Evidence::presence(const Reading& reading, int column) {
    const int share = static_cast<int>(std::ceil(4 * reading.present[column] - 1e-3F));
    const auto [type, sound_class, zone] = reading.kinds[column];
    const int slot = reading.lineage.columns[column].slot, end = zone % 3 == 0 ? 2 : static_cast<int>(zone < 3);
    return {context(0, share, slot), context(1, share, slot, end), context(2, share, slot, zone, type)};
}

// The log odds of a gap in such a column of a known proto-form, less what the share of the witnesses suggests.
float Evidence::known_gap(const Reading& reading) const {
    const float usual = 0.95F - 0.9F * reading.present[reading.column];
    float chance = usual;
    for (const Context seen : presence(reading, reading.column)) chance = known_gaps_[seen].probability(1, chance, {5});
    return log_chance(chance) - log_chance(std::max(1 - chance, 0.0F)) - log_chance(usual) + log_chance(1 - usual);
}

Evidence::Evidence(Step step, std::span<const Lineage> lineages, std::span<const std::vector<Sound>> first,
                   const Tree& tree, const ChangePrior& prior)
    : step_(step), first_(first), prior_(prior), fidelity_(tree.size(), 1), usage_(prior.size()),
      spread_(prior.size()) {
    std::vector<float> compared(tree.size(), 2);
    std::vector<std::vector<bool>> has(tree.size());
    std::vector<int> proto(prior.size());
    for (const Lineage& lineage : lineages) {
        count_habits(lineage, 1);
        for (int k = 0; k < lineage.width(); ++k) {
            const Sound root = lineage.at(lineage.root(), k);
            if (root != kGap) ++proto[root];
            for (const int witness : lineage.witnesses) {
                const int node = lineage.nodes[witness];
                const Sound sound = lineage.at(witness, k);
                if (root != kGap && lineage.witnesses.size() > 1)
                    compared[node] += 1, fidelity_[node] += flag(sound == root);
                if (sound == kGap) continue;
                usage_[sound] += 1;
                has[node].resize(prior.size());
                if (!has[node][sound]) has[node][sound] = true, spread_[sound] += 1;
            }
            if (step == Step::compare) count_companions(lineage, k, 1);
        }
    }
    const auto languages = static_cast<float>(std::ranges::count_if(has, [](auto& own) { return !own.empty(); }));
    const float tokens = std::accumulate(usage_.begin(), usage_.end(), 1.0F);
    Inventory letters;
    for (Sound sound = 0; sound < prior.size(); ++sound) {
        usage_[sound] /= tokens, spread_[sound] /= std::max(languages, 1.0F);
        if (proto[sound] > 0) letters.add(sound, proto[sound]);
    }
    for (int node = 0; node < tree.size(); ++node) fidelity_[node] /= compared[node];

    model_ = std::make_unique<SourceModel>(prior, letters);
    for (int index = 0; index < std::ssize(lineages); ++index) {
        const Lineage& lineage = lineages[index];
        const std::vector<Sound> row = lineage.row(lineage.root());
        if (step == Step::compare) model_->count({}, row, own_weight(lineage));
        if (step == Step::compare || !lineage.is_known()) continue;
        model_->count(testimonies(lineage, index), row, 1);
        const Reading reading = read(lineage);
        for (int k = 0; k < lineage.width(); ++k)
            for (const Context seen : presence(reading, k)) known_gaps_.add(seen, row[k] == kGap);
    }
    model_->settle();
}

FeatureNames Evidence::names(Step step) {
    std::vector<std::string> names{"gap", "other"};
    const auto add = [&](const auto&... blocks) { (names.insert(names.end(), blocks.begin(), blocks.end()), ...); };
    add(kColumnNames, kHabitNames, kSupportNames, kShapeNames);
    if (step == Step::compare)
        add(kDirectionNames);
    else
        add(kSourceNames, kGuideNames);
    return {{}, names};
}

std::vector<Testimony> Evidence::testimonies(const Lineage& lineage, int index) const {
    std::vector<Testimony> told;
    const std::vector<float> weights = soft_weights(lineage);
    for (std::size_t k = 0; k < weights.size(); ++k) {
        const int witness = lineage.witnesses[k];
        told.emplace_back(lineage, lineage.row(witness), lineage.nodes[witness], weights[k], prior_.table());
    }
    told.emplace_back(lineage, first_[index], lineage.nodes.back(), 0.25F, prior_.table());
    return told;
}

// Context 0 is a language and a companion; context 1 adds the types of the root's neighbouring sounds.
void Evidence::count_companions(const Lineage& lineage, int column, float weight) {
    if (lineage.columns[column].slot > 0 || lineage.witnesses.size() < 2) return;
    const int place = lineage.place(lineage.root(), column)[0];
    for (const Sound companion : different_sounds(lineage, column)) {
        for (const int witness : lineage.witnesses) {
            const int node = lineage.nodes[witness], outcome = lineage.at(witness, column) + 1;
            companions_.add(context(0, node, companion), outcome, weight);
            companions_.add(context(1, node, companion, place), outcome, weight);
        }
    }
}

void Evidence::count_habits(const Lineage& lineage, float weight) {
    const auto kinds = kinds_of_columns(lineage, prior_.table());
    for (int k = 0; k < lineage.width(); ++k) {
        const auto holders =
            std::ranges::count_if(lineage.witnesses, [&](int node) { return lineage.at(node, k) != kGap; });
        if (holders == 0 || lineage.witnesses.size() < 2) continue;
        for (const int witness : lineage.witnesses) {
            const int node = lineage.nodes[witness], holds = lineage.at(witness, k) != kGap;
            if (holders == std::ssize(lineage.witnesses) && holders > 2) continue;
            habits_.add(context(0, node, kinds[k][0], kinds[k][2]), holds, weight);
            habits_.add(context(1, node, kinds[k][1], kinds[k][2]), holds, weight);
        }
    }
}

// After a regular loss it is always the same languages that keep the sound. An affix may turn up in any.
void Evidence::describe_habits(const Reading& reading, std::vector<float>& features) const {
    std::array<float, 2> mean{}, most{}, count{}; // of those that lack the sound, and those that hold it
    const auto [type, sound_class, zone] = reading.kinds[reading.column];
    float nats = 0;
    for (std::size_t w = 0; w < reading.weights.size(); ++w) {
        float chance = habits_[context(0, reading.node(w), type, zone)].probability(1, 0.4F, {2});
        chance = habits_[context(1, reading.node(w), sound_class, zone)].probability(1, chance, {8});
        const bool holds = reading.sound(w) != kGap;
        mean[holds] += chance, most[holds] = std::max(most[holds], chance), count[holds] += 1;
        nats += std::log(holds ? chance : 1 - chance);
    }
    if (count[0] == 0 || count[1] == 0) return features.resize(features.size() + kHabitNames.size());
    const float all = count[0] + count[1];
    nats -= count[0] * std::log(count[0] / all) + count[1] * std::log(count[1] / all);
    append(features, {mean[1] / count[1], most[1], mean[0] / count[0], most[0],
                      2 * (mean[1] / count[1] - mean[0] / count[0]), 2 * nats / all});
}

void Evidence::describe_column(const Reading& reading, std::vector<float>& features) const {
    const Lineage& lineage = reading.lineage;
    const int here = reading.column;
    const Column& column = lineage.columns[here];
    const auto count = static_cast<float>(lineage.witnesses.size());
    float gaps = 0, fidelity = 0, repeated = 0;
    for (std::size_t w = 0; w < lineage.witnesses.size(); ++w) {
        gaps += flag(reading.sound(w) == kGap) / count;
        fidelity += fidelity_[reading.node(w)] / count;
        repeated += flag(is_repeated(lineage, lineage.witnesses[w], here, prior_.table())) / count;
    }
    // The stem is what most witnesses have, tones aside. An affix shows as a run of columns that the same ones lack.
    const SoundTable& table = prior_.table();
    int full_before = 0, full_after = 0, run = 0;
    float sparse = 0;
    for (int k = 0; k < lineage.width(); ++k)
        if (k != here && reading.present[k] > 0.6F && !table.is(lineage.columns[k].commonest, SoundType::tone))
            ++(k < here ? full_before : full_after);
    for (const int step : {-1, 1}) {
        for (int k = here + step; gaps > 0 && k >= 0 && k < lineage.width(); k += step) {
            if (lineage.columns[k].slot > 0) continue;
            float both = 0, lacking = 0;
            for (std::size_t w = 0; w < lineage.witnesses.size(); ++w) {
                lacking += flag(reading.sound(w) == kGap);
                both += flag(reading.sound(w) == kGap && lineage.at(lineage.witnesses[w], k) == kGap);
            }
            if (both < 0.5F * lacking) break;
            ++run, sparse += reading.present[k];
        }
    }
    append(features,
           {log_count(static_cast<int>(count)), flag(lineage.top == lineage.root()), gaps, 1 - reading.present[here],
            log_count(static_cast<int>(column.attested.size())), flag(table.is(column.commonest, SoundType::vowel)),
            flag(table.is(column.commonest, SoundType::tone)), flag(column.slot > 0), flag(column.slot == 2),
            flag(full_before == 0), flag(full_after == 0), 2 * log_count(run), std::min(sparse, 2.0F),
            log_count(full_before + full_after), 2 - 2 * fidelity, gaps > 0 ? repeated / (1.001F - gaps) : 0});
    describe_habits(reading, features);
}

void Evidence::describe_support(const Reading& reading, const Option& option, std::vector<float>& features) const {
    const Lineage& lineage = reading.lineage;
    const SoundTable& table = prior_.table();
    const Sound sound = option.sound;
    float share = 0, weighted = 0, faithful = 0, all_faithful = 1e-9F, letter = 0, kind = 0, best = 0,
          best_of_all = 1e-9F;
    int ancestor = Tree::kNone;
    for (std::size_t w = 0; w < lineage.witnesses.size(); ++w) {
        const Sound own = reading.sound(w);
        const float weight = reading.weights[w], fidelity = fidelity_[reading.node(w)];
        const float trust = weight * fidelity * fidelity * fidelity * fidelity;
        all_faithful += trust, best_of_all = std::max(best_of_all, fidelity);
        letter += weight * flag(table.base(own) == table.base(sound));
        kind += weight * flag(table.sound_class(own) == table.sound_class(sound));
        if (own != sound) continue;
        share += 1 / static_cast<float>(lineage.witnesses.size());
        weighted += lineage.weights[w], faithful += trust, best = std::max(best, fidelity);
        int other = lineage.witnesses[w];
        if (ancestor == Tree::kNone) ancestor = other;
        while (ancestor != other) {
            int& lower = ancestor < other ? ancestor : other;
            lower = lineage.above[lower];
        }
    }
    for (const float posterior : option.on_tree) append(features, {posterior, log_chance(posterior)});
    append(features,
           {flag(share > 0), share, weighted, faithful / all_faithful, letter, kind, flag(ancestor == lineage.top),
            best / best_of_all, sound == kGap ? 0 : log_chance(usage_[sound]), sound == kGap ? 0 : spread_[sound]});
}

// A sound foretells its reflexes; a reflex does not foretell its source after a merger, nor an affix its absence.
void Evidence::describe_direction(const Reading& reading, Sound sound, std::vector<float>& features) const {
    const Lineage& lineage = reading.lineage;
    const int place = lineage.place(lineage.root(), reading.column)[0];
    float gives = 0, comes = 0, hardest = 0, mean = 0, mean_log = 0, least = 1, others = 0, differing = 1e-3F;
    float of_gaps = 0, gaps = 1e-3F;
    for (std::size_t w = 0; w < lineage.witnesses.size(); ++w) {
        const Sound own = reading.sound(w);
        const float weight = reading.weights[w];
        float chance = own == sound ? 0.7F : 0.3F * prior_.change(sound, own);
        chance = companions_[context(0, reading.node(w), sound)].probability(own + 1, chance, {2});
        chance = companions_[context(1, reading.node(w), sound, place)].probability(own + 1, chance, {3});
        mean += weight * chance, mean_log += weight * log_chance(chance), least = std::min(least, chance);
        if (own == sound) continue;
        gives += weight * log_chance(prior_.change(sound, own));
        comes += weight * log_chance(prior_.change(own, sound));
        hardest = std::min(hardest, log_chance(prior_.change(sound, own)));
        others += weight * chance, differing += weight;
        if (own == kGap) of_gaps += weight * chance, gaps += weight;
    }
    append(features, {gives, comes, hardest, mean, mean_log, log_chance(least), others / differing, of_gaps / gaps});
}

std::vector<Choice> Evidence::choices(Lineage& lineage, int index) {
    const SoundTable& table = prior_.table();
    Reading reading = read(lineage);
    const bool guided = step_ == Step::follow;
    std::vector<Sound> proto = lineage.row(lineage.root());
    const auto told = guided ? testimonies(lineage, index) : std::vector<Testimony>();
    std::vector<Opinions> opinions(guided ? lineage.width() : 0);
    for (int k = 0; k < std::ssize(opinions); ++k) opinions[k].gather(*model_, told, k);
    if (guided)
        proto = renew_options(lineage, opinions, prior_);
    else
        model_->count({}, proto, -own_weight(lineage));
    count_habits(lineage, -1);

    std::vector<Choice> found(lineage.width());
    std::vector<float> common;
    for (int k = 0; k < lineage.width(); ++k) {
        const Column& column = lineage.columns[k];
        if (column.options.size() == 1) continue;
        reading.column = k;
        common.clear();
        describe_column(reading, common);
        const auto shape = shapes(*model_, proto, k, column.options, table);
        if (!guided) count_companions(lineage, k, -1);

        std::vector<float>& features = found[k].by_option;
        const auto zeros = [&](std::size_t count) { features.resize(features.size() + count); };
        found[k].options = static_cast<int>(column.options.size()) + 1;
        for (std::size_t n = 0; n <= column.options.size(); ++n) {
            const Option* option = n < column.options.size() ? &column.options[n] : nullptr;
            append(features, {flag(n == 0), flag(option == nullptr)});
            features.insert(features.end(), common.begin(), common.end());
            option != nullptr ? describe_support(reading, *option, features) : zeros(kSupportNames.size());
            features.insert(features.end(), shape[n].begin(), shape[n].end());
            if (!guided) {
                option != nullptr ? describe_direction(reading, option->sound, features)
                                  : zeros(kDirectionNames.size());
                continue;
            }
            opinions[k].describe(column, option, features);
            const Option own = option != nullptr ? *option : Option{.probability = column.other};
            const bool is_first = option != nullptr && !lineage.predictions.empty() && own.sound == proto[k];
            append(features, {log_chance(own.probability), 2 * own.predicted, std::log1p(50 * own.predicted),
                              flag(is_first), predicted_mass(lineage), n == 0 ? known_gap(reading) : 0});
        }
        if (!guided) count_companions(lineage, k, 1);
    }
    if (!guided) model_->count({}, proto, own_weight(lineage));
    count_habits(lineage, 1);
    return found;
}

} // namespace etymon::reconstruction
