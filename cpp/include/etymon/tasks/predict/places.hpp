// Where each cognate stands while the target word is spelled out.
#pragma once

#include <vector>

#include "etymon/core/lattice.hpp"

namespace etymon::predict {

// A cognate, with `next` of its sounds used up. The weights of a word's cognates sum to 1.
struct Place {
    int language;
    Word word;
    int next;
    float weight;
};

// For each sound of the target word and for its end, how many source sounds the target sounds before it have used up.
inline std::vector<int> used_before(const Path& path) {
    std::vector<int> used;
    used.reserve(path.size() + 1);
    used.push_back(0);
    walk(path, [&](Move move, int i, int /*j*/) {
        if (move != Move::deletion) used.push_back(i + source_step(move));
    });
    return used;
}

} // namespace etymon::predict
