#include "tests/sequences/call.hpp"

namespace purview::test {

Answer answer(const Status& status) {
    if (status.ok()) return {};
    return {.faults = {status.code()}, .rule_threw = status.code() == StatusCode::rule_threw};
}

Answer answer(const BatchStatus& status) { return {.value = show(status)}; }

Answer answer(const Report& report) {
    Answer made = answer(report.status());
    if (made.rule_threw) made.faults.clear();
    made.value = show_events(report);
    return made;
}

Answer answer(const Events& events) {
    std::vector<PlayerDelta> views;
    views.reserve(events.deltas.size());
    for (const Delta& one : events.deltas) {
        views.push_back({one.player, one.exited, one.entered, one.despawned, one.tiers, one.appeared, one.vanished});
    }
    return answer(Report{views, events.woke, events.slept, Status{}});
}

Answer answer(const std::vector<Explanation>& choices) {
    Answer made{.value = show(choices.front())};
    for (const Explanation& choice : choices) made.alternatives.push_back(show(choice));
    return made;
}

Answer validated(Answer answer, const Engine& engine) {
    if (const Status status = engine.validate(); !status.ok()) {
        answer.value.insert(0, std::string{"validate() says: "}.append(status.message()).append(". "));
    }
    return answer;
}

}  // namespace purview::test
