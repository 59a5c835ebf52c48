// Asks the game's own raycast. Its answer may depend on who is at each end, so it is kept by identity.
#include <array>
#include <exception>
#include <memory>
#include <string>
#include <unordered_map>

#include "rules/anchor_memories.hpp"
#include "rules/rule_scope.hpp"
#include "rules/sightlines.hpp"

namespace purview::detail {
namespace {

/// What the game said of one anchor.
struct Replies {
    struct Reply {
        Vec3 position;
        bool clear = false;
        /// It holds in this `era` alone.
        std::uint64_t era = 0;
        /// The `AnswerLog::trace` that knows `clear`.
        std::uint64_t logged_in = 0;
    };

    explicit Replies(Pool& pool) : by_identity{&pool} {}

    void forget() { ++era; }

    void tidy(const World& world) {
        std::erase_if(by_identity, [&](const auto& entry) {
            const Slot slot = world.identity_ids().find(entry.first);
            return slot == none || entry.second.era != era || world.position(slot) != entry.second.position;
        });
    }

    std::pmr::unordered_map<IdentityId, Reply> by_identity;
    std::uint64_t era = 1;
    /// If set, the answers hold for this `Sightlines::moment` alone.
    std::optional<std::uint64_t> moment;
};

class RaycastCaster final : public Caster {
public:
    RaycastCaster(const SightRule& rule, const Sightlines& sightlines, const AnswerTap& tap)
        : rule_{rule},
          sightlines_{sightlines},
          tap_{tap},
          memories_{sightlines.pool, sightlines.pool, sightlines.game_changes, 0} {}

    void strike_clear(Viewer& viewer, const Look& look, std::span<Probe> probes) override {
        memories_.use(*viewer.world, look, [&](Replies& replies) {
            const std::uint64_t now = sightlines_.moment();
            if (replies.moment.value_or(now) != now) {
                replies.forget();
                replies.moment.reset();
            }
            if (!rule_.raycast.is_static) replies.moment = now;

            Batch batch{*this, viewer, look, replies};
            for (Probe& probe : probes) for_each_lane(probe.lanes, [&](unsigned lane) { batch.add(probe, lane); });
            batch.flush();
        });
    }

    void begin_tick() override { memories_.begin_tick(); }
    void tidy(const World& world) override { memories_.tidy(world); }

private:
    class Batch {
    public:
        Batch(const RaycastCaster& caster, Viewer& viewer, const Look& look, Replies& replies)
            : caster_{caster},
              viewer_{viewer},
              world_{*viewer.world},
              look_{look},
              replies_{replies},
              anchor_{name_of(world_, look.anchor)} {}

        void add(Probe& probe, unsigned lane) {
            Slot slot = probe.page->slot(lane);
            while (world_.moving_wearer(slot) != none) slot = world_.moving_wearer(slot);
            const IdentityId id = world_.identity_ids()[slot];
            const Vec3 position = probe.page->position(lane);
            Replies::Reply& reply = replies_.by_identity[id];
            waiting_[count_++] = {&probe, lane, id, &reply};
            // Parts in lanes of their own come up with the same id.
            if (std::exchange(reply.era, replies_.era) != replies_.era || reply.position != position) {
                reply.position = position;
                ids_[asked_] = id;
                positions_[asked_] = position;
                asked_for_[asked_++] = &reply;
            }
            if (count_ == size) flush();
        }

        void flush() {
            if (asked_ > 0) ask(std::exchange(asked_, 0));
            record::AnswerLog* const log = caster_.tap_.log;
            const bool is_recorded = log != nullptr && log->is_open();
            for (const auto& [probe, lane, id, reply] : std::span{waiting_}.first(std::exchange(count_, 0))) {
                probe->lanes &= ~(Mask{reply->clear} << lane);
                if (!is_recorded || std::exchange(reply->logged_in, log->trace()) == log->trace()) continue;
                const RuleSetId rule_set =
                    world_.rule_sets().id(world_.in_force(caster_.tap_.rule_set)).value_or(RuleSetId{});
                log->add({rule_set, caster_.tap_.raycast, anchor_,
                          reply->clear ? record::Reply::yes : record::Reply::no, id});
            }
        }

    private:
        static constexpr std::size_t size = 256;

        struct Waiting {
            Probe* probe;
            unsigned lane;
            IdentityId id;
            Replies::Reply* reply;
        };

        void ask(std::size_t count) {
            const SightRule& rule = caster_.rule_;
            std::array<bool, size> clear{};
            try {
                const RuleScope scope{world_};
                rule.raycast.cast({look_.space,
                                   anchor_.object,
                                   anchor_.player,
                                   anchor_.viewpoint,
                                   look_.anchor.position,
                                   {ids_.data(), count},
                                   {positions_.data(), count},
                                   rule.eyes,
                                   rule.targets,
                                   rule.occluder_mask,
                                   {clear.data(), count}});
            } catch (const std::exception& error) {
                fail(error.what());
            } catch (...) {
                fail("something that is no std::exception");
            }
            for (std::size_t index = 0; index < count; ++index) {
                if (std::exchange(asked_for_[index]->clear, clear[index]) != clear[index])
                    asked_for_[index]->logged_in = 0;
            }
            viewer_.sight_tests += count;
        }

        void fail(const char* what) {
            replies_.moment = caster_.sightlines_.moment();
            caster_.sightlines_.note_failure();
            if (viewer_.failure.ok())
                viewer_.failure = Status{StatusCode::rule_threw, std::string{"a raycast threw: "} + what};
        }

        const RaycastCaster& caster_;
        Viewer& viewer_;
        const World& world_;
        const Look& look_;
        Replies& replies_;
        record::AnchorName anchor_;
        std::array<Waiting, size> waiting_;
        std::array<IdentityId, size> ids_;
        std::array<Vec3, size> positions_;
        std::array<Replies::Reply*, size> asked_for_;
        std::size_t count_ = 0, asked_ = 0;
    };

    SightRule rule_;
    const Sightlines& sightlines_;
    AnswerTap tap_;
    AnchorMemories<Replies, Pool> memories_;
};

}  // namespace

std::shared_ptr<Caster> make_raycast_caster(const SightRule& rule, const Sightlines& sightlines, const AnswerTap& tap) {
    return std::make_shared<RaycastCaster>(rule, sightlines, tap);
}

}  // namespace purview::detail
