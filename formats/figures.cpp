#include "formats/figures.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace purview::formats {

std::string grouped(double number) {
    std::string digits = std::to_string(std::llround(number));
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string counted(std::uint64_t count, const std::string& one, const std::string& many) {
    const std::string plural = many.empty() ? one + 's' : many;
    return grouped(count) + ' ' + (count == 1 ? one : plural);
}

std::string figure(double number) {
    if (number >= 100 || number <= 0) return grouped(number);
    constexpr int most_decimals = 6;
    const int decimals = std::min(2 - static_cast<int>(std::floor(std::log10(number))), most_decimals);
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << number;
    return text.str();
}

std::string brief(double number) {
    std::ostringstream text;
    text << number;
    return text.str();
}

std::string bar(double share, std::size_t width) {
    const double filled = share > 0 ? std::min(share, 1.0) : 0;
    return std::string(static_cast<std::size_t>(std::lround(filled * static_cast<double>(width))), '#');
}

}  // namespace purview::formats
