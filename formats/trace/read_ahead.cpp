#include "formats/trace/read_ahead.hpp"

#include <utility>

namespace purview::formats {

void ReadAhead::fill(Batch& batch) {
    // Enough for a tick of a large match, so that one is read while the one before is played.
    constexpr std::size_t most_calls = 16'384, most_bytes = std::size_t{1} << 20U;
    const std::size_t start = reader_.bytes_read();
    batch.calls.clear();
    try {
        do {
            std::optional<Call> call = reader_.next();
            batch.is_last = !call;
            if (call) batch.calls.push_back(std::move(*call));
        } while (is_wanted_ && !batch.is_last && batch.calls.size() < most_calls &&
                 reader_.bytes_read() - start < most_bytes);
    } catch (...) {
        batch.fault = std::current_exception();
        batch.is_last = true;
    }
}

const Call* ReadAhead::next() {
    while (taken_ == current_.calls.size()) {
        if (current_.fault) std::rethrow_exception(current_.fault);
        if (current_.is_last) return nullptr;
        filling_.valid() ? filling_.get() : fill(coming_);
        std::swap(current_, coming_);
        taken_ = 0;
        // If no thread can be had, it is deferred until `get`.
        if (is_wanted_ && !current_.is_last)
            filling_ = std::async(std::launch::async | std::launch::deferred, [this] { fill(coming_); });
    }
    return &current_.calls[taken_++];
}

}  // namespace purview::formats
