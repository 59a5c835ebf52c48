// No call can break an invariant, so this test reaches into the engine's state and breaks one by hand.
#include <string>

#include "engine/engine_state.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

detail::Pages& pages_of(Engine& engine);

/// The arguments of an explicit instantiation may name private members.
template <auto State>
struct PageAccess {
    friend detail::Pages& pages_of(Engine& engine) { return (engine.*State)->index.pages; }
};
template struct PageAccess<&Engine::state_>;

TEST_CASE("validate names an invariant that is broken") {
    Engine engine = Engine::create({.threads = 1}).value();
    engine.set_default_rule_set(engine.add_rule_set({.rules = {DistanceRule{}}}).value()).check();
    engine.add_player({1}).check();
    engine.spawn({10}, {.owner = PlayerId{1}}).check();
    engine.spawn({20}, {.position = {1, 0, 0}}).check();
    engine.tick().status().check();
    REQUIRE(engine.validate().ok());

    detail::Pages& pages = pages_of(engine);
    for (detail::PageId page{}; page < pages.bound(); ++page) {
        auto& holders = pages.details(page).holders;
        if (!holders.empty()) ++*holders.data();
    }
    const Status status = engine.validate();
    CHECK(status.code() == StatusCode::internal_error);
    CHECK(std::string{status.message()} == "it must hold that a page knows its holders");
}

}  // namespace purview::test
