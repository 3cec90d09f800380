// Sharing a loop among threads, for a step whose parts are too small or too entangled to be handed out from Python.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

namespace etymon {

// Calls work(k) for each k below `count`, on up to `jobs` threads. Each thread has its own copy of `work`, which may so
// hold buffers. What a call does must not depend on the calls before it. An exception reaches the caller.
template <class Work>
void in_parallel(int jobs, int count, Work work) {
    constexpr int kMostThreads = 64;
    std::atomic<int> next = 0;
    const auto run = [&](Work own) {
        for (int k = next++; k < count; k = next++) own(k);
    };
    std::vector<std::future<void>> others;
    try {
        while (std::ssize(others) + 1 < std::min({jobs, count, kMostThreads}))
            others.push_back(std::async(std::launch::async, run, work));
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the threads that did start do it all
    }
    run(std::move(work));
    for (std::future<void>& other : others) other.get();
}

} // namespace etymon
