// Reads what snapshot_writer.cpp writes. No count is believed beyond the bytes that are left.
#include <bit>
#include <concepts>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

#include "purview/limits.hpp"
#include "record/snapshot_fields.hpp"

namespace purview::record {
namespace {

[[noreturn]] void refuse_as_newer(const char* what) {
    throw Error{StatusCode::invalid_argument,
                std::string{"the snapshot has "} + what + " that only a later release knows"};
}

class Decoder {
public:
    explicit Decoder(std::span<const std::byte>& rest) : rest_{rest} {}

    template <class... Kinds>
    void read(std::variant<Kinds...>& any) {
        using Read = void (*)(Decoder&, std::variant<Kinds...>&);
        static constexpr std::array<Read, sizeof...(Kinds)> readers{
            [](Decoder& self, std::variant<Kinds...>& made) { self.read(made.template emplace<Kinds>()); }...};
        const std::uint64_t index = number();
        if (index >= readers.size()) refuse_as_newer("a kind of record");
        readers[index](*this, any);
    }

private:
    std::span<const std::byte> take(std::uint64_t count) {
        if (count > rest_.size()) refuse_record("a record runs past the end");
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }

    std::uint64_t number(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = std::to_integer<std::uint64_t>(take(1).front());
            if (shift == 63 && byte > 1) break;
            value |= (byte & 0x7FU) << shift;
            if (byte < 0x80 && value <= most) return value;
            if (byte < 0x80) break;
        }
        refuse_record("a number is too large");
    }

    template <class Bits>
    Bits fixed() {
        const std::span<const std::byte> bytes = take(sizeof(Bits));
        Bits bits = 0;
        for (std::size_t nth = 0; nth < sizeof bits; ++nth) bits |= std::to_integer<Bits>(bytes[nth]) << (8 * nth);
        return bits;
    }

    std::string_view letters(std::uint64_t count) { return {reinterpret_cast<const char*>(take(count).data()), count}; }

    /// None at the end of an object.
    std::optional<std::string_view> key() {
        const std::uint64_t length = number();
        return length == 0 ? std::nullopt : std::optional{letters(length - 1)};
    }

    template <class Value>
    void read(Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(number(std::numeric_limits<std::underlying_type_t<Value>>::max()));
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(number(std::numeric_limits<Value>::max()));
        } else if constexpr (requires { value.value + 1; }) {
            read(value.value);
        } else {
            std::optional<std::string_view> next = key();
            Form form{[&](Key wanted, auto& field, Presence presence) {
                if (next == wanted.name) {
                    this->read(field);
                    next = key();
                } else if (presence == Presence::required) {
                    next ? refuse_as_newer("a field") : refuse_record("a record lacks its " + std::string{wanted.name});
                }
            }};
            fields(form, value);
            if (next) refuse_as_newer("a field");
        }
    }

    void read_each(auto&... values) { (read(values), ...); }

    void read(float& value) { value = std::bit_cast<float>(fixed<std::uint32_t>()); }
    void read(double& value) { value = std::bit_cast<double>(fixed<std::uint64_t>()); }
    void read(Vec2& point) { read_each(point.x, point.y); }
    void read(Vec3& point) { read_each(point.x, point.y, point.z); }
    void read(Quaternion& turn) { read_each(turn.x, turn.y, turn.z, turn.w); }
    void read(Triangle& triangle) { read_each(triangle[0], triangle[1], triangle[2]); }
    void read(SpawnSpace& space) { space = SpaceId{number()}; }
    void read(std::string& text) { text = letters(number()); }

    void read(SpawnPosition& position) {
        Vec3 point;
        read(point);
        position = point;
    }

    template <class Value>
    void read(std::optional<Value>& value) {
        read(value.emplace());
    }
    template <class Value>
    void read(Inlined<Value>& whole) {
        read(whole.value);
    }

    template <class Item>
    void read(std::vector<Item>& items) {
        for (std::uint64_t left = number(rest_.size()); left > 0; --left) read(items.emplace_back());
    }

    void read(std::vector<Rule>& rules) {
        for (std::uint64_t left = number(limits::rules); left > 0; --left) read(rules.emplace_back(NeverRule{}));
    }

    void read(std::vector<IdentityId>& ids) {
        ids.resize(number(rest_.size()));
        std::uint64_t last = 0;
        for (IdentityId& id : ids) {
            const std::uint64_t step = number();
            id.value = last += (step >> 1U) ^ (0 - (step & 1U));
        }
    }

    void read(Rule& rule) {
        if (++nesting_ > limits::rule_nesting) refuse_record("its rules are nested too deeply");
        const std::uint64_t kind = number();
        if (kind >= std::tuple_size_v<RuleKinds>) refuse_as_newer("a kind of rule");
        const auto read_if = [&]<class Kind>(Kind& fresh) {
            if (kind != static_cast<std::uint64_t>(Kind::kind)) return;
            this->read(fresh);
            rule = std::move(fresh);
        };
        std::apply([&](auto&&... kinds) { (read_if(kinds), ...); }, RuleKinds{});
        --nesting_;
    }

    std::span<const std::byte>& rest_;
    std::size_t nesting_ = 0;
};

}  // namespace

std::optional<Record> SnapshotReader::next() {
    std::optional<Record> record;
    if (!rest_.empty()) Decoder{rest_}.read(record.emplace());
    return record;
}

}  // namespace purview::record
