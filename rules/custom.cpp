// The caller's own predicate.
#include <exception>
#include <string>

#include "rules/compiled_rule.hpp"
#include "rules/rule_scope.hpp"

namespace purview::detail {
namespace {

class Custom final : public CompiledRule {
public:
    Custom(const CustomRule& rule, bool inverted, const AnswerTap& tap)
        : CompiledRule{{.search = {.breadth = Breadth::all_spaces}, .is_volatile = true, .custom = true},
                       per_callback + rule.complexity},
          rule_{rule},
          inverted_{inverted},
          tap_{tap} {}

    void strike_passing(Viewer& viewer, const Targets& /*targets*/, std::span<Probe> probes) const override {
        const RuleScope scope{*viewer.world};
        strike_each(probes, [&](Slot slot, bool was_seen) {
            return ask(viewer, viewer.world->identity_ids()[slot], was_seen);
        });
    }

private:
    bool ask(Viewer& viewer, IdentityId id, bool was_seen) const {
        const PlayerId player = viewer.world->player_ids()[viewer.player];
        const bool favouring = was_seen != inverted_;
        ++viewer.custom_calls;
        const auto fail = [&](const char* what) {
            if (tap_.log != nullptr) log(viewer, id, record::Reply::threw);
            if (!viewer.failure.ok()) return;
            viewer.failure =
                Status{StatusCode::rule_threw, "a custom rule threw for player " + std::to_string(player.value) +
                                                   " and identity " + std::to_string(id.value) + ": " + what};
        };
        try {
            const bool passes = rule_.passes(player, id, was_seen);
            if (tap_.log != nullptr && passes != favouring) [[unlikely]]
                log(viewer, id, passes ? record::Reply::yes : record::Reply::no);
            return passes;
        } catch (const std::exception& error) {
            fail(error.what());
        } catch (...) {
            fail("something that is no std::exception");
        }
        return favouring;
    }

    void log(const Viewer& viewer, IdentityId id, record::Reply reply) const {
        if (!tap_.log->is_open()) return;
        const World& world = *viewer.world;
        const RuleSetId rule_set = world.rule_sets().id(world.in_force(tap_.rule_set)).value_or(RuleSetId{});
        tap_.log->add({rule_set, tap_.rule, world.player_ids()[viewer.player], reply, id});
    }

    CustomRule rule_;
    bool inverted_;
    AnswerTap tap_;
};

}  // namespace

RulePtr compile(const CustomRule& rule, const RuleContext& context) {
    auto compiled = std::make_unique<Custom>(rule, context.inverted, context.tap);
    ++context.tap.rule;
    return compiled;
}

}  // namespace purview::detail
