#include "etymon/tasks/align/multiple.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr int kAnchors = 24; // the variants that every other is compared with
constexpr int kSweeps = 2;
constexpr int kSeams = 1 << static_cast<int>(SoundType::tone) | 1 << static_cast<int>(SoundType::boundary);

double square(double x) { return x * x; }

// The square roots of the probabilities of the steps between two variants x and y. With roots, a step that all pairs
// allow outweighs one that some are sure of and others rule out.
struct Posterior {
    const float *match, *x_gap, *y_gap;
    int x_stride, y_stride;
    float at(int i, int j) const { return match[i * x_stride + j * y_stride]; }
};

// Variants that are aligned with one another.
struct Block {
    std::vector<int> members;
    int width = 0;
};

class SetAligner {
public:
    explicit SetAligner(const Family& family) : learning_(family.learning), pairing_(family.prior) {}

    SetAlignment align(const VariantSet& set, const SetOdds& odds) {
        set_ = &set;
        anchors_ = std::min(set.size(), kAnchors + (set.fixed_count < kAnchors ? set.fixed_count : 0));
        columns_.resize(set.size());
        compare(odds);
        Block all = join_anchors();
        refine(all);
        for (int x = std::max(anchors_, set.fixed_count); x < set.size(); ++x) merge(all, alone(x));
        if (set.size() > anchors_) refine(all);
        return result(all);
    }

private:
    const Variant& variant(int x) const { return set_->variants[x]; }

    void compare(const SetOdds& odds) {
        starts_.resize(static_cast<std::size_t>(set_->size()) * anchors_);
        std::size_t size = 0;
        for (int x = 0; x < set_->size(); ++x) {
            for (int y = 0; y < std::min(x, anchors_); ++y) {
                starts_[x * anchors_ + y] = size;
                size += (variant(x).size() + 1) * (variant(y).size() + 1) - 1;
            }
        }
        roots_.assign(size, 0);
        for (int x = 0; x < set_->size(); ++x) {
            for (int y = 0; y < std::min(x, anchors_); ++y) {
                const std::ptrdiff_t n = variant(x).size(), m = variant(y).size();
                float *match = &roots_[starts_[x * anchors_ + y]], *x_gap = match + n * m, *y_gap = x_gap + n;
                pairing_.weigh(variant(x), variant(y), odds, x < set_->fixed_count);
                pairing_.posteriors([&](Move move, int i, int j, const StepShare& step) {
                    float& cell = move == Move::match ? match[i * m + j] : move == Move::deletion ? x_gap[i] : y_gap[j];
                    cell += step.all < 2 ? static_cast<float>(step.all) : 0; // not NaN, from 0 times infinity
                });
            }
        }
        for (float& root : roots_) root = std::sqrt(root);
    }

    // One of the two must be an anchor.
    Posterior posterior(int x, int y) const {
        const int later = std::max(x, y), earlier = std::min(x, y), n = variant(later).size(),
                  m = variant(earlier).size();
        const float* match = &roots_[starts_[later * anchors_ + earlier]];
        const float* gaps = match + static_cast<std::ptrdiff_t>(n) * m;
        return x > y ? Posterior{match, gaps, gaps + n, m, 1} : Posterior{match, gaps + n, gaps, 1, m};
    }

    Block alone(int x) {
        columns_[x].resize(variant(x).size());
        std::iota(columns_[x].begin(), columns_[x].end(), 0);
        return {{x}, variant(x).size()};
    }

