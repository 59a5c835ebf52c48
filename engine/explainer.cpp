#include "engine/explainer.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/refusals.hpp"
#include "core/sorted_edits.hpp"
#include "views/anchors.hpp"
#include "views/decision.hpp"

namespace purview::detail {
namespace {

std::optional<DistanceRule> range_in(const Rule& rule) {
    if (const auto* cone = rule.as<ConeRule>()) return range_of(*cone);
    if (const auto* sight = rule.as<SightRule>()) return range_of(*sight);
    if (const auto* distance = rule.as<DistanceRule>()) return *distance;
    return std::nullopt;
}

class Explainer {
public:
    Explainer(const Players& players, const ExplainedSight& sight)
        : inputs_{players.inputs},
          world_{inputs_.world},
          player_{sight.sight.viewer.player},
          view_{players.views.view(player_)},
          outboxes_{players.outboxes},
          sight_{sight},
          viewer_{sight.sight.viewer} {}

    Result<Explanation> run(Slot slot) {
        Explanation result;
        result.was_seen = state_of(slot).seen;
        result.reason = reason_for(slot);
        if (!viewer_.failure.ok()) return viewer_.failure;
        result.sees = is_seen(result.reason);
        const RuleSetSlot applies = world_.identity(slot).rule_set;
        result.rule_set = world_.rule_sets().id(world_.in_force(applies));
        if (applies != inherited) result.rule_set_from = world_.identity_ids()[world_.rule_set_source(slot)];

        findings_.has_dead_zone = has_dead_zone(slot);
        if (const RuleSet* rule_set = world_.rules(applies)) {
            consider(rule_set->rules, slot, result);
            if (result.reason == Reason::rule_passed) find_passing(rule_set->rules, slot);
        }
        if (!result.range) result.nearest_anchor = nearest_anchor(slot, {}, 0).anchor;
        if (result.was_seen && outboxes_.is_on()) result.update = outboxes_.describe(player_, slot);
        result.sentence =
            put_into_words(result, findings_, world_, world_.player_ids()[player_], world_.identity_ids()[slot]);
        return result;
    }

private:
    struct Measured {
        std::optional<NearestAnchor> anchor;
        float range = 0;
        Vec3 position{};

        [[nodiscard]] float excess() const { return anchor ? anchor->distance - range : infinity; }
    };

    [[nodiscard]] PairState state_of(Slot slot) const { return view_.state_of(inputs_.index, slot, inputs_.now()); }

    [[nodiscard]] bool has_dead_zone(Slot slot) const {
        return dead_zone_state(world_, slot, [&](Slot each) { return state_of(each); }).seen;
    }

    Reason decide_alone(Slot slot) {
        return decide(
                   inputs_.rulebook, viewer_, slot, state_of(slot), [&](Slot each) { return has_dead_zone(each); },
                   Occasion::evaluation)
            .reason;
    }

    bool is_over_cap(Slot head) {
        return inputs_.rulebook[world_.identity(head).rule_set].cap && !state_of(head).seen &&
               is_counted(inputs_.rulebook, viewer_, head, decide_alone(head));
    }

    Reason reason_for(Slot slot) {
        if (world_.settings(player_).paused) return Reason::paused;
        const Hierarchy& hierarchy = world_.hierarchy();
        std::vector<Slot> ancestors;
        for (Slot above = hierarchy.parent(hierarchy.head(slot)); above != none; above = hierarchy.parent(above))
            ancestors.push_back(above);
        std::ranges::reverse(ancestors);
        for (const Slot head : ancestors) {
            bool seen = false;
            hierarchy.for_each_component(head,
                                         [&](Slot component) { seen = is_seen(decide_alone(component)) || seen; });
            if (!seen || (!state_of(head).wanted && is_over_cap(head))) return Reason::parent_hidden;
        }
        const Reason reason = decide_alone(slot);
        const PairState state = state_of(slot);
        if (!is_seen(reason)) return reason;
        if (state.wanted && !state.seen) return Reason::over_budget;
        return is_over_cap(hierarchy.head(slot)) ? Reason::over_cap : reason;
    }

