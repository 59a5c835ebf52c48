// Gives numbers to the ids, the owners or the spaces of a table, whatever the order of its rows.
#pragma once

#include <unordered_map>
#include <vector>

#include "formats/table/columns.hpp"

namespace purview::formats {

/// An id, an owner or a space.
struct Label {
    std::uint64_t number = 0;
    /// Empty for a number.
    std::string name{};
};

/// The distinct values of a column, in ascending number.
struct Labels {
    std::vector<std::uint64_t> numbers{};
    /// Of those that the table gave by name.
    std::unordered_map<std::uint64_t, std::string> names{};
};

/// Hands out a ticket for each distinct value, since numbers can be given only when all names are known.
class LabelBook {
public:
    std::uint32_t ticket(Label label, std::size_t line);
    [[nodiscard]] std::size_t size() const { return numbered_.size() + named_.size(); }

    /// Numbers keep their value. Names take the free ones from 1, in natural order. Returns each ticket's place in
    /// `labels`, and leaves the book empty. Throws `InputError` at names that are nearly the same, unless `match` is
    /// set.
    std::vector<std::uint32_t> close(Labels& labels, Role role, std::optional<NameMatch> match,
                                     const TableLines& lines);

private:
    struct Name {
        std::uint32_t ticket = 0, first_line = 0, uses = 0;
    };

    std::unordered_map<std::uint64_t, std::uint32_t> numbered_;
    std::unordered_map<std::string, Name> named_;
};

}  // namespace purview::formats
