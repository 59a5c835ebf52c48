#include <iostream>

#include "cli/command_line.hpp"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    const purview::cli::Console console{std::cout, std::cerr, purview::cli::standard_error_is_terminal()};
    return purview::cli::run_command_line({argv + 1, argv + argc}, console);
}
