#include "bench/scene/fields.hpp"

#include <algorithm>
#include <string>

namespace purview::bench {

using formats::JsonValue;

void read_share(const JsonValue& object, std::string_view key, double& share) {
    if (const auto value = object.find(key)) share = value->number(0, 1);
}

void read_flag(const JsonValue& object, std::string_view key, bool& flag) {
    if (const auto value = object.find(key)) flag = value->boolean();
}

void read_stride(const JsonValue& object, std::string_view key, float& stride) {
    if (const auto value = object.find(key)) stride = static_cast<float>(value->number(0, longest_stride));
}

void read_count(const JsonValue& object, std::string_view key, std::uint32_t& count, std::uint64_t least,
                std::uint64_t most) {
    if (const auto value = object.find(key)) count = static_cast<std::uint32_t>(value->whole(least, most));
}

std::vector<JsonValue> at_most(std::vector<JsonValue> values, std::size_t limit, std::string_view what) {
    if (values.size() > limit)
        values[limit].fail("more than the limit of " + std::to_string(limit) + " " + std::string{what});
    return values;
}

std::vector<JsonValue> by_name(const JsonValue& object) {
    std::vector<JsonValue> members = object.members();
    std::ranges::sort(members, {}, &JsonValue::key);
    return members;
}

}  // namespace purview::bench
