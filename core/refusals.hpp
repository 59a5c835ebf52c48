// The checks on arguments, and the words of each refusal.
#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>

#include "purview/ids.hpp"
#include "purview/limits.hpp"
#include "purview/options.hpp"
#include "purview/rules.hpp"
#include "purview/status.hpp"

namespace purview::detail {

Status unknown(IdentityId id);
Status unknown(PlayerId id);
Status unknown(RuleSetId id);
Status duplicate(IdentityId id);
Status duplicate(PlayerId id);
Status cycle(IdentityId child, IdentityId parent);
/// `what` completes "... would pass the limit of 4096".
Status past_limit(std::string_view subject, std::size_t limit, std::string_view what);
Status past_limit(IdentityId id, std::size_t limit, std::string_view what);
Status past_limit(PlayerId id, std::size_t limit, std::string_view what);

/// False for NaN too. The limit rounds down to a float, so no legal float is lost.
inline bool is_legal(float coordinate) { return std::abs(coordinate) <= static_cast<float>(limits::coordinate); }
inline bool is_legal(Vec3 point) { return is_legal(point.x) && is_legal(point.y) && is_legal(point.z); }

Status check_position(IdentityId id, Vec3 position);
Status check_layer(IdentityId id, int layer);
Status check_rule_set(const RuleSet& rule_set);
Status check_config(const Config& config);

}  // namespace purview::detail
