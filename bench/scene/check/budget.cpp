#include "bench/scene/check/budget.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace purview::bench::check {
namespace {

/// The objects that would appear and are not free.
std::set<const Object*> find_waiting(std::span<const Verdict> verdicts, const Eyes& eyes) {
    std::set<const Object*> waiting;
    for (const Verdict& verdict : verdicts) waiting.insert(verdict.object);
    for (const Verdict& verdict : verdicts) {
        if (verdict.was_seen) waiting.erase(verdict.object);
    }
    const std::set<const Object*> appearing = waiting;
    for (const Verdict& verdict : verdicts) {
        const bool is_free =
            !appearing.contains(verdict.object) || eyes.owns(verdict.identity()) || eyes.is_whitelisted(verdict);
        if (!verdict.seen || !is_free) continue;
        for (const Object* object = verdict.object; object != nullptr; object = object->parent) waiting.erase(object);
    }
    return waiting;
}

}  // namespace

void hold_back(std::span<Verdict> verdicts, const Eyes& eyes, std::uint32_t budget) {
    std::set<const Object*> waiting = find_waiting(verdicts, eyes);
    std::vector<const Object*> queue{waiting.begin(), waiting.end()};
    std::ranges::sort(queue, {}, [&](const Object* one) { return std::pair{eyes.squared_distance(*one), one->id()}; });
    for (std::uint32_t spent = 0; spent < budget && !queue.empty(); ++spent) {
        const auto next =
            std::ranges::find_if(queue, [&](const Object* one) { return !waiting.contains(one->parent); });
        waiting.erase(*next);
        queue.erase(next);
    }
    for (Verdict& verdict : verdicts) verdict.seen = verdict.seen && !waiting.contains(verdict.object);
}

}  // namespace purview::bench::check
