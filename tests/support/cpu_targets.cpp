#include "tests/support/cpu_targets.hpp"

#include <hwy/targets.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace purview::test {

std::vector<std::string> cpu_targets() {
    std::vector<std::string> names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

Engine engine_on(const std::string& target, const Config& config) {
    // An engine picks its kernels once, when it is created.
    for (const std::int64_t candidate : hwy::SupportedAndGeneratedTargets()) {
        if (hwy::TargetName(candidate) == target) hwy::SetSupportedTargetsForTest(candidate);
    }
    Result<Engine> created = Engine::create(config);
    hwy::SetSupportedTargetsForTest(0);

    Engine engine = std::move(created).value();
    const std::string in_use{engine.stats().cpu_target};
    if (in_use != target) throw std::runtime_error{"asked for " + target + ", but the engine runs on " + in_use};
    return engine;
}

}  // namespace purview::test
