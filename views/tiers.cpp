// Tiers. Each is a range whose "seen" is "had this tier or a better one", so it runs on the same kernels.
#include <array>

#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// Lanes that share a rule set, a scale of their tiers and a partition.
class TierBatch {
public:
    explicit TierBatch(ViewUpdate& update) : update_{update} {}

    void add(PageWork& work, Mask lanes, RuleSetSlot rule_set, float scale) {
        if (count_ == probe_batch || rule_set != rule_set_ || scale != scale_ || work.page->partition != partition_)
            run();
        rule_set_ = rule_set;
        scale_ = scale;
        partition_ = work.page->partition;
        works_[count_] = &work;
        probes_[count_++] = {work.page, lanes, 0};
    }

    void run() {
        const std::span<Probe> probes{probes_.data(), std::exchange(count_, 0)};
        if (probes.empty()) return;
        Viewer& viewer = update_.sight.viewer;
        const SpaceId space = update_.inputs.index.partitions[partition_].space();
        unsigned tier = 0;
        const Program& program = update_.inputs.rulebook[rule_set_];
        for (const Range& range : program.tiers) {
            for (std::size_t i = 0; i < probes.size(); ++i) {
                const PageView& view = update_.view().pages[works_[i]->at];
                probes[i].seen |=
                    view.seen & (view.columns != nullptr ? view.columns->tiers.lanes_at(tier) : all_lanes);
            }
            viewer.for_each_anchor_set(space, program.own_tiers, [&](const AnchorSet& anchors) {
                viewer.candidates += range.strike(anchors, range.scaled(scale_, 1), probes);
            });
            for (std::size_t i = 0; i < probes.size(); ++i) works_[i]->tiers.raise(probes[i].lanes);
            ++tier;
        }
    }

private:
    ViewUpdate& update_;
    RuleSetSlot rule_set_ = inherited;
    float scale_ = 1;
    PartitionId partition_ = none;
    std::size_t count_ = 0;
    std::array<Probe, probe_batch> probes_;
    std::array<PageWork*, probe_batch> works_;
};

}  // namespace

void decide_tiers(ViewUpdate& update) {
    TierBatch batch{update};
    for (PageWork& work : update.works) {
        if (!work.page->tiered) continue;
        const PageView& view = update.view().pages[work.at];
        for (Mask left = work.wanted & (view.seen | work.admitted) & ~view.column(&Columns::owned); left != 0;) {
            const RuleSetSlot rule_set = work.page->rule_set_of(first_lane(left));
            const bool is_scaled = update.inputs.rulebook[rule_set].scale_tiers;
            const float scale = is_scaled ? work.page->scale_of(first_lane(left)) : 1;
            const Mask alike =
                work.page->using_rule_set(is_scaled ? work.page->with_scale(left, scale) : left, rule_set);
            batch.add(work, alike, rule_set, scale);
            left &= ~alike;
        }
    }
    batch.run();

    for (PageWork& work : update.works) {
        if (!work.page->tiered) continue;
        // What the player owns has tier 0, and it may own only some of a lane.
        const Mask uneven = update.view().pages[work.at].column(&Columns::uneven) & work.tiers.above_0();
        for_each_lane(uneven, [&](unsigned lane) { update.split(work, lane); });
        update.for_each_pair(work, work.by_identity, [&](Slot slot, Pair& pair, unsigned /*lane*/) {
            if (pair.next.seen)
                pair.next.tier =
                    decide_tier(update.inputs.rulebook, update.sight.viewer, slot, update.dead_zones_of(slot));
        });
    }
}

}  // namespace purview::detail
