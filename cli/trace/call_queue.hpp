// Joins and splits the lines of a trace into calls.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>

#include "bench/input/arguments.hpp"
#include "cli/trace/call.hpp"

namespace purview::cli {

/// A batch is a `SetPosition` for each entry, and a part of a list is no call at all. A call whose answers follow
/// it is held until they have come.
class CallQueue {
public:
    /// Throws `InputError` if the line cannot be understood.
    void add(const bench::JsonValue& line);
    std::optional<Call> take();

    [[nodiscard]] bool holds_a_call() const { return held_.has_value(); }
    /// Lets the held call go with the answers so far.
    void release();

private:
    void count_ids_ahead(const bench::JsonValue& line, std::string_view op);
    void check_parts_used(const bench::JsonValue& line) const;
    void forget_answers();
    void end_answers(const bench::JsonValue& line);
    void add_part(const bench::JsonValue& line);
    void add_moves(const bench::JsonValue& line);

    std::deque<Call> calls_;
    std::optional<Call> held_;
    bench::ListParts parts_;
    std::size_t ids_ahead_ = 0;
    bool has_answers_ = false;
};

}  // namespace purview::cli
