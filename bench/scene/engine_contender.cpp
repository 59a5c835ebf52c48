#include "bench/scene/engine_contender.hpp"

#include <cstddef>
#include <variant>

namespace purview::bench {

void EngineContender::apply(const Step& step) {
    for (const Command& change : step.changes) engine_.apply(change).status.check();
    if (step.single_moves) {
        for (std::size_t nth = 0; nth < step.moved.size(); ++nth)
            engine_.set_position(step.moved[nth], step.positions[nth]).check();
    } else if (!step.moved.empty()) {
        engine_.set_positions(step.moved, step.positions).check();
    }
    found_.clear();
    for (const Query& query : step.queries) found_.push_back(ask(query));
}

std::vector<IdentityId> EngineContender::ask(const Query& query) {
    return std::get<std::vector<IdentityId>>(make(query.as_command()).value);
}

Report EngineContender::evaluate(const Command& evaluation) { return std::get<Report>(make(evaluation).value); }

Report EngineContender::tick() { return std::get<Report>(make(command::Tick{}).value); }

CommandResult EngineContender::make(const Command& command) {
    CommandResult result = engine_.apply(command);
    result.status.check();
    return result;
}

}  // namespace purview::bench
