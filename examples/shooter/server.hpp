// The game, and all its calls to the engine.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <purview/purview.hpp>
#include <vector>

namespace shooter {

using purview::IdentityId;
using purview::PlayerId;
using purview::Vec3;

inline constexpr purview::Bandwidth bandwidth{.bytes = 1'000, .entry_bytes = 800, .exit_bytes = 4};

/// A prefab: a body with a health component, and a rifle and a private bag as its children.
struct Soldier {
    IdentityId body, health, rifle, bag;
    Vec3 position{};
    std::optional<IdentityId> car{};
    bool is_in_hub = false;
    std::optional<IdentityId> target{};
};

/// A prefab: a body with a motor component, and a turret as its child.
struct Car {
    IdentityId motor, turret;
    Vec3 position{};
};

class Server {
public:
    Server();

    void add_car(Vec3 position);
    void add_item(Vec3 position);
    void add_chest(Vec3 position);
    void add_tower(Vec3 position, purview::GroupId squad);

    void join(PlayerId player, purview::GroupId squad, Vec3 position);
    void connection_lost(PlayerId player);
    void connection_back(PlayerId player);

    /// Moves the soldier, or the car that it is in.
    void move(PlayerId player, Vec3 step);
    /// Without a direction, it lowers the scope.
    void aim(PlayerId player, std::optional<Vec3> direction);
    void board_or_get_out(PlayerId player);
    void pick_up_or_drop(PlayerId player);
    void enter_or_leave_hub(PlayerId player);
    /// The passengers survive, and a new car takes the same ids.
    void wreck_car_of(PlayerId player);
    /// The bag spills, and a new soldier takes the same ids.
    void kill(PlayerId player, Vec3 respawn_at);

    purview::Report tick();

    [[nodiscard]] const purview::Engine& engine() const { return engine_; }
    /// The game's own idea of what is private. It does not ask the engine.
    [[nodiscard]] bool may_have(PlayerId player, IdentityId id) const;

private:
    IdentityId new_id() { return {++last_id_}; }
    void spawn_soldier(PlayerId player, purview::GroupId squad);
    void spawn_car(IdentityId body);
    void get_out(Soldier& soldier);
    /// The clients need its position again.
    void mark(IdentityId id);
    bool drop_all(PlayerId player);
    [[nodiscard]] Vec3 position_of(const Soldier& soldier) const;
    [[nodiscard]] std::vector<IdentityId> within_reach(const Soldier& soldier, int layer) const;

    purview::Engine engine_ = purview::Engine::create().value();
    purview::RuleSetId in_field_, in_hub_, hidden_, by_hand_;
    std::uint64_t last_id_ = 0;
    std::map<PlayerId, Soldier> soldiers_;
    std::map<IdentityId, Car> cars_;
    /// Bags and the items in them.
    std::map<IdentityId, PlayerId> keepers_;
    /// What lies in a chest, and where.
    std::map<IdentityId, Vec3> loot_;
};

}  // namespace shooter
