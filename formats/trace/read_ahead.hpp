// Parses a trace on another thread, a little ahead of whoever makes its calls.
#pragma once

#include <cstddef>
#include <exception>
#include <future>
#include <vector>

#include "formats/trace/trace_reader.hpp"

namespace purview::formats {

/// Gives the calls and the faults that the reader would, in the same order.
class ReadAhead {
public:
    /// Unless `is_wanted`, it reads no call before it is asked. That is for pipes, on which a read may never return.
    ReadAhead(TraceReader& reader, bool is_wanted) : reader_{reader}, is_wanted_{is_wanted} {}

    /// Null after the last, and from then on the reader is idle. The call lasts until the next.
    const Call* next();

private:
    struct Batch {
        std::vector<Call> calls;
        /// What came after the calls.
        std::exception_ptr fault;
        bool is_last = false;
    };

    void fill(Batch& batch);

    TraceReader& reader_;
    bool is_wanted_;
    Batch current_, coming_;
    std::size_t taken_ = 0;
    /// The last member, since its destructor waits for the thread.
    std::future<void> filling_;
};

}  // namespace purview::formats
