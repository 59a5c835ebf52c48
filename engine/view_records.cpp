// Says what each player was last told, by identity id, and what it has yet to be told.
#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engine/records.hpp"

namespace purview::detail {
namespace {

class ViewSaver {
public:
    explicit ViewSaver(const Players& players)
        : players_{players}, world_{players.inputs.world}, places_(world_.despawned().size()) {}

    /// Numbers those that the views mention.
    record::saved::Despawns list_despawns(std::span<const PlayerSlot> whose) {
        record::saved::Despawns despawns;
        if (places_.empty()) return despawns;
        for (const PlayerSlot player : whose) {
            for_each_state(player, [&](Slot slot, const PairState& state) { mention(state.seen ? slot : none); });
            for_each_rehung(player, [&](Slot head, const Rehung& parents) {
                for (const Slot slot : {head, parents.told, parents.actual}) mention(slot);
            });
        }
        std::uint32_t count = 0;
        for (std::uint32_t& place : places_) place = place != 0 ? ++count : 0;
        for (const Slot slot : world_.despawned()) {
            if (life_of(slot).despawned != 0)
                despawns.all.push_back({world_.identity_ids()[slot], life_of(world_.object_of(slot))});
        }
        return despawns;
    }

    record::saved::View describe(PlayerSlot player, bool in_entering_order) {
        record::saved::View view{world_.player_ids()[player]};
        known_.clear();
        for_each_state(player, [&](Slot slot, const PairState& state) {
            const IdentityId id = world_.identity_ids()[slot];
            if (places_.empty() || world_.identity(slot).alive()) {
                known_.push_back({in_entering_order ? world_.sort_key(slot) : SortKey{0, id, 0}, id, state, slot});
            } else if (state.seen) {
                view.despawned.push_back(life_of(slot).despawned);
            }
        });
        // Sorted, so that the bytes do not depend on which lanes the workers gave out.
        std::ranges::sort(view.despawned);
        std::ranges::sort(known_, {}, &Known::key);
        for (const Known& one : known_) (one.state.seen ? view.seen : view.waiting).push_back(one.id);
        view.tiers = column_of(&PairState::tier);
        view.lingered = column_of(&PairState::lingered);
        if (players_.outboxes.is_on()) describe_updates(players_.outboxes[player], view);
        if (const ViewExtras* const extras = players_.views.view(player).extras.get())
            view.unknown.assign(extras->unknown_ids.begin(), extras->unknown_ids.end());
        for_each_rehung(player, [&](Slot head, const Rehung& parents) {
            view.rehung.push_back({life_of(head), life_or_none(parents.told), life_or_none(parents.actual)});
        });
        std::ranges::sort(view.rehung, {}, [](const record::saved::Rehung& one) {
            return std::tuple{one.object.id, one.object.despawned};
        });
        return view;
    }

private:
    struct Known {
        SortKey key;
        IdentityId id;
        PairState state;
        Slot slot = none;
    };

    template <class Visit>
    void for_each_state(PlayerSlot player, Visit visit) const {
        players_.views.view(player).for_each_state(players_.inputs.index.pages, players_.inputs.now(), visit);
    }

    template <class Visit>
    void for_each_rehung(PlayerSlot player, Visit visit) const {
        const ViewExtras* const extras = players_.views.view(player).extras.get();
        if (extras == nullptr) return;
        for (const auto& [head, parents] : extras->rehung) visit(head, parents);
    }

    template <class Value>
    [[nodiscard]] std::vector<std::uint32_t> column_of(Value PairState::* field) const {
        std::vector<std::uint32_t> column;
        if (std::ranges::all_of(known_, [&](const Known& one) { return one.state.*field == 0; })) return column;
        for (const Known& one : known_) {
            if (one.state.seen) column.push_back(one.state.*field);
        }
        return column;
    }

    void describe_updates(const Outbox& outbox, record::saved::View& view) const {
        std::unordered_map<Slot, std::uint64_t> waited;
        outbox.for_each_pending(players_.ticks,
                                [&](Slot slot, std::uint64_t tick) { waited[slot] = players_.ticks + 2 - tick; });
        for (const Known& one : known_) {
            if (!one.state.seen) continue;
            view.ages.push_back(players_.ticks - outbox.pairs.find(one.slot).sent());
            if (!waited.empty()) view.waits.push_back(waited[one.slot]);
            if (outbox.has_focus()) view.focus.push_back(outbox.focus_on(one.slot) - 1);
        }
    }

    void mention(Slot slot) {
        if (slot == none || world_.identity(slot).alive()) return;
        places_[world_.identity(slot).despawn_rank] = 1;
        if (const Identity& head = world_.identity(world_.object_of(slot)); !head.alive())
            places_[head.despawn_rank] = 1;
    }

    [[nodiscard]] record::saved::Life life_of(Slot slot) const {
        const Identity& identity = world_.identity(slot);
        return {world_.identity_ids()[slot], identity.alive() ? 0 : places_[identity.despawn_rank]};
    }

    [[nodiscard]] std::optional<record::saved::Life> life_or_none(Slot slot) const {
        return slot == none ? std::nullopt : std::optional{life_of(slot)};
    }

    const Players& players_;
    const World& world_;
    /// By despawn rank, the place in `Despawns`, or 0.
    std::vector<std::uint32_t> places_;
    std::vector<Known> known_;
};

}  // namespace

void save_views(const Players& players, std::span<const PlayerSlot> whose, bool in_entering_order,
                record::SnapshotWriter& out) {
    ViewSaver saver{players};
    out.add(saver.list_despawns(whose));
    for (const PlayerSlot player : whose) out.add(saver.describe(player, in_entering_order));
}

}  // namespace purview::detail