    /// The anchor that is farthest within its range. `range` has yet to be scaled for the player.
    [[nodiscard]] Measured nearest_anchor(Slot slot, const DistanceRule& rule, float range) const {
        const float own_range = rule.scaled ? range * world_.settings(player_).range_scale : range;
        const Box target = box_at(world_.position(slot));
        const SpaceId space = world_.traits(slot).space;
        Measured best{std::nullopt, own_range};
        const auto offer = [&](PlayerSlot owner, const PlacedAnchor& placed, const AnchorSource& source,
                               float its_range) {
            if (placed.space != space || (placed.anchor.layer & rule.layer_mask) == 0) return;
            const float distance = std::sqrt(squared_gap(box_at(placed.anchor.position), target, rule.axes));
            const bool is_nearer = best.anchor && its_range == best.range && distance < best.anchor->distance;
            if (!is_nearer && distance - its_range >= best.excess()) return;
            NearestAnchor anchor{
                .player = world_.player_ids()[owner], .identity = {}, .viewpoint = {}, .distance = distance};
            if (source.identity == none) {
                anchor.viewpoint = source.viewpoint;
            } else {
                anchor.identity = world_.identity_ids()[source.identity];
            }
            best = {anchor, its_range, placed.anchor.position};
        };
        for (const auto& [owner, placed, source] : sight_.own) offer(owner, placed, source, own_range);
        if (rule.own_anchors) return best;
        for (const auto& [owner, placed, source] : sight_.borrowed) offer(owner, placed, source, range);
        return best;
    }

    /// None for a rule that would call the game's own again.
    std::optional<bool> ask(const Rule& rule, Slot slot) {
        AnswerTap untapped;
        const RulePtr compiled = compile(rule, {inputs_.rulebook.kernels(), inputs_.rulebook.outline_kernels(),
                                                inputs_.rulebook.sightlines(), untapped});
        if (compiled->footprint().calls_game()) return std::nullopt;
        return passes(*compiled, viewer_, slot, findings_.has_dead_zone);
    }

    /// The set passes. If only the game's own code can be why, and they are in several of its rules, none is named.
    void find_passing(std::span<const Rule> rules, Slot slot) {
        std::vector<const Rule*> possible;
        for (const Rule& rule : rules) {
            const std::optional<bool> answer = ask(rule, slot);
            if (answer == true) possible.clear();
            if (answer != false) possible.push_back(&rule);
            if (answer == true) break;
        }
        if (possible.size() != 1) return;
        findings_.passing = possible.front();
        findings_.passing_number = static_cast<std::size_t>(possible.front() - rules.data()) + 1;
    }

    [[nodiscard]] std::optional<BlockedRay> find_blocked(const SightRule& rule, Vec3 anchor, Slot slot) const {
        const Vec3 from = offset_by(anchor, rule.eyes.empty() ? Vec3{} : rule.eyes.front());
        const Vec3 to = offset_by(world_.position(slot), rule.targets.empty() ? Vec3{} : rule.targets.front());
        const std::optional<OccluderId> occluder = inputs_.rulebook.sightlines().occlusion.find_blocker(
            {world_.traits(slot).space, rule.occluder_mask}, from, to);
        return occluder ? std::optional{BlockedRay{from, to, *occluder}} : std::nullopt;
    }

    void consider(std::span<const Rule> rules, Slot slot, Explanation& result) {
        for (const Rule& rule : rules) {
            consider(parts_of(rule), slot, result);
            const std::optional<DistanceRule> ranged = range_in(rule);
            const bool is_shape =
                rule.kind() == RuleKind::volume || rule.kind() == RuleKind::reach || rule.kind() == RuleKind::camera;
            bool fails = false;
            if (is_shape || (ranged && rule.kind() != RuleKind::distance)) {
                const std::optional<bool> answer = ask(rule, slot);
                if (answer) findings_.shapes.push_back({&rule, *answer});
                fails = !answer.value_or(true);
            }
            if (!ranged) continue;
            const DistanceRule& distance = *ranged;
            const float unscaled = findings_.has_dead_zone ? distance.distance + distance.dead_zone : distance.distance;
            const Measured measured = nearest_anchor(slot, distance, unscaled * world_.traits(slot).range_scale);
            if (rule.kind() == RuleKind::sight && fails && measured.excess() <= 0 && !result.blocked)
                result.blocked = find_blocked(*rule.as<SightRule>(), measured.position, slot);
            if (result.range && measured.excess() >= Measured{result.nearest_anchor, *result.range}.excess()) continue;
            result.range = measured.range;
            result.nearest_anchor = measured.anchor;
        }
    }

    const ViewInputs& inputs_;
    const World& world_;
    PlayerSlot player_;
    const View& view_;
    const Outboxes& outboxes_;
    const ExplainedSight& sight_;
    Viewer viewer_;
    Findings findings_;
};

}  // namespace

Result<Explanation> explain(const Players& players, const ExplainedSight& sight, Slot identity) {
    return Explainer{players, sight}.run(identity);
}

}  // namespace purview::detail
