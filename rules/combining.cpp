// `any_of`, `all_of` and `not`.
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "rules/compiled_rule.hpp"

namespace purview::detail {
namespace {

/// Cheapest first.
using Parts = std::vector<RulePtr>;

Parts compile_parts(std::span<const Rule> rules, const RuleContext& context) {
    Parts parts;
    for (const Rule& rule : rules) {
        RulePtr part = compile(rule, context);
        const auto place = std::ranges::upper_bound(parts, part->cost(), {}, &CompiledRule::cost);
        parts.insert(place, std::move(part));
    }
    return parts;
}

/// Leaves in each probe the lanes that pass, rather than those that fail.
void keep_passing(const CompiledRule& rule, Viewer& viewer, const Targets& targets, std::span<Probe> probes) {
    ProbeCopy failing{probes};
    rule.strike_passing(viewer, targets, failing.all());
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~failing[i].lanes;
}

/// `any_of` if one passing part is `Decisive`, and `all_of` if one failing part is. It has several parts.
template <bool Decisive>
class Combination final : public CompiledRule {
public:
    explicit Combination(Parts parts) : CompiledRule{combine(parts), parts.back()->cost()}, parts_{std::move(parts)} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        std::optional<bool> result = !Decisive;
        for (const RulePtr& part : parts_) {
            const std::optional<bool> own = part->verdict(known);
            if (own == Decisive) return own;
            if (!own) result.reset();
        }
        return result;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        if constexpr (Decisive) {
            for (const RulePtr& part : parts_) part->strike_passing(viewer, targets, probes);
        } else {
            ProbeCopy passing{probes};
            for (const RulePtr& part : parts_) keep_passing(*part, viewer, targets, passing.all());
            for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~passing[i].lanes;
        }
    }

private:
    static Footprint combine(const Parts& parts) {
        Footprint footprint = parts.front()->footprint();
        for (const RulePtr& part : std::span{parts}.subspan(1))
            Decisive ? footprint.add_alternative(part->footprint()) : footprint.add_condition(part->footprint());
        return footprint;
    }

    Parts parts_;
};

template <bool Decisive>
RulePtr combine(std::span<const Rule> rules, const RuleContext& context) {
    const auto constant = [&](bool passes) {
        return passes ? compile(AlwaysRule{}, context) : compile(NeverRule{}, context);
    };
    Parts parts = compile_parts(rules, context);
    if (std::ranges::any_of(parts, [](const RulePtr& part) { return part->verdict({}) == Decisive; }))
        return constant(Decisive);
    if (parts.empty()) return constant(!Decisive);
    return parts.size() == 1 ? std::move(parts.front()) : std::make_unique<Combination<Decisive>>(std::move(parts));
}

class Not final : public CompiledRule {
public:
    explicit Not(RulePtr part) : CompiledRule{inverse(*part), part->cost()}, part_{std::move(part)} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& known) const override {
        const std::optional<bool> inner = part_->verdict(known);
        return inner ? std::optional{!*inner} : std::nullopt;
    }

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        keep_passing(*part_, viewer, targets, probes);
    }

private:
    static Footprint inverse(const CompiledRule& part) {
        Footprint footprint = part.footprint();
        footprint.search = {.breadth = part.verdict({}) == true ? Breadth::nothing : Breadth::all_spaces};
        return footprint;
    }

    RulePtr part_;
};

}  // namespace

RulePtr compile(const AnyOfRule& rule, const RuleContext& context) { return combine<true>(rule.rules, context); }
RulePtr compile(const AllOfRule& rule, const RuleContext& context) { return combine<false>(rule.rules, context); }

RulePtr compile(const NotRule& rule, const RuleContext& context) {
    RuleContext inner = context;
    inner.inverted = !context.inverted;
    return std::make_unique<Not>(compile(rule.rule, inner));
}

}  // namespace purview::detail
