// The files that the library writes and reads. Paths are in UTF-8.
#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "purview/status.hpp"
#include "record/snapshot.hpp"

namespace purview::record {

struct CloseFile {
    void operator()(std::FILE* file) const noexcept { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// An unbuffered file that no other engine writes to, or the pipe or the device that is there. A file that is in the
/// way is kept under a numbered name. Null if the disk is full.
Result<File> open_for_recording(const std::string& path);
/// Returns 0, or a value of `errno`.
int write_all(std::FILE* file, std::string_view text);

/// Whole or not at all, even if the power fails. It replaces nothing but a snapshot or an empty file.
Status write_snapshot_file(const std::string& path, std::span<const std::byte> snapshot);
/// Reads no further than a snapshot could reach. Throws as `SnapshotReader` does.
Result<Bytes> read_snapshot_file(const std::string& path);

}  // namespace purview::record
