// Reads one input as often as is needed, without holding it in memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "formats/line_reader.hpp"

namespace purview::formats {

/// A pipe can be read only once, so it is first copied to a file in `TMPDIR`.
class Rereader {
public:
    /// `lines` was opened from `path`, and none has been read.
    Rereader(const std::string& path, LineReader lines);

    /// From the first line.
    [[nodiscard]] LineReader read() const;
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uintmax_t bytes() const { return bytes_; }

private:
    std::string name_;
    std::uintmax_t bytes_ = 0;
    /// Of a pipe.
    std::shared_ptr<std::FILE> copy_;
    std::fpos_t start_{};
};

}  // namespace purview::formats