    // Sets gains_[i, j] to what the pairs across two blocks gain if the columns are one.
    void price_columns(const Block& block, const Block& other) {
        const int width = other.width;
        const auto gap_weight = static_cast<float>(learning_.gap_weight);
        gains_.assign(static_cast<std::size_t>(block.width) * width, 0);
        int pairs = 0;
        for (const int y : other.members) {
            for (const int x : block.members) {
                if (std::min(x, y) >= anchors_) continue;
                ++pairs;
                const Posterior pair = posterior(x, y);
                const std::vector<int>&rows = columns_[x], &columns = columns_[y];
                for (int i = 0; i < std::ssize(rows); ++i) {
                    double* gains = &gains_[static_cast<std::size_t>(rows[i]) * width];
                    for (int j = 0; j < std::ssize(columns); ++j)
                        gains[columns[j]] += pair.at(i, j) - gap_weight * (pair.x_gap[i] + pair.y_gap[j]);
                }
            }
        }
        // Linguists open no column that an old one of the kind can serve for, and keep tones and boundaries apart.
        find_kinds(block, block_map_);
        find_kinds(other, other_map_);
        for (int i = 0; i < block.width; ++i) {
            for (int j = 0; j < width; ++j) {
                double& gain = gains_[i * width + j];
                if (block_map_[i] & other_map_[j])
                    gain += learning_.column_bonus * pairs;
                else if ((block_map_[i] | other_map_[j]) & kSeams)
                    gain = -1;
            }
        }
    }

    // For each column, the kinds of its sounds as bits.
    void find_kinds(const Block& block, std::vector<int>& kinds) const {
        kinds.assign(block.width, 0);
        for (const int x : block.members) {
            for (int i = 0; i < variant(x).size(); ++i) kinds[columns_[x][i]] |= 1 << variant(x).tokens[i].role / kCuts;
        }
    }

    void merge(Block& block, const Block& other) {
        const int width = other.width;
        price_columns(block, other);
        const auto nothing = [](int, int) { return 0.0; };
        const StepsOf steps{[&](int i, int j) { return gains_[i * width + j] - 1e-9; }, nothing, nothing};
        lattice_.best<MaxScore>(block.width, width, steps, path_);
        block_map_.clear(), other_map_.clear();
        for (int column = 0; column < std::ssize(path_); ++column) {
            if (source_step(path_[column])) block_map_.push_back(column);
            if (target_step(path_[column])) other_map_.push_back(column);
        }
        if (std::ssize(path_) > block.width) move_columns(block, block_map_);
        move_columns(other, other_map_);
        block.members.insert(block.members.end(), other.members.begin(), other.members.end());
        block.width = static_cast<int>(path_.size());
    }

    void move_columns(const Block& block, const std::vector<int>& map) {
        for (const int x : block.members) {
            for (int& column : columns_[x]) column = map[column];
        }
    }

    void drop_empty_columns(Block& block) {
        block_map_.assign(block.width, 0);
        for (const int x : block.members) {
            for (const int column : columns_[x]) block_map_[column] = 1;
        }
        const int width = std::reduce(block_map_.begin(), block_map_.end());
        if (width == block.width) return;
        std::exclusive_scan(block_map_.begin(), block_map_.end(), block_map_.begin(), 0);
        move_columns(block, block_map_);
        block.width = width;
    }

    // The share of the sounds of two variants that surely answer to one another.
    double likeness(int x, int y) const {
        const float* match = posterior(x, y).match;
        const int n = variant(x).size(), m = variant(y).size();
        double sum = 0;
        for (int k = 0; k < n * m; ++k) sum += square(square(match[k]));
        return sum / (n + m);
    }

    // Average-linkage clustering. The fixed variants start as one block, and the groups are kept for `refine`.
    Block join_anchors() {
        std::vector<Block> blocks;
        if (set_->fixed_count > 0) {
            Block& fixed = blocks.emplace_back();
            for (int x = 0; x < set_->fixed_count; ++x) {
                fixed.members.push_back(x);
                columns_[x].clear();
                for (const Variant::Token& token : variant(x).tokens) columns_[x].push_back(token.fixed);
                fixed.width = std::max(fixed.width, columns_[x].back() + 1);
            }
            drop_empty_columns(fixed);
        }
        for (int x = set_->fixed_count; x < anchors_; ++x) blocks.push_back(alone(x));
        const int n = static_cast<int>(blocks.size());
        std::vector<double> sums(blocks.size() * n);
        for (int a = 0; a < n; ++a) {
            for (int b = 0; b < a; ++b) {
                for (const int y : blocks[b].members) sums[a * n + b] += likeness(blocks[a].members[0], y);
                sums[b * n + a] = sums[a * n + b];
            }
        }
        groups_.clear();
        for (int round = 1; round < n; ++round) {
            double best = -1;
            int kept = 0, joined = 0;
            for (int a = 0; a < n; ++a) {
                for (int b = 0; b < a && !blocks[a].members.empty(); ++b) {
                    const auto pairs = static_cast<double>(blocks[a].members.size() * blocks[b].members.size());
                    if (pairs > 0 && sums[a * n + b] > best * pairs)
                        best = sums[a * n + b] / pairs, kept = b, joined = a;
                }
            }
            merge(blocks[kept], blocks[joined]);
            blocks[joined].members.clear();
            for (int a = 0; a < n; ++a) sums[a * n + kept] = sums[kept * n + a] += sums[joined * n + a];
            if (round + 2 < n && (kept > 0 || set_->fixed_count == 0)) groups_.push_back(blocks[kept].members);
        }
        return std::move(blocks[0]);
    }

