// with_local_server PROGRAM...: runs them side by side, each with a new server's URL, and prints what each printed.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <span>

#include "bench/zones/processes.hpp"

int main(int argc, char** argv) try {
    using namespace purview::bench;
    const LocalServer server;
    std::deque<Process> programs;
    for (const char* const path : std::span{argv + 1, argv + argc}) {
        programs.emplace_back([&](const Channel& parent) {
            dup2(parent.socket(), STDOUT_FILENO);
            execl(path, path, server.url().c_str(), nullptr);
        });
    }
    for (const Process& program : programs) {
        std::array<char, 4'096> text{};
        for (ssize_t count = 0; (count = read(program.socket(), text.data(), text.size())) > 0;)
            std::cout.write(text.data(), count);
        siginfo_t end{};
        waitid(P_PID, static_cast<id_t>(program.id()), &end, WEXITED | WNOWAIT);
        if (end.si_code != CLD_EXITED || end.si_status != 0) return 1;
    }
    std::cout << "all ended well\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
