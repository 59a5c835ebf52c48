// A world of constant size in which nothing stays: no id, space, group or place comes back.
#include <deque>
#include <iomanip>
#include <string>
#include <vector>

#include "bench/scene/random.hpp"
#include "bench/stress/trials.hpp"
#include "bench/stress/witness.hpp"

namespace purview::bench {
namespace {

class Wanderers {
public:
    Wanderers() {
        witness.timed(0, [](Engine& engine) { engine.set_ring(ticks_in_ring).check(); });
        while (party_.size() < party_size) recruit();
        while (scenery_.size() < scenery_size) add_scenery();
    }

    void step() {
        witness.despawn(scenery_.front());
        scenery_.pop_front();
        add_scenery();
        if (++ticks_ % ticks_a_recruit == 0) {
            witness.despawn(party_.front().avatar);
            witness.remove_player(party_.front().player);
            party_.pop_front();
            recruit();
        }
        witness.move_all([&](const Thing& thing) {
            const float drift = thing.owner ? pace : 0;
            return Vec3{thing.position.x + drift + random_.within(1), 0, thing.position.z + random_.within(1)};
        });
        if (ticks_ % ticks_a_check == 0) {
            witness.checked_tick();
        } else {
            witness.tick();
        }
        read_back();
        if (ticks_ % ticks_a_snapshot == ticks_a_check / 2) save_and_load();
    }

    /// Spawns so many far from everyone, and despawns them. Returns the memory in between.
    std::size_t swell(std::size_t count) {
        // A ring would hold these calls for a while, which is not what is measured here.
        witness.timed(0, [](Engine& engine) { engine.set_ring(0).check(); });
        const std::uint64_t first = last_id_ + 1;
        while (last_id_ + 1 < first + count)
            witness.spawn({++last_id_}, {.position = {random_.within(4'000), 1e5, random_.within(4'000)}});
        witness.checked_tick();
        const std::size_t peak = witness.memory();
        for (std::uint64_t id = first; id <= last_id_; ++id) witness.despawn({id});
        witness.checked_tick();
        witness.checked_tick();
        witness.timed(0, [](Engine& engine) { engine.set_ring(ticks_in_ring).check(); });
        return peak;
    }

    Witness witness{{}, {}};

private:
    struct Member {
        PlayerId player;
        IdentityId avatar;
    };
    static constexpr std::size_t party_size = 16, scenery_size = 400;
    static constexpr std::uint64_t ticks_a_recruit = 100, recruits_a_space = 8, ticks_a_check = 500;
    /// Both divide each stage of a soak of a round length, so that memory is read at the same point of their cycles.
    static constexpr std::uint32_t ticks_in_ring = 100, ticks_a_snapshot = 2'000;
    static constexpr float pace = 0.25F;

    void recruit() {
        const Member member{{++recruits_}, {++last_id_}};
        const Vec3 position{pace * static_cast<float>(ticks_), 0, random_.within(50)};
        witness.add_player(member.player);
        witness.spawn(member.avatar,
                      {.position = position, .owner = member.player, .space = {recruits_ / recruits_a_space}});
        // None of these changes what anyone sees.
        witness.timed(4, [&](Engine& engine) {
            engine.join_group({recruits_}, member.player).check();
            engine.join_group({recruits_}, member.avatar).check();
            engine.whitelist(member.avatar, member.player, {.ticks = 50}).check();
            engine.set_name(member.avatar, "a wanderer who has a long name").check();
        });
        party_.push_back(member);
    }

    void add_scenery() {
        const Thing& near = witness.thing(party_[random_.below(party_size)].avatar);
        const Vec3 position{near.position.x + 50 + random_.within(50), 0, near.position.z + random_.within(50)};
        witness.spawn(scenery_.emplace_back(IdentityId{++last_id_}), {.position = position, .space = near.space});
    }

    /// Into another engine, since a load would hide what this one leaks.
    void save_and_load() {
        witness.timed(1, [&](Engine& engine) {
            const std::vector<std::byte> snapshot = engine.save().value();
            engine.recording_status().check();
            Engine::create().value().load(snapshot).check();
        });
    }

    /// So that the lists behind the lookups are kept up too.
    void read_back() {
        const Member& member = party_[ticks_ % party_size];
        const Thing& avatar = witness.thing(member.avatar);
        witness.timed(3, [&](Engine& engine) {
            engine.visible(member.player).status().check();
            engine.observers(member.avatar).status().check();
            engine.within_sphere(avatar.position, 10, {avatar.space}).check();
        });
    }

    Random random_{1};
    std::uint64_t ticks_ = 0, recruits_ = 0, last_id_ = 0;
    std::deque<Member> party_;
    std::deque<IdentityId> scenery_;
};

double kilobytes(std::size_t bytes) { return static_cast<double>(bytes) / 1'000; }

/// The two take turns, so that the machine's own drift falls on both alike.
double time_over_a_new_engine(Wanderers& aged, std::size_t ticks) {
    Wanderers young;
    const double aged_before = aged.witness.effort().milliseconds;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        aged.step();
        young.step();
    }
    return (aged.witness.effort().milliseconds - aged_before) / young.witness.effort().milliseconds;
}

}  // namespace

void soak(std::size_t ticks, std::ostream& out) {
    constexpr std::size_t stages = 5;
    const std::size_t compared = ticks / 50;
    out << "| After | Memory, kB | Time over a new engine's |\n| --- | ---: | ---: |\n" << std::fixed;
    Wanderers world;
    const auto print = [&](const std::string& moment, std::size_t memory) -> std::ostream& {
        return out << "| " << moment << " | " << std::setprecision(0) << kilobytes(memory) << " | "
                   << std::setprecision(2);
    };
    for (std::size_t stage = 1; stage <= stages; ++stage) {
        for (std::size_t tick = compared; tick < ticks / stages; ++tick) world.step();
        const double ratio = time_over_a_new_engine(world, compared);
        print(std::to_string(stage * (ticks / stages)) + " ticks", world.witness.memory()) << ratio << "x |\n"
                                                                                           << std::flush;
    }
    print("spawning " + std::to_string(ticks), world.swell(ticks)) << "|\n";
    print("despawning them, and two ticks", world.witness.memory())
        << time_over_a_new_engine(world, compared) << "x |\n";
}

}  // namespace purview::bench
