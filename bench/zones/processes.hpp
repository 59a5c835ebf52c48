// Child processes that end with their parent, and a NATS server as one of them. A process that has used NATS's client
// must not start nodes here, since a fork has none of the client's threads.
#pragma once

#include <sys/types.h>

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace purview::bench {

/// One end of a socket that carries whole messages.
class Channel {
public:
    explicit Channel(int socket) : socket_{socket} {}

    /// To an end that has gone, it is lost.
    void send(std::string_view message) const;
    /// None once the other end has gone. Throws what a child threw.
    [[nodiscard]] std::optional<std::string> receive() const;
    /// Throws instead of giving none.
    [[nodiscard]] std::string expect() const;
    [[nodiscard]] int socket() const { return socket_; }

protected:
    void send(char kind, std::string_view message) const;
    int socket_;
};

class Process : public Channel {
public:
    explicit Process(const std::function<void(const Channel& parent)>& run);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills it.
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] bool has_ended() const;
    /// Or ended.
    void wait_until_stopped() const;
    /// Waits until it is stopped, or has something to receive.
    [[nodiscard]] bool stops_before_answering() const;

private:
    pid_t id_ = 0;
};

/// The next message of each. It throws as soon as any one fails, since the others may be waiting for that one.
[[nodiscard]] std::vector<std::string> answers_of(const std::deque<Process>& processes);

/// `nats-server` with JetStream, on a free port of 127.0.0.1 and with a temporary store.
class LocalServer {
public:
    /// Throws if it cannot be started.
    explicit LocalServer(std::vector<std::string> flags = {"--jetstream"});
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer();

    [[nodiscard]] std::string url() const { return "nats://127.0.0.1:" + port_; }
    [[nodiscard]] const Process& process() const { return *process_; }
    /// Kills it, and starts it on the same port and store.
    void restart();

private:
    void start();

    std::vector<std::string> flags_;
    std::filesystem::path folder_;
    std::string port_ = "-1";
    std::optional<Process> process_;
};

/// In milliseconds: of the calling thread, and of all of the process's.
[[nodiscard]] double thread_cpu_time();
[[nodiscard]] double process_cpu_time();

}  // namespace purview::bench
