#include "tests/support/show.hpp"

#include <array>
#include <charconv>

namespace purview::test {
namespace {

/// Writes a struct as its designated initializer.
class Fields {
public:
    Fields& add(const char* name, const std::string& text) {
        text_.append(text_.empty() ? "." : ", .").append(name).append(" = ").append(text);
        return *this;
    }
    Fields& add(const char* name, const auto& value) { return add(name, show(value)); }

    /// Leaves the field out if it has its usual value.
    template <class T>
    Fields& add(const char* name, const T& value, const std::type_identity_t<T>& usual) {
        return value == usual ? *this : add(name, value);
    }

    Fields& add_identity(const auto& options) {
        add("owner", options.owner, {}).add("rule_set", options.rule_set, {}).add("anchor", options.anchor, true);
        return add("whitelist", options.whitelist, {}).add("blacklist", options.blacklist, {});
    }

    [[nodiscard]] std::string text() const { return '{' + text_ + '}'; }

private:
    std::string text_;
};

std::string show_distance(const DistanceRule& rule) {
    constexpr std::array axes{"xyz", "xz", "xy"};
    return Fields{}
        .add("distance", rule.distance)
        .add("dead_zone", rule.dead_zone)
        .add("layer_mask", rule.layer_mask, all_layers)
        .add("axes", std::string{axes.at(static_cast<std::size_t>(rule.axes))})
        .text();
}

std::string labelled(const char* label, std::span<const IdentityId> ids) {
    return ids.empty() ? "" : label + show(ids);
}

}  // namespace

std::string show(float value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string show(Vec3 point) { return '{' + join(std::array{point.x, point.y, point.z}, ", ") + '}'; }

std::string show(const Config& config) {
    return Fields{}
        .add("threads", config.threads)
        .add("broadphase", std::string{to_string(config.broadphase)})
        .add("cell_size", config.cell_size)
        .text();
}

std::string show(const Rule& rule) {
    switch (rule.kind()) {
        case RuleKind::always: return "AlwaysRule{}";
        case RuleKind::never: return "NeverRule{}";
        case RuleKind::distance: return "DistanceRule" + show_distance(*rule.as<DistanceRule>());
    }
    return "an unknown rule";
}

std::string show(const RuleSet& rule_set) {
    return Fields{}.add("rules", rule_set.rules).add("children_inherit", rule_set.children_inherit, true).text();
}

std::string show(const SpawnOptions& options) {
    return Fields{}
        .add("position", options.position)
        .add("layer", options.layer, 0)
        .add("parent", options.parent, {})
        .add_identity(options)
        .text();
}

std::string show(const ComponentOptions& options) { return Fields{}.add_identity(options).text(); }

std::string show(const RemovePlayerOptions& options) {
    return Fields{}.add("despawn_owned", options.despawn_owned, false).text();
}

std::string show(const IdentityInfo& info) {
    return Fields{}
        .add("object", info.object)
        .add("position", info.position)
        .add("layer", info.layer, 0)
        .add("parent", info.parent, {})
        .add("owner", info.owner, {})
        .add("rule_set", info.rule_set, {})
        .add("effective_rule_set", info.effective_rule_set, {})
        .add("anchor", info.anchor, true)
        .text();
}

std::string show(const BadEntry& entry) { return show(entry.index).append(": ").append(to_string(entry.code)); }

std::string show(const BatchStatus& status) {
    return std::string{to_string(status.code())} + ' ' + show(status.bad_entries());
}

std::string show(const Stats& stats) {
    return Fields{}
        .add("ticks", stats.ticks)
        .add("entered", stats.entered)
        .add("exited", stats.exited)
        .add("identities", stats.identities)
        .add("players", stats.players)
        .text();
}

std::string show(const PlayerDelta& delta) {
    return show(delta.player) + ':' + labelled(" despawned ", delta.exited.first(delta.despawned)) +
           labelled(" exited ", delta.exited.subspan(delta.despawned)) + labelled(" entered ", delta.entered);
}

std::string show(const Report& report) {
    return report.status().ok() ? join(report, "; ") : std::string{to_string(report.status().code())};
}

}  // namespace purview::test
