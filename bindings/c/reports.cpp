// Deltas, and the calls that ask who sees what.
#include <algorithm>

#include "bindings/c/boundary.hpp"
#include "bindings/c/ticks.hpp"

using namespace purview;
using namespace purview::c;

namespace {

// C reads the engine's own arrays.
static_assert(sizeof(IdentityId) == sizeof(purview_identity_id));
static_assert(sizeof(TierChange) == sizeof(purview_tier_change) && sizeof(TierChange::tier) == sizeof(std::uint32_t));
static_assert(offsetof(TierChange, tier) == offsetof(purview_tier_change, tier));
static_assert(sizeof(Update) == sizeof(purview_update) && offsetof(Update, since) == offsetof(purview_update, since));

constexpr purview_report empty_report{sizeof(purview_report), nullptr, 0, {}, {}, nullptr, nullptr};

purview_ids in_place(std::span<const IdentityId> ids) {
    return {reinterpret_cast<const purview_identity_id*>(ids.data()), ids.size()};
}

void fill_parents(ReportBuffer& buffer, const Report& report) {
    buffer.parent_changes.clear();
    buffer.reparented.clear();
    for (const PlayerDelta& delta : report) {
        for (const auto& [object, parent] : delta.reparented)
            buffer.parent_changes.push_back({object.value, parent.value_or(IdentityId{}).value, parent.has_value()});
        buffer.reparented.push_back({nullptr, delta.reparented.size()});
    }
    // Only now has the array stopped moving.
    const purview_parent_change* next = buffer.parent_changes.data();
    for (purview_parent_changes& list : buffer.reparented) {
        list.items = next;
        next += list.count;
    }
}

void fill_report(ReportBuffer& buffer, const Report& report) {
    buffer.deltas.clear();
    buffer.updates.clear();
    for (const PlayerDelta& delta : report) {
        buffer.deltas.push_back({.player = delta.player.value,
                                 .exited = in_place(delta.exited),
                                 .despawned_count = delta.despawned_count,
                                 .entered = in_place(delta.entered),
                                 .tiers = reinterpret_cast<const purview_tier_change*>(delta.tiers.data()),
                                 .tier_count = delta.tiers.size(),
                                 .appeared = in_place(delta.appeared),
                                 .vanished = in_place(delta.vanished)});
        buffer.updates.push_back({reinterpret_cast<const purview_update*>(delta.updates.data()), delta.updates.size()});
    }
    fill_parents(buffer, report);
    buffer.report = {.struct_size = sizeof(purview_report),
                     .deltas = buffer.deltas.data(),
                     .delta_count = buffer.deltas.size(),
                     .woke = in_place(report.woke()),
                     .slept = in_place(report.slept()),
                     .reparented = buffer.reparented.data(),
                     .updates = buffer.updates.data()};
}

/// Runs a call that returns a `Report`. A refused one leaves the buffer alone, for it may come from a custom rule on
/// any thread.
template <class Call>
purview_status guard_report(purview_engine* engine, ReportBuffer purview_engine::* buffer, const purview_report** out,
                            Call call) {
    return guard([&] {
        required(out, "report") = &empty_report;
        const Report report = call();
        if (report.status().ok() || report.status().code() == StatusCode::rule_threw) {
            engine->lost_deltas = true;
            fill_report(engine->*buffer, report);
            Status status = report.status();
            engine->lost_deltas = false;
            *out = &(engine->*buffer).report;
            return status;
        }
        return report.status();
    });
}

template <class Lookup>
purview_status guard_lookup(std::uint64_t* items, std::size_t capacity, std::size_t* count, Lookup lookup) {
    return guard([&] {
        required(count, "count") = 0;
        const std::span<std::uint64_t> room = array_at(items, capacity, "the array for the ids");
        const auto range = lookup();
        auto id = range.begin();
        for (std::uint64_t& item : room.first(std::min(capacity, range.size()))) item = (id++)->value;
        *count = range.size();
        return range.status();
    });
}

purview_nearest_anchor pack_anchor(Parcel& parcel, const NearestAnchor& anchor) {
    return {.struct_size = sizeof(purview_nearest_anchor),
            .player = anchor.player.value,
            .identity = parcel.optional_id(anchor.identity),
            .viewpoint = parcel.optional_id(anchor.viewpoint),
            .distance = anchor.distance};
}

purview_update_state pack_update(const UpdateState& state) {
    return {.struct_size = sizeof(purview_update_state),
            .wait = static_cast<purview_update_wait>(state.wait),
            .sent = state.sent,
            .pending_from = state.pending_from,
            .weight = state.weight,
            .interval = state.interval,
            .focus = state.focus};
}

purview_explanation pack_explanation(Parcel& parcel, const Explanation& explanation) {
    const auto& anchor = explanation.nearest_anchor;
    const auto& ray = explanation.blocked;
    return {.struct_size = sizeof(purview_explanation),
            .sees = explanation.sees,
            .was_seen = explanation.was_seen,
            .reason = static_cast<purview_reason>(explanation.reason),
            .rule_set = pack(explanation.rule_set),
            .rule_set_from = parcel.optional_id(explanation.rule_set_from),
            .nearest_anchor = anchor ? parcel.one(pack_anchor(parcel, *anchor)) : nullptr,
            .range = parcel.optional(explanation.range),
            .sentence = parcel.text(explanation.sentence),
            .update = explanation.update ? parcel.one(pack_update(*explanation.update)) : nullptr,
            .blocked =
                ray ? parcel.one(purview_blocked_ray{pack(ray->from), pack(ray->to), ray->occluder.value}) : nullptr};
}

}  // namespace

