// What `Engine::export_tree` and `export_player` gave, as commands: to check an export before importing it, or to leave
// some of it out. Bytes that are no export of that kind are an `invalid_argument` that says so.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "purview/command.hpp"

namespace purview {

struct ExportedTree {
    /// In the order in which an import makes them.
    std::vector<Command> commands;
    /// Those of its identities that were spawned, or given a parent, since their engine's last tick.
    std::vector<IdentityId> new_identities;
};

Result<ExportedTree> read_exported_tree(std::span<const std::byte> exported);
/// Its settings, viewpoints, groups, name and list entries. No command gives its view.
Result<std::vector<Command>> read_exported_player(std::span<const std::byte> exported);

/// An export of either kind, less the commands for which `is_left_out` is true.
Result<std::vector<std::byte>> without_commands(std::span<const std::byte> exported,
                                                const std::function<bool(const Command&)>& is_left_out);

}  // namespace purview