    // Takes some variants out and aligns them with the rest again.
    void realign(Block& all, std::span<const int> members) {
        Block taken{{members.begin(), members.end()}, all.width};
        std::erase_if(all.members, [&](int x) { return std::ranges::find(members, x) != members.end(); });
        drop_empty_columns(taken);
        drop_empty_columns(all);
        merge(all, taken);
    }

    void refine(Block& all) {
        const int size = static_cast<int>(all.members.size());
        if (size < 3) return;
        for (int sweep = 0; sweep < kSweeps; ++sweep) {
            const auto before = columns_;
            if (size == anchors_)
                for (const std::vector<int>& group : groups_) realign(all, group);
            for (int x = set_->fixed_count; x < size; ++x) realign(all, std::span(&x, 1));
            if (columns_ == before) break;
        }
    }

    SetAlignment result(const Block& all) const {
        SetAlignment found{{}, set_->variant_of, std::vector<double>(all.width)};
        std::vector<std::vector<int>> places; // of the sound in each column
        for (int x = 0; x < set_->size(); ++x) {
            std::vector<Sound>& row = found.rows.emplace_back(all.width, kGap);
            std::vector<int>& place = places.emplace_back(all.width, -1);
            for (int i = 0; i < variant(x).size(); ++i) {
                row[columns_[x][i]] = set_->sounds[variant(x).tokens[i].sound];
                place[columns_[x][i]] = i;
            }
        }
        std::vector<double> pairs(all.width);
        for (int x = 0; x < set_->size(); ++x) {
            for (int y = 0; y < std::min(x, anchors_); ++y) {
                const Posterior pair = posterior(x, y);
                for (int column = 0; column < all.width; ++column) {
                    const int i = places[x][column], j = places[y][column];
                    if (i < 0 && j < 0) continue;
                    found.confidence[column] += square(i < 0 ? pair.y_gap[j] : j < 0 ? pair.x_gap[i] : pair.at(i, j));
                    ++pairs[column];
                }
            }
        }
        for (int column = 0; column < all.width; ++column)
            found.confidence[column] = pairs[column] > 0 ? std::min(found.confidence[column] / pairs[column], 1.0) : 1;
        return found;
    }

    const Learning& learning_;
    const VariantSet* set_ = nullptr;
    int anchors_ = 0;
    Pairing pairing_;
    Lattice lattice_;
    Path path_;
    std::vector<float> roots_;
    std::vector<std::size_t> starts_;
    std::vector<std::vector<int>> columns_, groups_; // the column of each sound of each variant; clusters of anchors
    std::vector<double> gains_;
    std::vector<int> block_map_, other_map_;
};

} // namespace

std::vector<SetAlignment> align_sets(const FamilyModel& model, int first, int last) {
    require_range(first, 0, require_range(last, 0, model.set_count(), "the last set"), "the first set");
    SetAligner aligner(model.family());
    std::vector<SetAlignment> alignments;
    for (int s = first; s < last; ++s) {
        const VariantSet& set = model.family().sets[s];
        long long sounds = 0;
        for (const Variant& variant : set.variants) sounds += variant.size();
        require_range(sounds, 0, kMaxSetSounds, "the number of sounds in a set's different words");
        alignments.push_back(set.size() > 0 ? aligner.align(set, model.odds(s)) : SetAlignment{});
    }
    return alignments;
}

} // namespace etymon
