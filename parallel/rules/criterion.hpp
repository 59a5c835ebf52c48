// A rule as the evaluator runs it: a function on masks. A new kind of rule is a file here with a `compile`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "purview/rules.hpp"
#include "spatial/anchor_set.hpp"
#include "spatial/kernels.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

/// The player whom a rule is asked about.
struct Viewer {
    const AnchorSet* anchors = nullptr;
    /// Rules add the distances that they measure.
    std::uint64_t candidates = 0;
};

/// Where the identities that pass a rule can be. The fields after `scope` matter only if that is `near`.
struct Reach {
    Scope scope = Scope::nowhere;
    /// How far from an anchor an identity can enter, and how far it can stay.
    float enter = 0, stay = 0;
    /// Whether that bound holds along y, and along z. It always holds along x.
    bool bounds_y = true, bounds_z = true;
    /// The anchors that count.
    LayerMask layers = 0;

    /// The reach of a rule that passes wherever either does.
    [[nodiscard]] Reach either(const Reach& other) const {
        return {std::max(scope, other.scope), std::max(enter, other.enter), std::max(stay, other.stay),
                bounds_y && other.bounds_y,   bounds_z && other.bounds_z,   layers | other.layers};
    }
};

class Criterion {
public:
    Criterion() = default;
    Criterion(const Criterion&) = delete;
    Criterion& operator=(const Criterion&) = delete;
    virtual ~Criterion() = default;

    [[nodiscard]] virtual Reach reach() const = 0;
    /// Strikes the lanes that pass from 1 to `probe_batch` probes. Many workers call it at once.
    virtual void strike_passing(Viewer& viewer, std::span<Probe> probes) const = 0;
};

using CriterionPtr = std::unique_ptr<const Criterion>;

CriterionPtr compile(const AlwaysRule& rule);
CriterionPtr compile(const NeverRule& rule);
CriterionPtr compile(const DistanceRule& rule, const Kernels& kernels);
CriterionPtr compile(const Rule& rule, const Kernels& kernels);
/// Passes if any of `rules` does.
CriterionPtr compile_any_of(std::span<const Rule> rules, const Kernels& kernels);

}  // namespace purview::detail
