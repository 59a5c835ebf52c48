// What a sight rule asks about the lanes that an anchor has in range: the occluders, or the game.
#pragma once

#include <memory>
#include <span>

#include "rules/compiled_rule.hpp"
#include "spatial/occlusion.hpp"

namespace purview::detail {

/// One anchor's question.
struct Look {
    SpaceId space;
    const Anchor& anchor;
    /// Holds every segment of the lanes that are asked about.
    Box area;
};

/// It remembers its answers by anchor, so those who share an anchor share them too.
class Caster {
public:
    Caster() = default;
    Caster(const Caster&) = delete;
    Caster& operator=(const Caster&) = delete;
    virtual ~Caster() = default;

    /// Strikes the lanes that the anchor has a clear line to. Many workers call it at once.
    virtual void strike_clear(Viewer& viewer, const Look& look, std::span<Probe> probes) = 0;
    /// Forgets what the changes since the last tick have outdated. They are sorted by space.
    virtual void begin_tick() = 0;
    /// Gives back the memory of what is gone.
    virtual void tidy(const World& world) = 0;
};

/// The rule's eyes and targets are not empty.
std::shared_ptr<Caster> make_occluder_caster(const SightRule& rule, const Sightlines& sightlines);
std::shared_ptr<Caster> make_raycast_caster(const SightRule& rule, const Sightlines& sightlines, const AnswerTap& tap);

}  // namespace purview::detail
