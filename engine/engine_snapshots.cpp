// Saving and loading an engine whole, and handing a player over.
#include <string>

#include "engine/engine_state.hpp"
#include "engine/records.hpp"
#include "engine/restorer.hpp"
#include "record/files.hpp"

namespace purview {
namespace {

/// The records of an exported player, made out to `player`. Throws `Error`.
std::vector<record::Record> read_player(std::span<const std::byte> exported, PlayerId player) {
    const auto readdress = [&]<class Kind>(Kind& one) {
        if constexpr (requires { one.player; } && !std::is_same_v<Kind, command::AddPlayer>) {
            one.player = player;
        } else if constexpr (!std::is_same_v<Kind, record::saved::Despawns>) {
            record::refuse_record("a record is not about the player");
        }
    };
    std::vector<record::Record> records;
    record::SnapshotReader reader{exported, record::Contents::player};
    while (std::optional<record::Record> next = reader.next())
        std::visit(readdress, records.emplace_back(std::move(*next)));
    return records;
}

/// Of a list entry.
std::optional<IdentityId> listed_identity(const record::Record& record) {
    if (const auto* entry = std::get_if<command::Whitelist>(&record)) return entry->id;
    if (const auto* entry = std::get_if<command::Blacklist>(&record)) return entry->id;
    return std::nullopt;
}

}  // namespace

record::Bytes Engine::State::save() const {
    const detail::DefaultFloatEnvironment environment;
    const detail::Phases phase{config.hooks, Phase::snapshot};
    return detail::save_engine(players);
}

Result<std::vector<std::byte>> Engine::save() const {
    return state_->read_alone<Result<record::Bytes>>([&] { return state_->save(); });
}

Status Engine::save_file(const std::string& path) const {
    return state_->read_alone<Status>([&] { return record::write_snapshot_file(path, state_->save()); });
}

std::unique_ptr<Engine::State> Engine::State::restore(std::span<const std::byte> snapshot,
                                                      const LoadOptions& options) const {
    record::SnapshotReader reader{snapshot, record::Contents::engine};
    // The room that each spawn would keep is a cautious guess, so a load goes by what it really takes.
    const std::size_t structs = bytes_held() - runtime.pool.system()->bytes_held() + sizeof(State);
    const detail::SystemMemory::Limit limit{
        *runtime.pool.system(),
        config.memory_cap == 0 ? SIZE_MAX : config.memory_cap - std::min(structs, config.memory_cap)};
    try {
        Engine fresh{std::make_unique<State>(runtime.pool.system())};
        State& state = *fresh.state_;
        state.apply(config);
        state.config.memory_cap = 0;
        // Threads may only be started where the game's floating-point flags are known.
        state.runtime.workers.configure(1, {});
        read_records(fresh, reader, options);
        state.apply(config);
        state.config = config;
        if (config.memory_cap == 0) return std::move(fresh.state_);

        state.view_sizes = state.sample_views();
        state.promised_bytes = state.room_for_first_tick();
        if (bytes_held() + sizeof(State) + state.promised_bytes > config.memory_cap) over_cap().check();
        return std::move(fresh.state_);
    } catch (const std::bad_alloc&) {
        if (limit.was_met()) over_cap().check();
        throw;
    }
}

void Engine::State::read_records(Engine& fresh, record::SnapshotReader& reader, const LoadOptions& options) {
    State& state = *fresh.state_;
    detail::Restorer restorer{fresh, state.world, state.players, state.editor, options};
    std::optional<record::Record> next = reader.next();
    const auto begins_views = [](const record::Record& record) {
        return std::holds_alternative<record::saved::Despawns>(record) ||
               std::holds_alternative<record::saved::View>(record);
    };
    for (; next && !begins_views(*next); next = reader.next()) restorer.apply(*next);
    state.ticker.build_index();
    for (; next; next = reader.next()) restorer.apply(*next);
}

void Engine::State::replace(std::unique_ptr<State>& state, std::unique_ptr<State> fresh) noexcept {
    fresh->ticker.resume(state->ticker);
    fresh->players.counts = state->players.counts;
    fresh->evaluations = state->evaluations;
    fresh->last_deltas = state->last_deltas;
    fresh->evaluator.swap_output(state->evaluator);
    fresh->recorder = std::move(state->recorder);
    fresh->gate = state->gate;
    fresh->predecessor = state->predecessor ? std::move(state->predecessor) : std::move(state);
    state = std::move(fresh);
}

Status Engine::load(std::span<const std::byte> snapshot, const LoadOptions& options) {
    std::unique_ptr<State> fresh;
    // Until the end, this state is only read.
    Status status = state_->read_alone<Status>([&] {
        const auto entry = [&] { return command::Load{{snapshot.begin(), snapshot.end()}}; };
        if (Status refusal = state_->admit(entry); !refusal.ok()) return refusal;
        const detail::Phases phase{state_->config.hooks, Phase::snapshot};
        std::unique_ptr<State> loaded;
        if (Status refusal = detail::refusal_of([&] { loaded = state_->restore(snapshot, options); }); !refusal.ok())
            return refusal;
        return state_->recorded(entry, [&] {
            fresh = std::move(loaded);
            return Status{};
        });
    });
    if (fresh) State::replace(state_, std::move(fresh));
    return status;
}

Status Engine::load_file(const std::string& path, const LoadOptions& options) {
    return detail::without_memory_as_refusal([&] {
        Status status;
        const Status thrown = detail::refusal_of([&] {
            const Result<record::Bytes> bytes = record::read_snapshot_file(path);
            status = bytes.ok() ? load(bytes.value(), options) : bytes.status();
        });
        if (!thrown.ok()) status = thrown;
        if (status.code() != StatusCode::invalid_argument) return status;
        return Status{status.code(), "cannot load " + path + ": " + std::string{status.message()}};
    });
}

Result<std::vector<std::byte>> Engine::export_player(PlayerId player) const {
    return state_->read_alone<Result<record::Bytes>>([&]() -> Result<record::Bytes> {
        const detail::PlayerSlot slot = state_->world.player_ids().find(player);
        if (slot == detail::none) return detail::unknown(player);
        return detail::save_player(state_->players, slot);
    });
}

void Engine::State::admit_player(Engine& engine, PlayerId player, std::span<record::Record> records) {
    State& state = *engine.state_;
    const Nested nested{state};
    if (!engine.contains(player)) engine.add_player(player).check();
    // This empties the view.
    engine.set_paused(player, true).check();
    engine.set_paused(player, false).check();
    detail::Restorer restorer{engine, state.world, state.players, state.editor};
    for (record::Record& record : records) {
        const std::optional<IdentityId> listed = listed_identity(record);
        if (!listed || engine.contains(*listed)) restorer.apply(record);
    }
}

Status Engine::import_player(PlayerId player, std::span<const std::byte> exported) {
    const auto entry = [&] { return command::ImportPlayer{player, {exported.begin(), exported.end()}}; };
    return state_->grow<Status>(
        state_->room_for_player() + (exported.size() * detail::room_for::exported_byte), entry, [&] {
            return detail::refusal_of([&] {
                std::vector<record::Record> records = read_player(exported, player);
                // Each record takes a byte, so this is cautious. It leaves the limit on players, which is met first.
                const detail::World& world = state_->world;
                if (std::max(world.identity_ids().slots_taken(), world.groups().size()) + exported.size() >
                    limits::identities)
                    detail::past_limit(player, limits::identities, "identities or groups").check();
                // What an empty engine takes, this one does too, so a refusal leaves nothing half done.
                Engine rehearsal{std::make_unique<State>(state_->runtime.pool.system())};
                for (const record::Record& record : records) {
                    const std::optional<IdentityId> listed = listed_identity(record);
                    if (listed && !rehearsal.contains(*listed)) rehearsal.spawn(*listed).check();
                }
                State::admit_player(rehearsal, player, records);
                State::admit_player(*this, player, records);
            });
        });
}

}  // namespace purview
