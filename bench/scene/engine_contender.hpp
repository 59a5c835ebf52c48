// Plays a scene on the engine.
#pragma once

#include <vector>

#include "bench/scene/contender.hpp"
#include "formats/zstd_streams.hpp"
#include "purview/engine.hpp"

namespace purview::bench {

/// Throws `Error` if the engine refuses a call.
class EngineContender final : public Contender {
public:
    explicit EngineContender(const Config& config = {}) : engine_{formats::create_engine(config)} {}

    void apply(const Step& step) override;
    Report evaluate(const Command& evaluation) override;
    Report tick() override;

    [[nodiscard]] std::vector<IdentityId> ask(const Query& query);
    /// For each query of the last step.
    [[nodiscard]] const std::vector<std::vector<IdentityId>>& found() const { return found_; }

    [[nodiscard]] Engine& engine() { return engine_; }

private:
    CommandResult make(const Command& command);

    Engine engine_;
    std::vector<std::vector<IdentityId>> found_;
};

}  // namespace purview::bench
