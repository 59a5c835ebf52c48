// Whole numbers take 7 bits a byte, the lowest first. A key is one more than its length and its letters, and 0 ends an
// object. A list is its length and its items, and in one of identities each is its zigzagged step from the one before.
#include <bit>
#include <concepts>
#include <cstring>
#include <type_traits>

#include "record/snapshot_fields.hpp"

namespace purview::record {
namespace {

class Encoder {
public:
    Encoder(Bytes& bytes, std::size_t& size) : bytes_{bytes}, size_{size} {}

    void number(std::uint64_t value) {
        std::byte* next = room(10);
        for (; value >= 0x80; value >>= 7U) *next++ = static_cast<std::byte>(value | 0x80U);
        *next++ = static_cast<std::byte>(value);
        size_ = static_cast<std::size_t>(next - bytes_.data());
    }

    template <class Value>
    void write(Value& value) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            number(static_cast<std::uint64_t>(value));
        } else if constexpr (requires { number(value.value); }) {
            number(value.value);
        } else {
            Form form{[this](Key key, auto& field, Presence presence) {
                if (presence != Presence::omitted) this->write_field(key.name, field);
            }};
            fields(form, value);
            number(0);
        }
    }

private:
    std::byte* room(std::size_t count) {
        if (bytes_.size() - size_ < count) bytes_.resize(size_ + (size_ / 2) + count + 256);
        return bytes_.data() + size_;
    }

    void letters(std::string_view text) {
        if (!text.empty()) std::memcpy(room(text.size()), text.data(), text.size());
        size_ += text.size();
    }

    template <class Bits>
    void fixed(Bits bits) {
        std::byte* const next = room(sizeof bits);
        for (std::size_t nth = 0; nth < sizeof bits; ++nth) next[nth] = static_cast<std::byte>(bits >> (8 * nth));
        size_ += sizeof bits;
    }

    void write_field(std::string_view key, auto& value) {
        number(key.size() + 1);
        letters(key);
        write(value);
    }
    template <class Value>
    void write_field(std::string_view key, Inlined<Value>& whole) {
        if (whole.value) write_field(key, *whole.value);
    }

    void write_each(auto&... values) { (write(values), ...); }

    void write(float& value) { fixed(std::bit_cast<std::uint32_t>(value)); }
    void write(double& value) { fixed(std::bit_cast<std::uint64_t>(value)); }
    void write(Vec2& point) { write_each(point.x, point.y); }
    void write(Vec3& point) { write_each(point.x, point.y, point.z); }
    void write(SpawnPosition& point) { write_each(point.x, point.y, point.z); }
    void write(Triangle& triangle) { write_each(triangle[0], triangle[1], triangle[2]); }
    void write(Quaternion& turn) { write_each(turn.x, turn.y, turn.z, turn.w); }

    void write(std::string& text) {
        number(text.size());
        letters(text);
    }

    template <class Value>
    void write(std::optional<Value>& value) {
        write(*value);
    }

    template <class Item>
    void write(std::vector<Item>& items) {
        number(items.size());
        for (Item& item : items) write(item);
    }

    void write(std::vector<IdentityId>& ids) {
        number(ids.size());
        std::uint64_t last = 0;
        for (const IdentityId id : ids) {
            const std::uint64_t step = id.value - std::exchange(last, id.value);
            number((step << 1U) ^ (0 - (step >> 63U)));
        }
    }

    void write(Volume& volume) {
        number(volume.index());
        std::visit([this](auto& shape) { this->write(shape); }, volume);
    }

    void write(Rule& rule) {
        number(static_cast<std::uint64_t>(rule.kind()));
        const auto write_if = [&]<class Kind>(const Kind& /*kind*/) {
            // The table takes fields that a reader can fill. Here they are only read.
            if (const Kind* const found = rule.as<Kind>()) this->write(const_cast<Kind&>(*found));
        };
        std::apply([&](const auto&... kinds) { (write_if(kinds), ...); }, RuleKinds{});
    }

    Bytes& bytes_;
    std::size_t& size_;
};

}  // namespace

SnapshotWriter::SnapshotWriter(Contents contents)
    : bytes_(snapshot_header_size), size_{snapshot_header_size}, contents_{contents} {}

void SnapshotWriter::add(Record record) {
    Encoder encoder{bytes_, size_};
    encoder.number(record.index());
    std::visit([&](auto& one) { encoder.write(one); }, record);
}

Bytes SnapshotWriter::finish() && {
    bytes_.resize(size_);
    seal(bytes_, contents_);
    return std::move(bytes_);
}

}  // namespace purview::record
