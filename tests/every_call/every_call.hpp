// A program that uses every public name of the C++ interface, as a user's would. The interface can only grow, so add
// lines to it and change none: what stops compiling here would stop compiling for someone else.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <purview/purview.hpp>

#define EXPECT(...) every_call::expect(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)

namespace every_call {

using namespace purview;

void expect(bool holds, const char* text, const char* file, int line);

/// Whether the range holds just these ids, in this order.
template <class Range>
bool are(const Range& ids, std::initializer_list<std::uint64_t> values) {
    return std::equal(ids.begin(), ids.end(), values.begin(), values.end(),
                      [](auto id, std::uint64_t value) { return id.value == value; });
}

inline constexpr PlayerId ann{1}, bob{2};
inline constexpr IdentityId avatar{10}, wolf{20}, tail{21}, flea{22};
inline constexpr GroupId pack{5};

/// Ann owns the avatar at the origin, Bob owns nothing, and the wolf stands at x = 20. The rule is the default.
Engine meadow(const Rule& rule = DistanceRule{});

void use_values();
void use_world();
void use_deltas();
void use_shapes();
void use_occluders();
void use_sight();
void use_commands();
void use_operations();
void use_updates();

}  // namespace every_call
