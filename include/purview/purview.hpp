// Purview tells a game server, every tick, which networked identities entered and left each player's view.
// This header brings in the whole interface; start reading at engine.hpp.
#pragma once

#include "purview/engine.hpp"  // IWYU pragma: export
#include "purview/limits.hpp"  // IWYU pragma: export
