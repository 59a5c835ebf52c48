// The binary forms that the page reads. page/reader.js is the other half.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "purview/geometry.hpp"

namespace purview::viewer {

class Bytes {
public:
    /// Seven bits a byte. The page reads it into a double, so it must be below 2^53.
    Bytes& whole(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7U) data_.push_back(static_cast<char>(number | 0x80U));
        data_.push_back(static_cast<char>(number));
        return *this;
    }

    /// Short if it is near zero on either side.
    Bytes& integer(std::int64_t number) {
        return whole(static_cast<std::uint64_t>(number < 0 ? (-2 * number) - 1 : 2 * number));
    }

    Bytes& flag(bool value) { return whole(value ? 1 : 0); }

    Bytes& real(float number) {
        const auto bits = std::bit_cast<std::uint32_t>(number);
        for (unsigned shift = 0; shift < 32; shift += 8) data_.push_back(static_cast<char>(bits >> shift));
        return *this;
    }

    Bytes& point(Vec2 at) { return real(at.x).real(at.y); }
    Bytes& point(Vec3 at) { return real(at.x).real(at.y).real(at.z); }

    /// Text or other bytes, after their length.
    Bytes& text(std::string_view value) { return whole(value.size()).append(value); }

    Bytes& ascending(std::span<const std::uint32_t> numbers) {
        whole(numbers.size());
        std::uint32_t last = 0;
        for (const std::uint32_t number : numbers) {
            whole(number - last);
            last = number;
        }
        return *this;
    }

    Bytes& append(std::string_view bytes) {
        data_.append(bytes);
        return *this;
    }

    void clear() { data_.clear(); }
    [[nodiscard]] const std::string& data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return data_.size(); }

private:
    std::string data_;
};

/// Records that recur are stored once, and named by their place.
class RecordTable {
public:
    std::uint32_t place_of(const std::string& record) {
        const auto [entry, is_new] = places_.try_emplace(record, static_cast<std::uint32_t>(places_.size()));
        if (is_new) records_.text(record);
        return entry->second;
    }

    [[nodiscard]] bool contains(const std::string& record) const { return places_.contains(record); }
    void write(Bytes& out) const { out.whole(places_.size()).append(records_.data()); }
    [[nodiscard]] std::size_t bytes() const { return records_.size(); }

private:
    std::unordered_map<std::string, std::uint32_t> places_;
    Bytes records_;
};

}  // namespace purview::viewer
