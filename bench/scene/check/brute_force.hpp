// The contract, followed to the letter for a few players: every identity against every anchor, on every tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "bench/scene/check/ledger.hpp"
#include "bench/scene/check/view.hpp"
#include "bench/scene/contender.hpp"

namespace purview::bench::check {

/// Its reports are those of a world in which the sampled players alone are told anything.
class BruteForce final : public Contender {
public:
    static constexpr std::size_t largest_sample = 32;

    /// Distinct players, who need not have joined yet.
    explicit BruteForce(std::vector<PlayerId> sample);

    void apply(const Step& step) override;
    Report evaluate(const Command& evaluation) override;
    Report tick() override;

    [[nodiscard]] const Ledger& ledger() const { return ledger_; }
    /// In ascending id.
    [[nodiscard]] std::span<const PlayerId> sample() const { return sample_; }
    /// What any of them saw at the last report, if waking is reported.
    [[nodiscard]] const std::set<IdentityId>& awake() const { return awake_; }

private:
    /// Bit n stands for the nth of `open_`.
    using Viewers = std::uint32_t;

    /// An override that holds for what comes after it.
    struct Inherited {
        std::optional<RuleSetId> rule_set;
        std::optional<Source> source{};
    };

    void follow(const Change& change);
    void restart(PlayerId player, std::span<const IdentityId> seen = {});

    void open(std::optional<PlayerId> only, bool is_tick);
    void decide_all();
    void decide_tree(const Object& root) { decide(root, nullptr, {ledger_.default_rule_set()}, ~Viewers{0}); }
    /// `parent` is the first identity of the object above, if there is one.
    void decide(const Object& object, const Subject* parent, Inherited inherited, Viewers of_parent);
    /// `host` is its wearer if it turns out to be a part.
    void dress(Subject& subject, const Subject* host) const;
    Report close();
    void compare_awake();

    std::vector<PlayerId> sample_;
    Ledger ledger_;
    std::vector<View> views_;
    /// Those that the report in hand is for.
    std::vector<View*> open_;
    std::vector<PlayerDelta> deltas_;
    std::set<IdentityId> awake_;
    std::vector<IdentityId> woke_, slept_;
};

}  // namespace purview::bench::check
