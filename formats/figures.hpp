// Numbers, for people to read.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>

namespace purview::formats {

/// Rounded, as "1,234,567".
[[nodiscard]] std::string grouped(double number);
[[nodiscard]] std::string grouped(std::integral auto number) { return grouped(static_cast<double>(number)); }
/// With its noun, as "1 thread" or "10,000 threads".
[[nodiscard]] std::string counted(std::uint64_t count, const std::string& one, const std::string& many = {});
/// To three significant digits and without an exponent, as "0.0123" or "1,230".
[[nodiscard]] std::string figure(double number);
/// Without trailing zeros, as "35" or "17.5".
[[nodiscard]] std::string brief(double number);
/// `share` of `width` marks.
[[nodiscard]] std::string bar(double share, std::size_t width);

}  // namespace purview::formats
