// How calls fail. A refused call changes nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Unreal has a macro of this name.
#pragma push_macro("check")
#undef check

namespace purview {

/// Later releases may add codes.
enum class StatusCode : std::uint8_t {
    ok,
    unknown_identity,  ///< It was never spawned, or has been despawned.
    unknown_player,    ///< It was never added, or has been removed.
    unknown_rule_set,  ///< This engine did not give that id out.
    duplicate_id,      ///< The id is in use.
    invalid_argument,  ///< A value is out of range, or does not go with another.
    hierarchy_cycle,   ///< An object would become its own ancestor.
    limit_exceeded,    ///< A count would pass one of `purview::limits`.
    out_of_memory,     ///< After a call that is not const, the engine refuses all further work.
    internal_error,    ///< A fault in Purview itself. If it broke a call off, the engine refuses all further work.
    rule_threw,        ///< A custom rule threw. The report that says so still has its deltas: send them.
    busy,              ///< The call came from inside a custom rule.
    io_error,          ///< A file could not be written or read.
    over_memory_cap,   ///< The call would pass `Config::memory_cap`. The engine goes on.
};

/// The enumerator's name, such as "unknown_player".
[[nodiscard]] std::string_view to_string(StatusCode code) noexcept;

/// What `check()` and `value()` throw.
class Error : public std::runtime_error {
public:
    Error(StatusCode code, std::string_view message) : std::runtime_error{std::string{message}}, code_{code} {}
    [[nodiscard]] StatusCode code() const noexcept { return code_; }

private:
    StatusCode code_;
};

namespace detail {

// `check` and `value` take one of these as a template argument, so that a program may mix files built
// with and without exceptions and still have one definition of every function.
struct Abort {
    [[noreturn]] static void fail(StatusCode /*code*/, std::string_view message) {
        static_cast<void>(std::fprintf(stderr, "purview: %.*s\n", static_cast<int>(message.size()), message.data()));
        std::abort();
    }
};

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
struct Throw {
    [[noreturn]] static void fail(StatusCode code, std::string_view message) { throw Error{code, message}; }
};
using OnFailure = Throw;
#else
using OnFailure = Abort;
#endif

}  // namespace detail

/// Success, or the reason for a refusal.
class [[nodiscard]] Status {
public:
    Status() = default;
    explicit Status(StatusCode code, std::string message = {}) : message_{std::move(message)}, code_{code} {}

    [[nodiscard]] bool ok() const noexcept { return code_ == StatusCode::ok; }
    [[nodiscard]] StatusCode code() const noexcept { return code_; }
    /// Names the cause and the id. It lives as long as this status, and a null follows it.
    [[nodiscard]] std::string_view message() const noexcept { return message_.empty() ? to_string(code_) : message_; }

    /// Unless `ok()`, throws `Error`, or prints the message and aborts where exceptions are off.
    template <class OnFailure = detail::OnFailure>
    void check() const {
        or_fail<OnFailure>();
    }
    /// The same, for where `check` is a macro.
    template <class OnFailure = detail::OnFailure>
    void or_fail() const {
        if (!ok()) OnFailure::fail(code_, message());
    }

private:
    std::string message_;
    StatusCode code_ = StatusCode::ok;
};

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result : public Status {
public:
    Result(T value) : value_{std::move(value)} {}
    /// `refusal` must not be `ok()`.
    Result(Status refusal) : Status{std::move(refusal)} {}

    [[nodiscard]] const Status& status() const noexcept { return *this; }

    /// The value. Fails as `check()` does if there is none.
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] const T& value() const& {
        if (!value_) OnFailure::fail(code(), message());
        return *value_;
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] T value() && {
        if (!value_) OnFailure::fail(code(), message());
        return std::move(*value_);
    }
    /// The value, or `fallback` after a refusal.
    [[nodiscard]] T value_or(T fallback) const& { return value_.value_or(std::move(fallback)); }
    [[nodiscard]] T value_or(T fallback) && { return std::move(value_).value_or(std::move(fallback)); }

private:
    std::optional<T> value_;
};

/// An entry of a batch that was skipped.
struct BadEntry {
    std::size_t index = 0;
    /// `unknown_identity`, or `invalid_argument` for the position.
    StatusCode code = StatusCode::ok;
    friend constexpr bool operator==(const BadEntry&, const BadEntry&) = default;
};

/// The outcome of a batch. Its code and message are those of the first bad entry; the good ones applied.
/// A refusal without bad entries, such as for spans of unequal length, applied nothing.
class [[nodiscard]] BatchStatus : public Status {
public:
    BatchStatus() = default;
    BatchStatus(Status status, std::vector<BadEntry> bad_entries = {})
        : Status{std::move(status)}, bad_entries_{std::move(bad_entries)} {}

    /// In ascending index.
    [[nodiscard]] std::span<const BadEntry> bad_entries() const& noexcept { return bad_entries_; }
    [[nodiscard]] std::vector<BadEntry> bad_entries() && noexcept { return std::move(bad_entries_); }

private:
    std::vector<BadEntry> bad_entries_;
};

}  // namespace purview

#pragma pop_macro("check")
