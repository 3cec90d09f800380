#include "etymon/tasks/reconstruct/sites.hpp"

namespace etymon::reconstruction {
namespace {

constexpr double kYes = 0.05, kNo = 0.25; // the beta prior of a reflex's share in one environment
constexpr double kNameWeight = 1.5;       // of the prior over changes, in the cost of a change
constexpr double kEnvironmentCost = 2.3;  // nats to name a kind of environment
constexpr int kFewestConditioned = 3;
constexpr std::size_t kFewestInSecond = 5;
constexpr std::size_t kWorthKeeping = 64; // sites, which take as long to count as their totals to copy
constexpr double kOneNat = 1 << 26;

} // namespace

void Sites::add(Sound sound) {
    sounds_.add(sound);
    if (std::ssize(by_letter_) < sounds_.size()) by_letter_.emplace_back();
}

void Sites::clear() {
    for (int letter = 0; letter < sounds_.size(); ++letter) by_letter_[letter].clear();
    sounds_ = {};
    empty.clear();
}

SiteIndex::SiteIndex(std::span<Lineage> lineages, const Tree& tree)
    : lineages_(lineages), passages_(tree.size()), bounds_(lineages.size()) {
    std::vector<int> empty;
    for (int index = 0; index < std::ssize(lineages); ++index) {
        const Lineage& lineage = lineages[index];
        if (lineage.reach == 0) continue;
        const auto start = static_cast<int>(columns_.size());
        empty.clear();
        for (int k = 0; k < lineage.width(); ++k) {
            if (lineage.columns[k].slot == 0 || lineage.has_sound(k))
                columns_.push_back(k);
            else if (lineage.columns[k].stands_alone)
                empty.push_back(k);
        }
        const auto middle = static_cast<int>(columns_.size());
        columns_.insert(columns_.end(), empty.begin(), empty.end());
        bounds_[index] = {start, middle, static_cast<int>(columns_.size())};
        for (int node = 0; node < lineage.reach; ++node) passages_[lineage.nodes[node]].push_back({index, node});
    }
}

void SiteIndex::gather(int node, Sites& sites) const {
    sites.clear();
    for (const auto [index, own] : passages_[node]) {
        Lineage& lineage = lineages_[index];
        const Sound *child = &lineage.at(own, 0), *parent = &lineage.at(lineage.above[own], 0);
        const Place* places = &lineage.place(lineage.above[own], 0);
        const auto [start, middle, stop] = bounds_[index];
        for (const int k : std::span(columns_).subspan(start, middle - start))
            sites.of(parent[k]).push_back({&lineage, child + k, parent + k, places + k});
        for (const int k : std::span(columns_).subspan(middle, stop - middle)) sites.empty.push_back(places + k);
    }
}

ReflexCode::ReflexCode(const ChangePrior& prior)
    : prior_(prior), hits_(environment_starts(prior.table()).back()), changed_(prior.size() + 1) {}

void ReflexCode::prepare(std::size_t sites) {
    const auto extend = [](std::vector<std::int32_t>& logs, std::vector<FixedNats>& sums, double prior) {
        logs.push_back(static_cast<std::int32_t>(kOneNat * std::log(static_cast<double>(logs.size()) + prior)));
        sums.push_back(sums.back() + logs.back());
    };
    while (log_all_.size() <= sites)
        extend(log_yes_, yes_, kYes), extend(log_no_, no_, kNo), extend(log_all_, all_, kYes + kNo);
}

inline void ReflexCode::count(const Place& place) {
    for (std::size_t kind = 0; kind < place.size(); ++kind) {
        const int before = totals_.counts[place[kind]]++;
        totals_.all_no[kind] += log_all_[before] - log_no_[before];
    }
}

// All in the list, whatever their parent has now.
void ReflexCode::count(Sound sound, Sites& branch, EnvironmentTotals* kept) {
    if (kept != nullptr && !kept->counts.empty()) {
        totals_ = *kept;
        return;
    }
    totals_.counts.assign(hits_.size(), 0);
    totals_.all_no = {};
    const std::span<const Site> sites = branch.of(sound);
    places_.resize(branch.count(sound));
    // Fetched first, so that the waits for memory overlap.
    const auto rest = std::ranges::transform(sites, places_.begin(), [](const Site& site) { return *site.place; }).out;
    if (sound == kGap) std::ranges::transform(branch.empty, rest, [](const Place* place) { return *place; });
    for (const Place& place : places_) count(place);
    if (kept != nullptr && places_.size() >= kWorthKeeping) *kept = totals_;
}

void ReflexCode::take_out(Places places) {
    for (const Place* place : places) {
        for (std::size_t kind = 0; kind < place->size(); ++kind) {
            const int after = --totals_.counts[(*place)[kind]];
            totals_.all_no[kind] -= log_all_[after] - log_no_[after];
        }
    }
}

double ReflexCode::length(Sound sound, Sites& branch, std::span<const Site> more, EnvironmentTotals* kept) {
    reflexes_.clear(), gone_.clear(), come_.clear();
    const std::span<const Site> sites = branch.of(sound);
    odd_.resize(std::max(odd_.size(), sites.size() + more.size()));
    std::size_t odd = 0;
    for (const Site& site : sites) { // without a branch, which could not be foreseen
        odd_[odd] = &site;
        odd += static_cast<std::size_t>((*site.parent != sound) | (*site.child != sound));
    }
    for (const Site& site : more)
        if (*site.parent == sound) odd_[odd++] = &site, come_.push_back(site.place);
    for (const Site* site : std::span(odd_).first(odd)) {
        if (*site->parent != sound) {
            gone_.push_back(site->place);
        } else if (const Sound reflex = *site->child; reflex != sound) {
            if (changed_[reflex + 1].empty()) reflexes_.push_back({reflex, 0, Reflex::kAnywhere, 0, 0, 0});
            changed_[reflex + 1].push_back(site->place);
        }
    }
    prepare(branch.count(sound) + come_.size());
    std::size_t left = branch.count(sound) + come_.size() - gone_.size();
    for (Reflex& reflex : reflexes_) reflex.count = static_cast<int>(changed_[reflex.sound + 1].size());
    std::ranges::sort(reflexes_, {}, [](const Reflex& reflex) { return std::pair(-reflex.count, reflex.sound); });
    if (!reflexes_.empty() && reflexes_[0].count >= kFewestConditioned) {
        count(sound, branch, kept);
        take_out(gone_);
        for (const Place* place : come_) count(*place);
    }
    double nats = 0;
    for (std::size_t k = 0; k < reflexes_.size(); ++k) {
        Reflex& reflex = reflexes_[k];
        const bool is_last = k + 1 == reflexes_.size() || reflexes_[k + 1].count < kFewestConditioned;
        reflex.anywhere = static_cast<double>(all_[left] - yes_[reflex.count] - no_[left - reflex.count]) / kOneNat;
        reflex.spread = reflex.anywhere;
        if (reflex.count >= kFewestConditioned) choose_environment(reflex, is_last);
        nats += reflex.spread - kNameWeight * std::log(prior_.change(sound, reflex.sound));
        left -= reflex.count;
        changed_[reflex.sound + 1].clear();
    }
    return nats;
}

// The shortest code for which sites are among `places`, and its kind. `sure_` gets those in nearly pure environments.
std::pair<double, int> ReflexCode::best_environment(Places places) {
    auto nats = totals_.all_no;
    for (const Place* place : places) {
        for (std::size_t kind = 0; kind < nats.size(); ++kind) { // one no becomes a yes
            const int environment = (*place)[kind], before = hits_[environment]++;
            nats[kind] += log_no_[totals_.counts[environment] - before - 1] - log_yes_[before];
        }
    }
    const auto kind = static_cast<int>(std::ranges::min_element(nats) - nats.begin());
    sure_.clear(), unsure_.clear();
    for (const Place* place : places) {
        const int own = (*place)[kind];
        (4 * hits_[own] >= 3 * totals_.counts[own] ? sure_ : unsure_).push_back(place);
    }
    if (places.size() * kEnvironments.size() * 8 > hits_.size()) {
        std::ranges::fill(hits_, 0);
    } else {
        for (const Place* place : places)
            for (const int environment : *place) hits_[environment] = 0;
    }
    return {kEnvironmentCost + static_cast<double>(nats[kind]) / kOneNat, kind};
}

// Two changes may give one reflex, each in its own kind of environment. The sites are then taken out of the totals.
void ReflexCode::choose_environment(Reflex& reflex, bool is_last) {
    auto [nats, kind] = best_environment(changed_[reflex.sound + 1]);
    const auto foreseen = static_cast<int>(sure_.size());
    if (std::min(sure_.size(), unsure_.size()) >= kFewestInSecond) {
        const std::vector<const Place*> first = sure_, second = unsure_;
        double both = best_environment(first).first;
        take_out(first);
        both += best_environment(second).first;
        if (!is_last) take_out(second);
        nats = std::min(nats, both);
    } else if (!is_last) {
        take_out(changed_[reflex.sound + 1]);
    }
    if (nats < reflex.spread) reflex.spread = nats, reflex.kind = kind, reflex.foreseen = foreseen;
}

} // namespace etymon::reconstruction
