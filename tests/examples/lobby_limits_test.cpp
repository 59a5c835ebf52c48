#include "examples/lobby/server.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a lobby for more players than ENet can hold is refused, with the limit") {
    const auto host = [](std::size_t players) {
        return lobby::Server{{.address = {.port = 0}, .most_players = players, .critters = 0}}.port();
    };
    CHECK(host(4'095) != 0);
    CHECK_THROWS_WITH(host(4'096), "ENet takes at most 4095 peers on one socket, and 4096 were asked for");
}

}  // namespace purview::test
