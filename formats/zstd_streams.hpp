// Traces whose names end in .zst.
#pragma once

#include <istream>
#include <memory>
#include <string>

#include "purview/engine.hpp"

namespace purview::formats {

[[nodiscard]] inline bool is_compressed(const std::string& path) { return path.ends_with(".zst"); }

/// Reading it throws `InputError` where `compressed` is damaged. One that is cut off reads as text that is.
[[nodiscard]] std::unique_ptr<std::istream> decompressed(std::string name, std::unique_ptr<std::istream> compressed);

/// As `Engine::create`, but a `record_to` may end in .zst. Throws `Error` at a refusal.
[[nodiscard]] Engine create_engine(Config config);

}  // namespace purview::formats
