// `any_of`, `all_of` and `not`.
#include <vector>

#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

/// Cheapest first, and never empty.
using Parts = std::vector<CriterionPtr>;

Parts compile_parts(std::span<const Rule> rules, const Setting& setting) {
    Parts parts;
    for (const Rule& rule : rules) {
        CriterionPtr part = compile(rule, setting);
        const auto place = std::ranges::upper_bound(parts, part->cost(), {}, &Criterion::cost);
        parts.insert(place, std::move(part));
    }
    return parts;
}

Reach reach_of_any(const Parts& parts) {
    Reach reach;
    for (const CriterionPtr& part : parts) reach = reach.either(part->reach());
    return reach;
}

// What passes all parts, and is neither near nor in a shared group for any, is within the breadth of each.
Reach reach_of_all(const Parts& parts) {
    Reach reach = reach_of_any(parts);
    reach.wide = std::ranges::all_of(parts, [](const CriterionPtr& part) { return part->reach().wide; });
    reach.certain = std::ranges::all_of(parts, [](const CriterionPtr& part) { return part->reach().certain; });
    return reach;
}

/// Leaves in each probe the lanes that pass, rather than those that fail.
void keep_passing(const Criterion& criterion, Viewer& viewer, const Targets& targets, std::span<Probe> probes) {
    ProbeCopy failing{probes};
    criterion.strike_passing(viewer, targets, failing.all());
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~failing[i].lanes;
}

class AnyOf final : public Criterion {
public:
    explicit AnyOf(Parts parts) : Criterion{reach_of_any(parts), parts.back()->cost()}, parts_{std::move(parts)} {}

    [[nodiscard]] Breadth breadth(const Viewer& viewer) const override {
        Breadth widest = Breadth::nothing;
        for (const CriterionPtr& part : parts_) widest = std::max(widest, part->breadth(viewer));
        return widest;
    }
    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        for (const CriterionPtr& part : parts_) part->strike_passing(viewer, targets, probes);
    }

private:
    Parts parts_;
};

class AllOf final : public Criterion {
public:
    explicit AllOf(Parts parts) : Criterion{reach_of_all(parts), parts.back()->cost()}, parts_{std::move(parts)} {}

    [[nodiscard]] Breadth breadth(const Viewer& viewer) const override {
        Breadth narrowest = Breadth::all_spaces;
        for (const CriterionPtr& part : parts_) narrowest = std::min(narrowest, part->breadth(viewer));
        return narrowest;
    }
    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        ProbeCopy passing{probes};
        for (const CriterionPtr& part : parts_) keep_passing(*part, viewer, targets, passing.all());
        for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~passing[i].lanes;
    }

private:
    Parts parts_;
};

class Not final : public Criterion {
public:
    explicit Not(CriterionPtr part) : Criterion{inverse(part->reach()), part->cost()}, part_{std::move(part)} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        keep_passing(*part_, viewer, targets, probes);
    }

private:
    static Reach inverse(Reach reach) {
        reach.wide = !reach.certain;
        reach.certain = false;
        return reach;
    }

    CriterionPtr part_;
};

}  // namespace

CriterionPtr compile(const AnyOfRule& rule, const Setting& setting) {
    Parts parts = compile_parts(rule.rules, setting);
    if (parts.empty()) return compile(NeverRule{}, setting);
    if (reach_of_any(parts).certain) return compile(AlwaysRule{}, setting);
    return parts.size() == 1 ? std::move(parts.front()) : std::make_unique<AnyOf>(std::move(parts));
}

CriterionPtr compile(const AllOfRule& rule, const Setting& setting) {
    Parts parts = compile_parts(rule.rules, setting);
    if (parts.empty()) return compile(AlwaysRule{}, setting);
    return parts.size() == 1 ? std::move(parts.front()) : std::make_unique<AllOf>(std::move(parts));
}

CriterionPtr compile(const NotRule& rule, const Setting& setting) {
    return std::make_unique<Not>(compile(rule.rule, {setting.kernels, !setting.inverted}));
}

}  // namespace purview::detail
