#include "bench/zones/processes.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <thread>

namespace purview::bench {
namespace {

[[noreturn]] void fail_to(const char* what) { throw std::system_error{errno, std::generic_category(), what}; }

bool receive_all(int socket, void* into, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = recv(socket, static_cast<char*>(into) + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    return true;
}

std::string text_of(const std::filesystem::path& path) {
    std::string text;
    std::ifstream file{path};
    std::getline(file, text, '\0');
    return text;
}

double cpu_time(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
}

}  // namespace

void Channel::send(char kind, std::string_view message) const {
    const std::uint64_t size = message.size() + 1;
    const std::string whole =
        std::string{reinterpret_cast<const char*>(&size), sizeof size} + kind + std::string{message};
    for (std::size_t done = 0; done < whole.size();) {
        const ssize_t count = ::send(socket_, &whole[done], whole.size() - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return;
        done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
}

void Channel::send(std::string_view message) const { send(' ', message); }

std::optional<std::string> Channel::receive() const {
    std::uint64_t size = 0;
    if (!receive_all(socket_, &size, sizeof size)) return std::nullopt;
    std::string message(size, '\0');
    if (!receive_all(socket_, message.data(), size)) return std::nullopt;
    if (message.front() == '!') throw std::runtime_error{message.substr(1)};
    return message.substr(1);
}

std::string Channel::expect() const {
    std::optional<std::string> message = receive();
    if (!message) throw std::runtime_error{"a process has ended without an answer"};
    return std::move(*message);
}

Process::Process(const std::function<void(const Channel&)>& run) : Channel{-1} {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to("cannot make a socket");
    const pid_t parent = getpid();
    id_ = fork();
    socket_ = ends[id_ == 0 ? 1 : 0];
    close(ends[id_ == 0 ? 0 : 1]);
    if (id_ < 0) fail_to("cannot start a process");
    if (id_ > 0) return;

    // The parent may have gone before the request was made.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(EXIT_FAILURE);
    try {
        run(*this);
    } catch (const std::exception& error) {
        send('!', error.what());
    }
    _exit(EXIT_SUCCESS);
}

Process::~Process() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    close(socket_);
}

bool Process::has_ended() const {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

void Process::wait_until_stopped() const {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(id_), &info, WSTOPPED | WEXITED | WNOWAIT);
}

bool Process::stops_before_answering() const {
    for (pollfd answer{socket_, POLLIN, 0}; poll(&answer, 1, 5) <= 0;) {
        siginfo_t info{};
        waitid(P_PID, static_cast<id_t>(id_), &info, WSTOPPED | WNOHANG | WNOWAIT);
        if (info.si_pid != 0) return true;
    }
    return false;
}

std::vector<std::string> answers_of(const std::deque<Process>& processes) {
    std::vector<std::string> answers(processes.size());
    std::vector<pollfd> sockets;
    sockets.reserve(processes.size());
    for (const Process& process : processes) sockets.push_back({process.socket(), POLLIN, 0});
    for (std::size_t left = sockets.size(); left > 0;) {
        if (poll(sockets.data(), sockets.size(), -1) < 0 && errno != EINTR) fail_to("cannot wait for the nodes");
        for (std::size_t nth = 0; nth < sockets.size(); ++nth) {
            if (sockets[nth].revents == 0) continue;
            answers[nth] = processes[nth].expect();
            sockets[nth] = {-1, 0, 0};
            --left;
        }
    }
    return answers;
}

LocalServer::LocalServer(std::vector<std::string> flags) : flags_{std::move(flags)} {
    std::string folder = (std::filesystem::temp_directory_path() / "purview-nats-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) fail_to("cannot make a folder for nats-server");
    folder_ = folder;
    try {
        start();
    } catch (const std::exception&) {
        std::filesystem::remove_all(folder_);
        throw;
    }
}

LocalServer::~LocalServer() {
    process_.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void LocalServer::restart() {
    process_.reset();
    start();
}

void LocalServer::start() {
    const std::filesystem::path log = folder_ / "log";
    std::filesystem::remove(log);
    std::vector<std::string> words{"nats-server", "-a", "127.0.0.1", "-p", port_, "-sd", folder_, "-l", log};
    words.insert(words.end(), flags_.begin(), flags_.end());
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t nth = 0; nth < words.size(); ++nth) arguments[nth] = words[nth].data();
    process_.emplace([&](const Channel& /*parent*/) {
        execvp(arguments.front(), arguments.data());
        // Debian keeps it off an ordinary user's path.
        execv("/usr/sbin/nats-server", arguments.data());
        fail_to("cannot run nats-server, which the package of that name has");
    });
    static_cast<void>(process_->receive());

    std::string said;
    while ((said = text_of(log)).find("Server is ready") == std::string::npos) {
        if (process_->has_ended()) throw std::runtime_error{"nats-server has ended:\n" + text_of(log)};
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    constexpr std::string_view listening = "client connections on 127.0.0.1:";
    port_ = std::to_string(std::stoi(said.substr(said.find(listening) + listening.size())));
}

double thread_cpu_time() { return cpu_time(CLOCK_THREAD_CPUTIME_ID); }
double process_cpu_time() { return cpu_time(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace purview::bench
