#include "bench/baselines/rules.hpp"

#include <utility>

#include "bench/baselines/baselines.hpp"

namespace purview::bench::baseline {
namespace {

const DistanceRule& plain_distance(const Rule& rule) {
    const DistanceRule& distance = *rule.as<DistanceRule>();
    if (distance.own_anchors || !distance.scaled) throw Unsupported{"own anchors or unscaled rules"};
    return distance;
}

/// The one nested form that is known: a distance, and then a custom rule.
Range guarded_range(const std::vector<Rule>& all, float scale, IndexMaker make_index) {
    if (all.size() != 2 || all[0].kind() != RuleKind::distance || all[1].kind() != RuleKind::custom)
        throw Unsupported{"nested rules"};
    Range range{plain_distance(all[0]), scale, make_index};
    range.also = all[1].as<CustomRule>();
    return range;
}

}  // namespace

Rules::Rules(RuleSet rule_set, float scale, IndexMaker make_index) : source{std::move(rule_set)} {
    if (source.cap) throw Unsupported{"caps"};
    if (source.own_tiers || source.scale_tiers) throw Unsupported{"own or scaled tiers"};
    for (const Rule& rule : source.rules) {
        switch (rule.kind()) {
            case RuleKind::never: break;
            case RuleKind::always: open = true; break;
            case RuleKind::same_group: by_group = true; break;
            case RuleKind::same_space: by_space = true; break;
            case RuleKind::distance: ranges.emplace_back(plain_distance(rule), scale, make_index); break;
            case RuleKind::all_of:
                ranges.push_back(guarded_range(rule.as<AllOfRule>()->rules, scale, make_index));
                break;
            case RuleKind::volume:
            case RuleKind::reach:
            case RuleKind::camera: throw Unsupported{"shapes"};
            case RuleKind::cone: throw Unsupported{"cones"};
            case RuleKind::sight: throw Unsupported{"line of sight"};
            case RuleKind::any_of:
            case RuleKind::negation: throw Unsupported{"nested rules"};
            case RuleKind::in_group: throw Unsupported{"in_group"};
            case RuleKind::custom: throw Unsupported{"a custom rule without a distance"};
        }
    }
}

void Rules::insert(Space space, Point point) {
    for (const Range& range : ranges) range.index->insert(space, {range.flatten(point.position), point.slot});
    if (open) everywhere.push_back(point.slot);
    if (!by_space) return;
    if (space >= in_space.size()) in_space.resize(space + 1);
    in_space[space].push_back(point.slot);
}

void Rules::erase(Space space, Slot slot) {
    for (const Range& range : ranges) range.index->erase(slot);
    if (open) std::erase(everywhere, slot);
    if (by_space) std::erase(in_space[space], slot);
}

}  // namespace purview::bench::baseline
