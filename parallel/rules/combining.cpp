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

Footprint footprint_of_any(const Parts& parts) {
    Footprint footprint;
    for (const CriterionPtr& part : parts) footprint = footprint.either(part->footprint());
    return footprint;
}

// What passes all parts, and is neither near, nor in an area, nor in a shared group for any, is within the breadth of
// each.
Footprint footprint_of_all(const Parts& parts) {
    Footprint footprint = footprint_of_any(parts);
    footprint.wide = std::ranges::all_of(parts, [](const CriterionPtr& part) { return part->footprint().wide; });
    footprint.certain = std::ranges::all_of(parts, [](const CriterionPtr& part) { return part->footprint().certain; });
    return footprint;
}

/// Leaves in each probe the lanes that pass, rather than those that fail.
void keep_passing(const Criterion& criterion, Viewer& viewer, const Targets& targets, std::span<Probe> probes) {
    ProbeCopy failing{probes};
    criterion.strike_passing(viewer, targets, failing.all());
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~failing[i].lanes;
}

class Combination : public Criterion {
public:
    Combination(Footprint (*combine)(const Parts&), Parts parts)
        : Criterion{combine(parts), parts.back()->cost()}, parts_{std::move(parts)} {}

    void list_areas(const Viewer& viewer, const Targets& targets, float grain, Vector<Box>& areas) const override {
        for (const CriterionPtr& part : parts_) part->list_areas(viewer, targets, grain, areas);
    }

protected:
    [[nodiscard]] const Parts& parts() const { return parts_; }

private:
    Parts parts_;
};

class AnyOf final : public Combination {
public:
    explicit AnyOf(Parts parts) : Combination{footprint_of_any, std::move(parts)} {}

    [[nodiscard]] Breadth breadth(const Viewer& viewer) const override {
        Breadth widest = Breadth::nothing;
        for (const CriterionPtr& part : parts()) widest = std::max(widest, part->breadth(viewer));
        return widest;
    }
    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        for (const CriterionPtr& part : parts()) part->strike_passing(viewer, targets, probes);
    }
};

class AllOf final : public Combination {
public:
    explicit AllOf(Parts parts) : Combination{footprint_of_all, std::move(parts)} {}

    [[nodiscard]] Breadth breadth(const Viewer& viewer) const override {
        Breadth narrowest = Breadth::all_spaces;
        for (const CriterionPtr& part : parts()) narrowest = std::min(narrowest, part->breadth(viewer));
        return narrowest;
    }
    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        ProbeCopy passing{probes};
        for (const CriterionPtr& part : parts()) keep_passing(*part, viewer, targets, passing.all());
        for (std::size_t i = 0; i < probes.size(); ++i) probes[i].lanes &= ~passing[i].lanes;
    }
};

class Not final : public Criterion {
public:
    explicit Not(CriterionPtr part) : Criterion{inverse(part->footprint()), part->cost()}, part_{std::move(part)} {}

    void strike_passing(Viewer& viewer, const Targets& targets, std::span<Probe> probes) const override {
        keep_passing(*part_, viewer, targets, probes);
    }

private:
    static Footprint inverse(Footprint footprint) {
        footprint.wide = !footprint.certain;
        footprint.certain = false;
        return footprint;
    }

    CriterionPtr part_;
};

}  // namespace

CriterionPtr compile(const AnyOfRule& rule, const Setting& setting) {
    Parts parts = compile_parts(rule.rules, setting);
    if (parts.empty()) return compile(NeverRule{}, setting);
    if (footprint_of_any(parts).certain) return compile(AlwaysRule{}, setting);
    return parts.size() == 1 ? std::move(parts.front()) : std::make_unique<AnyOf>(std::move(parts));
}

CriterionPtr compile(const AllOfRule& rule, const Setting& setting) {
    Parts parts = compile_parts(rule.rules, setting);
    if (parts.empty()) return compile(AlwaysRule{}, setting);
    return parts.size() == 1 ? std::move(parts.front()) : std::make_unique<AllOf>(std::move(parts));
}

CriterionPtr compile(const NotRule& rule, const Setting& setting) {
    Setting inner = setting;
    inner.inverted = !setting.inverted;
    return std::make_unique<Not>(compile(rule.rule, inner));
}

}  // namespace purview::detail
