// Joins and splits the lines of a trace into calls.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>

#include "formats/arguments.hpp"
#include "formats/trace/call.hpp"

namespace purview::formats {

/// A batch is a `SetPosition` or a `SetFacing` for each entry, and a part of a list is no call at all. A call whose
/// answers follow it is held until they have come.
class CallQueue {
public:
    /// Throws `InputError` if the line cannot be understood.
    void add(const JsonValue& line);
    std::optional<Call> take();

    [[nodiscard]] bool holds_a_call() const { return held_.has_value(); }
    /// Lets the held call go with the answers so far.
    void release();

private:
    void count_ids_ahead(const JsonValue& line, std::string_view op);
    void check_parts_used(const JsonValue& line) const;
    void forget_answers();
    void end_answers(const JsonValue& line);
    void add_part(const JsonValue& line);
    /// `key` names the vectors, and `op` must be static.
    template <class Entry>
    void add_batch(const JsonValue& line, std::string_view op, std::string_view key);

    std::deque<Call> calls_;
    std::optional<Call> held_;
    ListParts parts_;
    std::size_t ids_ahead_ = 0;
    bool has_answers_ = false;
};

}  // namespace purview::formats
