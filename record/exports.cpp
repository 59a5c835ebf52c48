#include "purview/exports.hpp"

#include <concepts>
#include <new>

#include "record/snapshot.hpp"

namespace purview {
namespace {

/// None for a record of state that no command sets.
std::optional<Command> command_of(record::Record record) {
    const auto convert = []<class Kind>(Kind& one) -> std::optional<Command> {
        if constexpr (std::constructible_from<Command, Kind>) {
            return Command{std::move(one)};
        } else {
            return std::nullopt;
        }
    };
    return std::visit(convert, record);
}

template <class Read>
auto result_of(const Read& read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    } catch (const std::bad_alloc&) {
        return Status{StatusCode::out_of_memory};
    }
}

}  // namespace

Result<ExportedTree> read_exported_tree(std::span<const std::byte> exported) {
    return result_of([&] {
        ExportedTree tree;
        record::SnapshotReader reader{exported, record::Contents::tree};
        while (std::optional<record::Record> next = reader.next()) {
            if (auto* const arrivals = std::get_if<record::saved::Arrivals>(&*next)) {
                tree.new_identities = std::move(arrivals->ids);
            } else if (std::optional<Command> command = command_of(std::move(*next))) {
                tree.commands.push_back(std::move(*command));
            } else {
                record::refuse_record("a record is not about the tree");
            }
        }
        return tree;
    });
}

Result<std::vector<Command>> read_exported_player(std::span<const std::byte> exported) {
    return result_of([&] {
        std::vector<Command> commands;
        record::SnapshotReader reader{exported, record::Contents::player};
        while (std::optional<record::Record> next = reader.next()) {
            if (std::optional<Command> command = command_of(std::move(*next))) commands.push_back(std::move(*command));
        }
        return commands;
    });
}

Result<std::vector<std::byte>> without_commands(std::span<const std::byte> exported,
                                                const std::function<bool(const Command&)>& is_left_out) {
    return result_of([&] {
        const bool is_player =
            result_of([&] { return record::SnapshotReader{exported, record::Contents::player}; }).ok();
        const record::Contents contents = is_player ? record::Contents::player : record::Contents::tree;
        record::SnapshotReader reader{exported, contents};
        record::SnapshotWriter writer{contents};
        while (std::optional<record::Record> next = reader.next()) {
            const std::optional<Command> command = command_of(*next);
            if (!command || !is_left_out(*command)) writer.add(std::move(*next));
        }
        return std::move(writer).finish();
    });
}

}  // namespace purview
