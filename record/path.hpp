// File names, as the standard library needs them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace purview::record {

/// Names are UTF-8 on every system. Given a plain string, MinGW's library would take each byte for a character.
inline std::filesystem::path path_of(std::string_view name) { return std::u8string{name.begin(), name.end()}; }

}  // namespace purview::record
