// Clients that keep a scene graph from deltas alone.
#pragma once

#include <string>

#include "tests/sequences/script.hpp"

namespace purview::test {

/// Plays the script on an engine that always reports objects and parents, with a client for each player. The result is
/// empty if no client ever frees an object that has children, and each has the server's parents after every tick.
[[nodiscard]] std::string check_clients(Script& script);

}  // namespace purview::test
