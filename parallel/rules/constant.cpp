// `always` and `never`.
#include "parallel/rules/criterion.hpp"

namespace purview::detail {
namespace {

class Constant final : public Criterion {
public:
    explicit Constant(bool passes) : Criterion{{.wide = passes, .certain = passes}, per_call} {}

    void strike_passing(Viewer& /*viewer*/, const Targets& /*targets*/, std::span<Probe> probes) const override {
        if (footprint().certain) strike_all(probes);
    }
};

}  // namespace

CriterionPtr compile(const AlwaysRule& /*rule*/, const Setting& /*setting*/) {
    return std::make_unique<Constant>(true);
}
CriterionPtr compile(const NeverRule& /*rule*/, const Setting& /*setting*/) {
    return std::make_unique<Constant>(false);
}

}  // namespace purview::detail
