// Holds the reports of a run to the reference, for a sample of its players.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

#include "bench/scene/simulation.hpp"
#include "purview/engine.hpp"
#include "reference/reference.hpp"

namespace purview::bench {

/// Deltas are not what the contract says.
class WrongDeltas : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Verifier {
public:
    /// Samples as many players as the scene's size allows.
    Verifier(const Scene& scene, const Simulation& simulation);

    void apply(const Step& step);
    /// Call it for each report, with its evaluation or, for a tick, null. Throws `WrongDeltas`, naming the tick, the
    /// player and the first difference. The engine is only asked to explain that.
    void check(const Report& report, const Command* evaluation, const Engine& engine);
    /// Call it after the tick of the step that was applied last. It checks as many queries as the world's size allows,
    /// of every kind.
    void check_queries(const Step& step, std::span<const std::vector<IdentityId>> found) const;

    [[nodiscard]] std::size_t sampled_players() const { return sample_.size(); }

private:
    reference::Events expect(const Command* evaluation);
    void check_waking(const reference::Events& expected, const Report& actual, const std::string& when);

    std::set<PlayerId> sample_;
    reference::Reference reference_;
    bool samples_all_;
    /// What the reports have woken, and not put to sleep since.
    std::unordered_set<IdentityId> awake_;
    std::uint64_t ticks_ = 0;
};

}  // namespace purview::bench
