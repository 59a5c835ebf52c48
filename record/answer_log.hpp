// What custom rules and raycasts answered during one call.
#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <mutex>
#include <new>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "purview/ids.hpp"

namespace purview::record {

enum class Reply : std::uint8_t { yes, no, threw };

/// An object, or else a player's viewpoint.
struct AnchorName {
    std::optional<IdentityId> object{};
    PlayerId player{};
    ViewpointId viewpoint{};
    friend constexpr auto operator<=>(const AnchorName&, const AnchorName&) = default;
};

/// A custom rule's is kept if it differs from the one that favours what the player was last told, and a raycast's if it
/// differs from the last in the trace. A replay assumes those, so neither costs anything while views stay as they are.
struct Answer {
    RuleSetId rule_set;
    /// Among the set's custom rules, or among its raycasts, in the order in which they are written.
    unsigned rule = 0;
    /// A custom rule is asked about a player, and a raycast about an anchor.
    std::variant<PlayerId, AnchorName> viewer;
    Reply reply = Reply::yes;
    IdentityId id;
    friend constexpr auto operator<=>(const Answer&, const Answer&) = default;
};

class AnswerLog {
public:
    /// It is open during each call that is being recorded.
    [[nodiscard]] bool is_open() const { return is_open_.load(std::memory_order_relaxed); }

    /// Counts the places at which a trace can begin, from 1. One knows no answer from before its beginning.
    [[nodiscard]] std::uint64_t trace() const { return trace_; }

    /// Many workers call it at once.
    void add(const Answer& answer) noexcept {
        const std::scoped_lock lock{mutex_};
        try {
            answers_.push_back(answer);
        } catch (const std::bad_alloc&) {
            has_lost_some_ = true;
        }
    }

    // The rest is for when no rule is running.

    void begin_trace() noexcept { ++trace_; }

    void open() noexcept {
        answers_.clear();
        has_lost_some_ = false;
        is_open_.store(true, std::memory_order_relaxed);
    }
    /// In no order, and with repeats. Throws `std::bad_alloc` if any was lost.
    [[nodiscard]] std::vector<Answer> take() {
        if (has_lost_some_) throw std::bad_alloc{};
        return std::exchange(answers_, {});
    }
    void close() noexcept { is_open_.store(false, std::memory_order_relaxed); }

private:
    std::mutex mutex_;
    std::vector<Answer> answers_;
    std::atomic<bool> is_open_ = false;
    std::uint64_t trace_ = 1;
    bool has_lost_some_ = false;
};

}  // namespace purview::record
