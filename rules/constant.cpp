// `always` and `never`.
#include "rules/compiled_rule.hpp"

namespace purview::detail {
namespace {

class Constant final : public CompiledRule {
public:
    explicit Constant(bool passes)
        : CompiledRule{{.search = {.breadth = passes ? Breadth::all_spaces : Breadth::nothing}}, per_call},
          passes_{passes} {}

    [[nodiscard]] std::optional<bool> verdict(const Known& /*known*/) const override { return passes_; }

    void strike_passing(Viewer& /*viewer*/, const Targets& /*targets*/, std::span<Probe> probes) const override {
        if (passes_) strike_all(probes);
    }

private:
    bool passes_;
};

}  // namespace

RulePtr compile(const AlwaysRule& /*rule*/, const RuleContext& /*context*/) { return std::make_unique<Constant>(true); }
RulePtr compile(const NeverRule& /*rule*/, const RuleContext& /*context*/) { return std::make_unique<Constant>(false); }

}  // namespace purview::detail
