#include "tests/sequences/call.hpp"

namespace purview::test {

Answer answer(const Status& status) { return status.ok() ? Answer{} : Answer{.faults = {status.code()}}; }

Answer answer(const BatchStatus& status) { return {.value = show(status)}; }

Answer answer(const std::vector<Delta>& deltas) {
    std::vector<PlayerDelta> views;
    views.reserve(deltas.size());
    for (const Delta& delta : deltas) views.push_back({delta.player, delta.exited, delta.entered, delta.despawned});
    return answer(Report{views});
}

Answer validated(Answer answer, const Engine& engine) {
    if (const Status status = engine.validate(); !status.ok()) {
        answer.value.insert(0, std::string{"validate() says: "}.append(status.message()).append(". "));
    }
    return answer;
}

}  // namespace purview::test
