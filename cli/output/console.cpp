#include "cli/output/console.hpp"

#include <algorithm>
#include <cerrno>
#include <iomanip>
#include <stdexcept>
#include <string>
#include <system_error>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace purview::cli {

using formats::bar;

void Console::say(std::string_view message) const { err << "purview: " + formats::printable(message) + '\n'; }

void Console::check_output() const {
    if (out) return;
    const std::string cause = errno == 0 ? "" : ": " + std::generic_category().message(errno);
    throw std::runtime_error{"cannot write to standard output" + cause};
}

bool standard_error_is_terminal() {
#ifdef _WIN32
    return _isatty(2) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

std::string_view build_description() { return PURVIEW_BUILD; }

ProgressLine::~ProgressLine() {
    if (width_ != 0) console_.err << '\r' << std::setw(static_cast<int>(width_)) << "" << '\r' << std::flush;
}

void ProgressLine::show(double done, std::string_view activity) {
    constexpr std::size_t bar_width = 24;
    constexpr std::chrono::milliseconds pause{100};
    const auto now = std::chrono::steady_clock::now();
    if (!console_.interactive || now < next_draw_) return;
    next_draw_ = now + pause;

    std::string filled = bar(done, bar_width);
    filled.resize(bar_width, '.');
    std::string line = '[' + filled + "] " + std::string{activity};
    width_ = std::max(width_, line.size());
    line.resize(width_, ' ');
    console_.err << '\r' + line << std::flush;
}

}  // namespace purview::cli
