// `always` and `never`.
#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class Always final : public Criterion {
    [[nodiscard]] Reach reach() const override { return {.scope = Scope::everywhere}; }
    void strike_passing(Viewer& /*viewer*/, std::span<Probe> probes) const override {
        for (Probe& probe : probes) probe.lanes = 0;
    }
};

class Never final : public Criterion {
    [[nodiscard]] Reach reach() const override { return {.scope = Scope::nowhere}; }
    void strike_passing(Viewer& /*viewer*/, std::span<Probe> /*probes*/) const override {}
};

}  // namespace

CriterionPtr compile(const AlwaysRule& /*rule*/) { return std::make_unique<Always>(); }
CriterionPtr compile(const NeverRule& /*rule*/) { return std::make_unique<Never>(); }

}  // namespace purview::detail
