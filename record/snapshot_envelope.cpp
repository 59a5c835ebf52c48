// The header and the checksum around a snapshot's records.
#include <algorithm>
#include <array>
#include <string>

#include "record/snapshot.hpp"

namespace purview::record {
namespace {

constexpr std::uint32_t snapshot_version = 1;
constexpr std::array<char, 8> snapshot_magic{"PURVIEW"};
constexpr std::size_t version_at = 8, contents_at = 12, size_at = 16, checksum_size = 4;

/// At n, the remainder of each byte with n zero bytes after it.
constexpr auto crc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (std::array<std::uint32_t, 256>& table : tables) {
            for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB8'8320U);
            table[byte] = crc;
        }
    }
    return tables;
}();

/// The one of zlib and PNG, eight bytes at a time.
std::uint32_t crc_32(std::span<const std::byte> bytes) {
    std::uint32_t crc = ~0U;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        std::uint64_t before = crc;
        crc = 0;
        for (std::size_t nth = 0; nth < 8; ++nth, before >>= 8U)
            crc ^= crc_tables[7 - nth][(before ^ std::to_integer<unsigned>(bytes[nth])) & 0xFFU];
    }
    for (const std::byte byte : bytes)
        crc = (crc >> 8U) ^ crc_tables[0][(crc ^ std::to_integer<unsigned>(byte)) & 0xFFU];
    return ~crc;
}

std::uint64_t little_endian(std::span<const std::byte> bytes) {
    std::uint64_t number = 0;
    for (std::size_t nth = 0; nth < bytes.size(); ++nth)
        number |= std::to_integer<std::uint64_t>(bytes[nth]) << (8 * nth);
    return number;
}

void store_little_endian(std::span<std::byte> bytes, std::uint64_t number) {
    for (std::size_t nth = 0; nth < bytes.size(); ++nth) bytes[nth] = static_cast<std::byte>(number >> (8 * nth));
}

[[noreturn]] void refuse_snapshot(const std::string& cause) { throw Error{StatusCode::invalid_argument, cause}; }

std::string describe_contents(std::uint64_t contents) {
    static constexpr std::array names{"a snapshot of an engine", "an exported tree", "an exported player"};
    return contents < names.size() ? names.at(contents) : "of a kind from a later release";
}

}  // namespace

void refuse_record(std::string_view fault) { refuse_snapshot("the snapshot is not valid: " + std::string{fault}); }

bool begins_as_snapshot(std::span<const std::byte> bytes) {
    const std::size_t count = std::min(bytes.size(), snapshot_magic.size());
    return std::ranges::equal(bytes.first(count), std::as_bytes(std::span{snapshot_magic}).first(count));
}

std::uint64_t stated_size(std::span<const std::byte> header) {
    if (!begins_as_snapshot(header)) refuse_snapshot("this is not a Purview snapshot");
    if (header.size() < snapshot_header_size)
        refuse_snapshot("the snapshot is cut off after " + std::to_string(header.size()) + " bytes");
    if (const std::uint64_t version = little_endian(header.subspan(version_at, 4)); version != snapshot_version) {
        refuse_snapshot("the snapshot has version " + std::to_string(version) + ", and this release reads version " +
                        std::to_string(snapshot_version));
    }
    const std::uint64_t records = std::min(little_endian(header.subspan(size_at, 8)), std::uint64_t{1} << 62U);
    return snapshot_header_size + records + checksum_size;
}

void seal(Bytes& bytes, Contents contents) {
    const std::span<std::byte> all{bytes};
    std::ranges::copy(std::as_bytes(std::span{snapshot_magic}), all.begin());
    store_little_endian(all.subspan(version_at, 4), snapshot_version);
    store_little_endian(all.subspan(contents_at, 4), static_cast<std::uint64_t>(contents));
    store_little_endian(all.subspan(size_at, 8), all.size() - snapshot_header_size);
    const std::uint32_t checksum = crc_32(all);
    bytes.resize(bytes.size() + checksum_size);
    store_little_endian(std::span{bytes}.last(checksum_size), checksum);
}

SnapshotReader::SnapshotReader(std::span<const std::byte> bytes, Contents contents) {
    const std::uint64_t size = stated_size(bytes);
    if (bytes.size() < size) {
        refuse_snapshot("the snapshot is cut off after " + std::to_string(bytes.size()) + " of its " +
                        std::to_string(size) + " bytes");
    }
    if (bytes.size() > size) refuse_snapshot("the snapshot is damaged: more bytes follow its end");
    const std::span<const std::byte> summed = bytes.first(bytes.size() - checksum_size);
    if (crc_32(summed) != little_endian(bytes.last(checksum_size)))
        refuse_snapshot("the snapshot is damaged: its checksum is wrong");
    const std::uint64_t found = little_endian(bytes.subspan(contents_at, 4));
    if (const auto wanted = static_cast<std::uint64_t>(contents); found != wanted)
        refuse_snapshot("this is " + describe_contents(found) + ", not " + describe_contents(wanted));
    rest_ = summed.subspan(snapshot_header_size);
}

}  // namespace purview::record
