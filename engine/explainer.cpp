#include "parallel/lookups/explainer.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/refusals.hpp"
#include "core/sorted_edits.hpp"
#include "parallel/audience/anchors.hpp"
#include "parallel/view/decision.hpp"

namespace purview::detail {
namespace {

/// Gathers the player's anchors for itself, because the view's may be out of date.
class Explainer {
public:
    Explainer(const Machine& machine, Pool& pool, PlayerSlot player)
        : machine_{machine},
          world_{machine.world},
          view_{machine.audience.view(player)},
          player_{player},
          vantage_{pool} {
        for_each_team(world_, player, [&](const Tie& team) {
            for_each_lender(world_, team.target, [&](PlayerSlot lender) { lenders_.push_back(lender); });
        });
        sort_unique(lenders_);
        Vector<PlacedAnchor> anchors{&pool};
        for (const PlayerSlot lender : lenders_) add_own_anchors(world_, machine.pages, lender, anchors);
        vantage_.assign(pool, anchors);
        for_each_camera(world_, player,
                        [&](GroupSlot group) { shots_.push_back(machine.cameras.current_shot(group)); });
        viewer_.shots = shots_;
    }

    Result<Explanation> run(Slot slot) {
        Explanation result;
        result.was_seen = was_seen(slot);
        result.reason = reason_for(slot);
        if (!viewer_.failure.ok()) return viewer_.failure;
        result.sees = is_seen(result.reason);
        add_rule_set(slot, result);
        add_geometry(slot, result);
        result.sentence = put_into_words(result, shapes_, world_.player_ids()[player_], world_.identity_ids()[slot]);
        return result;
    }

private:
    [[nodiscard]] bool was_seen(Slot slot) const { return view_.sees(machine_.pages, slot); }

    Reason decide_alone(Slot slot) {
        const Reason reason = decide(machine_, viewer_, slot, was_seen(slot));
        const bool stays =
            reason == Reason::rules_failed && was_seen(slot) && lingers(machine_, slot, view_.failed_ticks(slot));
        return stays ? Reason::lingering : reason;
    }

    Reason reason_for(Slot slot) {
        if (world_.settings(player_).paused) return Reason::paused;
        const Hierarchy& hierarchy = world_.hierarchy();
        std::vector<Slot> ancestors;
        for (Slot above = hierarchy.parent(slot); above != none; above = hierarchy.parent(above))
            ancestors.push_back(above);
        std::ranges::reverse(ancestors);
        for (const Slot head : ancestors) {
            bool seen = false;
            hierarchy.for_each_component(head,
                                         [&](Slot component) { seen = is_seen(decide_alone(component)) || seen; });
            if (!seen) return Reason::parent_hidden;
        }
        const Reason reason = decide_alone(slot);
        const bool held_back = view_.extras && std::ranges::count(view_.extras->held_back, slot) > 0;
        return held_back && is_seen(reason) && !was_seen(slot) ? Reason::over_budget : reason;
    }

    void add_rule_set(Slot slot, Explanation& result) const {
        const RuleSetSlot applies = world_.identity(slot).rule_set;
        result.rule_set = rule_set_id(applies == inherited ? world_.default_rule_set() : applies);
        if (applies != inherited) result.rule_set_from = world_.identity_ids()[world_.origin_of_rule_set(slot)];
    }

    [[nodiscard]] std::optional<NearestAnchor> nearest_anchor(Slot slot, const DistanceRule& rule) const {
        std::optional<NearestAnchor> nearest;
        const Box target = box_at(machine_.pages.position(slot));
        for (const PlayerSlot lender : lenders_) {
            for_each_own_anchor(
                world_, machine_.pages, lender, [&](const PlacedAnchor& placed, const ViewpointId* viewpoint) {
                    if (placed.space != world_.traits(slot).space || (placed.anchor.layer & rule.layer_mask) == 0)
                        return;
                    const float distance = std::sqrt(squared_gap(box_at(placed.anchor.position), target, rule.axes));
                    if (nearest && nearest->distance <= distance) return;
                    nearest = {.player = world_.player_ids()[lender],
                               .identity = viewpoint != nullptr
                                               ? std::nullopt
                                               : std::optional{world_.identity_ids()[placed.anchor.slot]},
                               .viewpoint = viewpoint != nullptr ? std::optional{*viewpoint} : std::nullopt,
                               .distance = distance};
                });
        }
        return nearest;
    }

    void consider_shape(const Rule& rule, Slot slot, bool seen) {
        if (rule.kind() != RuleKind::volume && rule.kind() != RuleKind::reach && rule.kind() != RuleKind::camera)
            return;
        AnswerTap untapped;
        const Setting setting{machine_.rulebook.kernels(), machine_.rulebook.outline_kernels(), untapped};
        shapes_.push_back({&rule, passes(*compile(rule, setting), machine_, viewer_, slot, seen)});
    }

    void consider(std::span<const Rule> rules, Slot slot, Explanation& result) {
        for (const Rule& rule : rules) {
            consider(parts_of(rule), slot, result);
            consider_shape(rule, slot, result.was_seen);
            const auto* distance = rule.as<DistanceRule>();
            if (distance == nullptr) continue;
            const float unscaled = result.was_seen ? distance->distance + distance->dead_zone : distance->distance;
            const float range = unscaled * world_.traits(slot).range_scale * world_.settings(player_).range_scale;
            const std::optional<NearestAnchor> anchor = nearest_anchor(slot, *distance);
            const bool is_better =
                anchor &&
                (!result.nearest_anchor || anchor->distance - range < result.nearest_anchor->distance - *result.range);
            if (result.range && !is_better) continue;
            result.range = range;
            result.nearest_anchor = anchor;
        }
    }

    void add_geometry(Slot slot, Explanation& result) {
        if (const RuleSet* rule_set = world_.rules(world_.identity(slot).rule_set))
            consider(rule_set->rules, slot, result);
        if (!result.range) result.nearest_anchor = nearest_anchor(slot, {});
    }

    const Machine& machine_;
    const World& world_;
    const View& view_;
    PlayerSlot player_;
    std::vector<PlayerSlot> lenders_{player_};
    Vantage vantage_;
    std::vector<Shot> shots_;
    std::vector<ShapeVerdict> shapes_;
    Viewer viewer_{.world = &world_, .player = player_, .own = &vantage_};
};

}  // namespace

Result<Explanation> explain(const Machine& machine, Pool& pool, PlayerSlot player, Slot identity) {
    return Explainer{machine, pool, player}.run(identity);
}

}  // namespace purview::detail
