#include <iostream>

#include "cli/command_line.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#endif

namespace {

void set_up_streams() {
#ifdef _WIN32
    // Text mode would change line endings, and end the input at the first byte 0x1A.
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    // The console outlives the command.
    static const UINT code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
#endif
    std::ios::sync_with_stdio(false);
}

}  // namespace

int main(int argc, char** argv) {
    set_up_streams();
    const purview::cli::Console console{std::cout, std::cerr, purview::cli::standard_error_is_terminal()};
    return purview::cli::run_command_line({argv + 1, argv + argc}, console);
}
