#include "etymon/tasks/reconstruct/branches.hpp"

namespace etymon::reconstruction {
namespace {

constexpr double kYes = 0.05, kNo = 0.25; // the beta prior of a reflex's share in one environment
constexpr double kNameWeight = 1.5;       // of the prior over changes, in the cost of a change
constexpr double kEnvironmentCost = 2.3;  // nats to name a kind of environment
constexpr int kFewestConditioned = 3;
constexpr std::size_t kFewestInSecond = 5;
constexpr float kChangeRate = 0.15F, kInsertionRate = 0.01F, kRateStrength = 50;
constexpr Smoothing kInEnvironment{0.5F};
constexpr int kOthers = 100; // the kind of context of the reflexes without a condition

} // namespace

ChangePrior::ChangePrior(SoundTable table, std::vector<float> changes, std::span<const int> plain)
    : table_(std::move(table)), changes_(std::move(changes)), plain_(plain.begin(), plain.end()) {
    const auto sounds = static_cast<std::size_t>(size());
    require(changes_.size() == (sounds + 1) * (sounds + 1), "the prior needs a row and a column for each sound");
    require(plain_.size() == sounds, "each sound needs its plain form");
    require(environment_starts(table_).back() < 8000, "there are too many classes of sounds");
    table_.features().check(plain_);
    for (const float value : changes_) require(value >= 1e-12F && value <= 1, "a probability is out of range");
    for (Sound sound = 0; sound < size(); ++sound)
        require_range(table_.type_id(sound), 0, static_cast<int>(SoundType::unknown), "a type of sound");
}

std::vector<Sites> gather_sites(std::span<Lineage> lineages, const Tree& tree, const SoundTable& table) {
    std::vector<Sites> sites(tree.size(), {{{kGap, {}}}, std::vector<int>(environment_starts(table).back()), 0});
    for (Lineage& lineage : lineages) {
        for (int k = 0; lineage.reach > 0 && k < lineage.width(); ++k) {
            const bool empty = lineage.is_empty(k);
            if (empty && !lineage.columns[k].stands_alone) continue;
            for (int node = 0; node < lineage.reach; ++node) {
                const int parent = lineage.above[node];
                Sites& own = sites[lineage.nodes[node]];
                if (empty) {
                    ++own.all_empty;
                    for (const int environment : lineage.place(parent, k)) ++own.empty[environment];
                } else {
                    own.by_sound[lineage.at(parent, k)].push_back(
                        {&lineage, &lineage.at(node, k), &lineage.at(parent, k), k, lineage.place(parent, k)});
                }
            }
        }
    }
    return sites;
}

ReflexCode::ReflexCode(const ChangePrior& prior)
    : prior_(prior), starts_(environment_starts(prior.table())), totals_(starts_.back()), hits_(starts_.back()),
      changed_(prior.size() + 1) {}

double ReflexCode::length(Sound sound, const Sites& branch, std::span<const Site> more) {
    const auto entry = branch.by_sound.find(sound);
    const auto sites = entry == branch.by_sound.end() ? std::span<const Site>() : entry->second;
    int left = sound == kGap ? branch.all_empty : 0;
    while (all_.size() <= left + sites.size() + more.size()) {
        const auto n = static_cast<double>(all_.size() - 1);
        yes_.push_back(yes_.back() + std::log(n + kYes));
        no_.push_back(no_.back() + std::log(n + kNo));
        all_.push_back(all_.back() + std::log(n + kYes + kNo));
    }
    reflexes_.clear();
    for (const auto part : {sites, more}) {
        for (const Site& site : part) {
            if (*site.parent != sound) continue;
            ++left;
            if (*site.child == sound) continue;
            if (changed_[*site.child + 1].empty()) reflexes_.push_back({*site.child, 0, Reflex::kAnywhere, 0, 0, 0});
            changed_[*site.child + 1].push_back(&site.place);
        }
    }
    for (Reflex& reflex : reflexes_) reflex.count = static_cast<int>(changed_[reflex.sound + 1].size());
    std::ranges::sort(reflexes_, {}, [](const Reflex& reflex) { return std::pair(-reflex.count, reflex.sound); });
    if (!reflexes_.empty() && reflexes_[0].count >= kFewestConditioned) {
        if (sound == kGap)
            totals_ = branch.empty;
        else
            std::ranges::fill(totals_, 0);
        for (const auto part : {sites, more})
            for (const Site& site : part)
                if (*site.parent == sound)
                    for (const int environment : site.place) ++totals_[environment];
        for (std::size_t kind = 0; kind < met_.size(); ++kind) {
            met_[kind].clear();
            for (int k = starts_[kind]; k < starts_[kind + 1]; ++k)
                if (totals_[k] > 0) met_[kind].push_back(k);
        }
    }
    double nats = 0;
    for (Reflex& reflex : reflexes_) {
        reflex.spread = reflex.anywhere = yes_or_no(reflex.count, left);
        if (reflex.count >= kFewestConditioned) choose_environment(reflex);
        nats += reflex.spread - kNameWeight * std::log(prior_.change(sound, reflex.sound));
        left -= reflex.count;
        changed_[reflex.sound + 1].clear();
    }
    return nats;
}

// The shortest code for which sites are among `places`, and its kind. `sure_` gets those in nearly pure environments.
std::pair<double, int> ReflexCode::best_environment(std::span<const Place* const> places) {
    for (const Place* place : places)
        for (const int environment : *place) ++hits_[environment];
    std::pair best(1e30, 0);
    for (int kind = 0; kind < std::ssize(kEnvironments); ++kind) {
        double nats = kEnvironmentCost;
        for (const int k : met_[kind]) nats += yes_or_no(hits_[k], totals_[k]);
        best = std::min(best, {nats, kind});
    }
    sure_.clear(), unsure_.clear();
    for (const Place* place : places) {
        const int own = (*place)[best.second];
        (4 * hits_[own] >= 3 * totals_[own] ? sure_ : unsure_).push_back(place);
    }
    for (const Place* place : places)
        for (const int environment : *place) hits_[environment] = 0;
    return best;
}

// Two changes may give one reflex, each in its own kind of environment. The sites are then taken out of the totals.
void ReflexCode::choose_environment(Reflex& reflex) {
    const auto take_out = [&](std::span<const Place* const> places) {
        for (const Place* place : places)
            for (const int environment : *place) --totals_[environment];
    };
    auto [nats, kind] = best_environment(changed_[reflex.sound + 1]);
    const auto foreseen = static_cast<int>(sure_.size());
    if (std::min(sure_.size(), unsure_.size()) >= kFewestInSecond) {
        const std::vector<const Place*> first = sure_, second = unsure_;
        double both = best_environment(first).first;
        take_out(first);
        both += best_environment(second).first;
        take_out(second);
        nats = std::min(nats, both);
    } else {
        take_out(changed_[reflex.sound + 1]);
    }
    if (nats < reflex.spread) reflex.spread = nats, reflex.kind = kind, reflex.foreseen = foreseen;
}

BranchModel::BranchModel(const ChangePrior& prior, std::span<const Sites> sites) : prior_(prior) {
    ReflexCode code(prior);
    for (int node = 0; node < std::ssize(sites); ++node) {
        Branch& branch = branches_.emplace_back();
        std::array<float, 2> all{kRateStrength, kRateStrength}; // for sounds, and for gaps
        std::array<float, 2> changed{kRateStrength * kChangeRate, kRateStrength * kInsertionRate};
        for (const auto& [sound, own] : sites[node].by_sound) {
            code.length(sound, sites[node]);
            auto left = static_cast<float>(std::ssize(own) + (sound == kGap ? sites[node].all_empty : 0));
            all[sound == kGap] += left;
            for (const Reflex& reflex : code.reflexes()) {
                const auto count = static_cast<float>(reflex.count);
                changed[sound == kGap] += count;
                if (reflex.kind == Reflex::kAnywhere || conditions(node, sound).size() == kMostConditions) continue;
                branch.sounds.add(sound);
                branch.conditions.resize(branch.sounds.size());
                branch.conditions[branch.sounds.letter(sound)].push_back(
                    {reflex.sound, reflex.kind, count / (left + 1)});
                left -= count;
            }
            count(node, sound, sites[node]);
        }
        branch.change_rate = std::min(changed[0] / all[0], 0.7F);
        branch.insertion_rate = std::min(changed[1] / all[1], 0.7F);
    }
}

std::span<const BranchModel::Condition> BranchModel::conditions(int node, Sound sound) const {
    const int letter = branches_[node].sounds.letter(sound);
    return letter == Inventory::kUnknown ? std::span<const Condition>() : branches_[node].conditions[letter];
}

// A site answers yes or no to each condition in turn, up to its first yes. Without one it is among the others.
void BranchModel::count(int node, Sound sound, const Sites& sites) {
    const std::span<const Condition> own = conditions(node, sound);
    int unchanged = sound == kGap ? sites.all_empty : 0;
    for (const Site& site : sites.by_sound.at(sound)) {
        bool taken = false;
        for (int k = 0; !taken && k < std::ssize(own); ++k) {
            taken = *site.child == own[k].reflex;
            counts_.add(context(k, node, sound, site.place[own[k].kind]), taken);
        }
        if (*site.child == sound)
            ++unchanged;
        else if (!taken)
            counts_.add(context(kOthers, node, sound), *site.child + 1);
    }
    counts_.add(context(kOthers, node, sound), sound + 1, static_cast<float>(unchanged));
    const auto starts = environment_starts(prior_.table());
    for (int k = 0; sound == kGap && k < std::ssize(own); ++k)
        for (int place = starts[own[k].kind]; place < starts[own[k].kind + 1]; ++place)
            if (sites.empty[place] > 0)
                counts_.add(context(k, node, sound, place), 0, static_cast<float>(sites.empty[place]));
}

BranchModel::Reflexes BranchModel::reflexes(int node, Sound sound, const Place& place, Sound own) const {
    Reflexes found;
    found.prior_ = &prior_;
    found.sound_ = sound;
    found.rate_ = sound == kGap ? branches_[node].insertion_rate : branches_[node].change_rate;
    for (const Condition& condition : conditions(node, sound)) {
        const Counts::Row row = counts_[context(found.count_, node, sound, place[condition.kind])];
        const float share =
            estimate(row.count(1) - static_cast<float>(own == condition.reflex),
                     row.total() - static_cast<float>(own != kUncounted), condition.share, kInEnvironment);
        found.conditioned_[found.count_++] = {condition.reflex, found.left_ * share};
        found.left_ *= 1 - share;
        if (own == condition.reflex) own = kUncounted;
    }
    found.others_ = counts_[context(kOthers, node, sound)];
    found.own_ = own;
    found.total_ = found.others_.total() - static_cast<float>(own != kUncounted);
    return found;
}

} // namespace etymon::reconstruction