purview_status purview::c::guard_tick(purview_engine* engine, const purview_report** report,
                                      const std::function<Report()>& tick) {
    return guard_report(engine, &purview_engine::ticked, report, tick);
}

purview_status purview_tick(purview_engine* engine, const purview_report** report) {
    return guard_report(engine, &purview_engine::ticked, report, [&] { return engine_of(engine).tick(); });
}

purview_status purview_evaluate(purview_engine* engine, const purview_identity_id* ids, size_t count,
                                const purview_player_id* player, const purview_report** report) {
    return guard_report(engine, &purview_engine::evaluated, report, [&] {
        return engine_of(engine).evaluate(array_as<IdentityId>(ids, count, "ids"), read_optional<PlayerId>(player));
    });
}

purview_status purview_evaluate_player(purview_engine* engine, purview_player_id player,
                                       const purview_report** report) {
    return guard_report(engine, &purview_engine::evaluated, report,
                        [&] { return engine_of(engine).evaluate_player({player}); });
}

purview_status purview_visible(const purview_engine* engine, purview_player_id player, const uint32_t* tier,
                               purview_identity_id* ids, size_t capacity, size_t* count) {
    return guard_lookup(ids, capacity, count, [&] {
        return tier == nullptr ? engine_of(engine).visible({player}) : engine_of(engine).visible({player}, *tier);
    });
}

purview_status purview_observers(const purview_engine* engine, purview_identity_id id, purview_player_id* players,
                                 size_t capacity, size_t* count) {
    return guard_lookup(players, capacity, count, [&] { return engine_of(engine).observers({id}); });
}

purview_status purview_sees(const purview_engine* engine, purview_player_id player, purview_identity_id id,
                            bool* sees) {
    return guard_answer(sees, [&] { return engine_of(engine).sees({player}, {id}); });
}

purview_status purview_tier_of(const purview_engine* engine, purview_player_id player, purview_identity_id id,
                               int32_t* tier) {
    return guard_answer(tier, [&] {
        const std::optional<unsigned> found = engine_of(engine).tier({player}, {id});
        return found ? static_cast<std::int32_t>(*found) : -1;
    });
}

purview_status purview_explain(const purview_engine* engine, purview_player_id player, purview_identity_id id,
                               purview_explanation** explanation) {
    return guard_result(explanation, [&] { return engine_of(engine).explain({player}, {id}); }, pack_explanation);
}
