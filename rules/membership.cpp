// `same_space`, `same_group` and `in_group`.
#include "rules/compiled_rule.hpp"

namespace purview::detail {
namespace {

class SameSpace final : public CompiledRule {
public:
    SameSpace() : CompiledRule{{.search = {.breadth = Breadth::own_spaces}}, per_call} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        return known.near ? std::optional{true} : std::nullopt;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        if (viewer.has_anchor_in(targets.space)) strike_all(probes);
    }
};

class SameGroup final : public CompiledRule {
public:
    SameGroup() : CompiledRule{{.search = {.by_shared_group = true}, .reads_shared_groups = true}, per_lane} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override { return known.shares_a_group; }

    void strike_passing(Viewer& viewer, const Targets& /*targets*/, std::span<Probe> probes) const override {
        const World& world = *viewer.world;
        if (world.groups().players.of(viewer.player).empty()) return;
        strike_each(probes, [&](Slot slot, bool /*was_seen*/) {
            return world.groups().have_one_in_common(viewer.player, world.traits(slot).joiner);
        });
    }
};

class InGroup final : public CompiledRule {
public:
    explicit InGroup(GroupId group)
        : CompiledRule{{.search = {.by_named_group = true}, .named_groups = {group}}, per_call}, group_{group} {}

    void strike_passing(Viewer& viewer, const Targets& /*targets*/, std::span<Probe> probes) const override {
        if (viewer.world->groups().is_member(viewer.player, group_)) strike_all(probes);
    }

private:
    GroupId group_;
};

}  // namespace

RulePtr compile(const SameSpaceRule& /*rule*/, const RuleContext& /*context*/) { return std::make_unique<SameSpace>(); }
RulePtr compile(const SameGroupRule& /*rule*/, const RuleContext& /*context*/) { return std::make_unique<SameGroup>(); }
RulePtr compile(const InGroupRule& rule, const RuleContext& /*context*/) {
    return std::make_unique<InGroup>(rule.group);
}

}  // namespace purview::detail
