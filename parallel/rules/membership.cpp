// `same_space`, `same_group` and `in_group`.
#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class SameSpace final : public Criterion {
public:
    SameSpace() : Criterion{{.wide = true, .by_space = true}, per_call} {}

    [[nodiscard]] Breadth breadth(const Viewer& /*viewer*/) const override { return Breadth::own_spaces; }
    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        viewer.for_each_anchor_set(targets.space, [&](const AnchorSet& /*anchors*/) { strike_all(probes); });
    }
};

class SameGroup final : public Criterion {
public:
    SameGroup() : Criterion{{.by_group = true}, per_lane} {}

    void strike_passing(Viewer& viewer, const Targets& /*targets*/, std::span<Probe> probes) const override {
        const Groups& groups = viewer.world->groups();
        if (groups.players.of(viewer.player).empty()) return;
        strike_each(probes,
                    [&](Slot slot, bool /*was_seen*/) { return groups.have_one_in_common(viewer.player, slot); });
    }
};

class InGroup final : public Criterion {
public:
    explicit InGroup(GroupId group)
        : Criterion{{.wide = true, .named_groups = Footprint::bit_of(group)}, per_call}, group_{group} {}

    [[nodiscard]] Breadth breadth(const Viewer& viewer) const override {
        return is_member(viewer) ? Breadth::all_spaces : Breadth::nothing;
    }
    void strike_passing(Viewer& viewer, const Targets& /*targets*/, std::span<Probe> probes) const override {
        if (is_member(viewer)) strike_all(probes);
    }

private:
    [[nodiscard]] bool is_member(const Viewer& viewer) const {
        const Groups& groups = viewer.world->groups();
        return groups.players.between(viewer.player, groups.find(group_)).is(Role::member);
    }

    GroupId group_;
};

}  // namespace

CriterionPtr compile(const SameSpaceRule& /*rule*/, const Setting& /*setting*/) {
    return std::make_unique<SameSpace>();
}
CriterionPtr compile(const SameGroupRule& /*rule*/, const Setting& /*setting*/) {
    return std::make_unique<SameGroup>();
}
CriterionPtr compile(const InGroupRule& rule, const Setting& /*setting*/) {
    return std::make_unique<InGroup>(rule.group);
}

}  // namespace purview::detail
