// What custom rules answered during one call.
#pragma once

#include <compare>
#include <cstdint>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "purview/ids.hpp"

namespace purview::record {

enum class Reply : std::uint8_t { yes, no, threw };

/// Only those are kept that differ from the one that favours what the player was last told. A replay assumes that
/// one, so a rule costs the trace nothing while views stay as they are.
struct Answer {
    RuleSetId rule_set;
    /// Among the set's custom rules, in the order in which they are written.
    unsigned rule = 0;
    PlayerId player;
    Reply reply = Reply::yes;
    IdentityId id;
    friend constexpr auto operator<=>(const Answer&, const Answer&) = default;
};

class AnswerLog {
public:
    /// Many workers call it at once.
    void add(const Answer& answer) noexcept {
        const std::scoped_lock lock{mutex_};
        try {
            if (is_open_) answers_.push_back(answer);
        } catch (const std::bad_alloc&) {
            is_open_ = false;
        }
    }

    // The rest is for when no rule is running.

    /// In no order, and with repeats. Throws `std::bad_alloc` if any was lost.
    [[nodiscard]] std::vector<Answer> take() {
        if (!is_open_) throw std::bad_alloc{};
        return std::exchange(answers_, {});
    }
    void close() noexcept {
        const std::scoped_lock lock{mutex_};
        is_open_ = false;
        answers_ = std::vector<Answer>{};
    }

private:
    std::mutex mutex_;
    std::vector<Answer> answers_;
    bool is_open_ = true;
};

}  // namespace purview::record
