#include "etymon/tasks/reconstruct/branches.hpp"

namespace etymon::reconstruction {
namespace {

constexpr double kYes = 0.05, kNo = 0.25; // the beta prior of a reflex's share in one environment
constexpr double kNameWeight = 1.5;       // of the prior over changes, in the cost of a change
constexpr double kEnvironmentCost = 2.3;  // nats to name a kind of environment
constexpr int kFewestConditioned = 3;
constexpr float kChangeRate = 0.15F, kInsertionRate = 0.01F, kRateStrength = 50;
constexpr Smoothing kInEnvironment{0.5F}, kAnyReflex{3};
constexpr int kOthers = 100; // the kind of context of the reflexes without a condition

} // namespace

ChangePrior::ChangePrior(SoundTable table, std::vector<float> changes, std::span<const int> plain,
                         std::vector<float> traits, std::vector<std::string> trait_names)
    : table_(std::move(table)), changes_(std::move(changes)), plain_(plain.begin(), plain.end()),
      traits_(std::move(traits)), trait_names_(std::move(trait_names)) {
    const auto sounds = static_cast<std::size_t>(size());
    require(changes_.size() == (sounds + 1) * (sounds + 1), "the prior needs a row and a column for each sound");
    require(plain_.size() == sounds && traits_.size() == sounds * trait_names_.size(), "each sound needs its traits");
    require(environment_starts(table_).back() < 8000, "there are too many classes of sounds");
    table_.features().check(plain_);
    for (const float value : changes_) require(value >= 1e-12F && value <= 1, "a probability is out of range");
    for (const float value : traits_) require(std::abs(value) <= 100, "a trait is out of range");
    for (Sound sound = 0; sound < size(); ++sound)
        require_range(table_.type_id(sound), 0, static_cast<int>(SoundType::unknown), "a type of sound");
}

std::vector<Sites> gather_sites(std::span<Lineage> lineages, int nodes) {
    std::vector<Sites> sites(nodes);
    for (Lineage& lineage : lineages) {
        for (int node = 0; node < lineage.reach; ++node) {
            const int parent = lineage.above[node];
            for (int k = 0; k < lineage.width(); ++k)
                sites[lineage.nodes[node]][lineage.at(parent, k)].push_back(
                    {&lineage, &lineage.at(node, k), &lineage.at(parent, k), k, lineage.place(parent, k)});
        }
    }
    return sites;
}

ReflexCode::ReflexCode(const ChangePrior& prior)
    : prior_(prior), starts_(environment_starts(prior.table())), totals_(starts_.back()), hits_(starts_.back()),
      changed_(prior.size() + 1) {}

double ReflexCode::length(Sound sound, std::span<const Site> sites, std::span<const Site> more) {
    while (all_.size() <= sites.size() + more.size()) {
        const auto n = static_cast<double>(all_.size() - 1);
        yes_.push_back(yes_.back() + std::log(n + kYes));
        no_.push_back(no_.back() + std::log(n + kNo));
        all_.push_back(all_.back() + std::log(n + kYes + kNo));
    }
    reflexes_.clear();
    int left = 0;
    for (const auto part : {sites, more}) {
        for (const Site& site : part) {
            if (*site.parent != sound) continue;
            ++left;
            if (*site.child == sound) continue;
            if (changed_[*site.child + 1].empty()) reflexes_.push_back({*site.child, 0, Reflex::kAnywhere, 0});
            changed_[*site.child + 1].push_back(&site.place);
        }
    }
    for (Reflex& reflex : reflexes_) reflex.count = static_cast<int>(changed_[reflex.sound + 1].size());
    std::ranges::sort(reflexes_, {}, [](const Reflex& reflex) { return std::pair(-reflex.count, reflex.sound); });
    if (!reflexes_.empty() && reflexes_[0].count >= kFewestConditioned) {
        std::ranges::fill(totals_, 0);
        for (const auto part : {sites, more})
            for (const Site& site : part)
                if (*site.parent == sound)
                    for (const int environment : site.place) ++totals_[environment];
    }
    double nats = 0;
    for (Reflex& reflex : reflexes_) {
        reflex.spread = yes_or_no(reflex.count, left);
        if (reflex.count >= kFewestConditioned) choose_environment(reflex);
        nats += reflex.spread - kNameWeight * std::log(prior_.change(sound, reflex.sound));
        left -= reflex.count;
        changed_[reflex.sound + 1].clear();
    }
    return nats;
}

// The reflex's sites are then taken out of the totals.
void ReflexCode::choose_environment(Reflex& reflex) {
    for (const Place* place : changed_[reflex.sound + 1])
        for (const int environment : *place) ++hits_[environment];
    for (int kind = 0; kind < std::ssize(kEnvironments); ++kind) {
        double nats = kEnvironmentCost;
        for (int k = starts_[kind]; k < starts_[kind + 1]; ++k) {
            if (totals_[k] == 0) continue;
            nats += yes_or_no(hits_[k], totals_[k]);
            totals_[k] -= std::exchange(hits_[k], 0);
        }
        if (nats < reflex.spread) reflex.spread = nats, reflex.kind = kind;
    }
}

BranchModel::BranchModel(const ChangePrior& prior, std::span<const Sites> sites) : prior_(prior) {
    ReflexCode code(prior);
    for (int node = 0; node < std::ssize(sites); ++node) {
        Branch& branch = branches_.emplace_back();
        std::array<float, 2> all{kRateStrength, kRateStrength}; // for sounds, and for gaps
        std::array<float, 2> changed{kRateStrength * kChangeRate, kRateStrength * kInsertionRate};
        for (const auto& [sound, own] : sites[node]) {
            code.length(sound, own);
            auto left = static_cast<float>(own.size());
            all[sound == kGap] += left;
            for (const Reflex& reflex : code.reflexes()) {
                const auto count = static_cast<float>(reflex.count);
                changed[sound == kGap] += count;
                if (reflex.kind == Reflex::kAnywhere || conditions(node, sound).size() == kMostConditions) continue;
                branch.conditions.resize(sound + 2);
                branch.conditions.back().push_back({reflex.sound, reflex.kind, count / (left + 1)});
                left -= count;
            }
            for (const Site& site : own) count(node, sound, *site.child, site.place, 1);
        }
        branch.change_rate = std::min(changed[0] / all[0], 0.7F);
        branch.insertion_rate = std::min(changed[1] / all[1], 0.7F);
    }
}

std::span<const BranchModel::Condition> BranchModel::conditions(int node, Sound sound) const {
    const auto& all = branches_[node].conditions;
    return sound + 1 < std::ssize(all) ? all[sound + 1] : std::span<const Condition>();
}

void BranchModel::count(int node, Sound sound, Sound reflex, const Place& place, float weight) {
    for (int k = 0; const Condition& condition : conditions(node, sound)) {
        counts_.add(context(k++, node, sound, place[condition.kind]), reflex == condition.reflex, weight);
        if (reflex == condition.reflex) return;
    }
    counts_.add(context(kOthers, node, sound), reflex + 1, weight);
}

void BranchModel::count(const Lineage& lineage, int column, float weight) {
    for (int node = 0; node < lineage.reach; ++node) {
        const int parent = lineage.above[node];
        count(lineage.nodes[node], lineage.at(parent, column), lineage.at(node, column), lineage.place(parent, column),
              weight);
    }
}

BranchModel::Reflexes BranchModel::reflexes(int node, Sound sound, const Place& place) const {
    Reflexes found;
    found.prior_ = &prior_;
    found.sound_ = sound;
    found.rate_ = sound == kGap ? branches_[node].insertion_rate : branches_[node].change_rate;
    for (const Condition& condition : conditions(node, sound)) {
        const Counts::Row row = counts_[context(found.count_, node, sound, place[condition.kind])];
        const float share = row.probability(1, condition.share, kInEnvironment);
        found.conditioned_[found.count_++] = {condition.reflex, found.left_ * share};
        found.left_ *= 1 - share;
    }
    found.others_ = counts_[context(kOthers, node, sound)];
    return found;
}

float BranchModel::Reflexes::operator()(Sound reflex) const {
    const float general = reflex == sound_ ? 1 - rate_ : rate_ * prior_->change(sound_, reflex);
    float probability = left_ * others_.probability(reflex + 1, general, kAnyReflex);
    for (int k = 0; k < count_; ++k)
        if (conditioned_[k].first == reflex) probability += conditioned_[k].second;
    return probability + 1e-20F;
}

} // namespace etymon::reconstruction
