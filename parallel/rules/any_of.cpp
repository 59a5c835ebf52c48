#include <vector>

#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class AnyOf final : public Criterion {
public:
    AnyOf(std::span<const Rule> rules, const Kernels& kernels) {
        for (const Rule& rule : rules) parts_.push_back(compile(rule, kernels));
    }

private:
    [[nodiscard]] Reach reach() const override {
        Reach all;
        for (const CriterionPtr& part : parts_) all = all.either(part->reach());
        return all;
    }

    void strike_passing(Viewer& viewer, std::span<Probe> probes) const override {
        for (const CriterionPtr& part : parts_) part->strike_passing(viewer, probes);
    }

    std::vector<CriterionPtr> parts_;
};

}  // namespace

CriterionPtr compile_any_of(std::span<const Rule> rules, const Kernels& kernels) {
    return rules.size() == 1 ? compile(rules.front(), kernels) : std::make_unique<AnyOf>(rules, kernels);
}

}  // namespace purview::detail
