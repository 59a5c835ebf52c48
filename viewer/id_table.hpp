// The ids of one kind that a page has, and their names. page/catalog.js reads it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "viewer/bytes.hpp"

namespace purview::viewer {

/// Numbers 64-bit ids from 0 as they turn up, since JavaScript's numbers cannot hold them.
///
/// A name that the trace gives reaches the page only once its id is disclosed.
class IdTable {
public:
    struct NamePolicy {
        /// Otherwise an id is disclosed as it is numbered.
        bool withholds = false;
        /// Names past so many bytes are left out.
        std::size_t most_bytes = 0;
    };

    /// `exists` says whether the engine has an id now.
    IdTable(NamePolicy policy, std::function<bool(std::uint64_t)> exists)
        : policy_{policy}, exists_{std::move(exists)} {}

    std::uint32_t number_of(std::uint64_t id);
    /// None if it has not been numbered.
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t id) const;

    /// The last name of an id holds for the whole page.
    void name(std::uint64_t id, const std::string& name);
    void disclose(std::uint64_t id);
    /// The id now stands for something new, which has to be disclosed for itself.
    void renew(std::uint64_t id);
    /// For the end of the trace: a name given to what has gone is its own, since nothing can take its id any more.
    void take_late_names();

    [[nodiscard]] bool withheld_a_name() const;
    [[nodiscard]] bool ran_out_of_room() const { return ran_out_of_room_; }

    void write(Bytes& out) const;
    [[nodiscard]] std::size_t bytes() const { return ids_.size() + page_name_bytes_; }

private:
    struct Given {
        std::string name;
        /// A name may come before its spawn.
        bool was_spawned = false;
    };

    void disclose(std::uint64_t id, std::uint32_t number);
    void put_in_page(std::uint32_t number, const std::string& name);
    void forget_the_departed();

    NamePolicy policy_;
    std::function<bool(std::uint64_t)> exists_;

    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    Bytes ids_;
    std::uint32_t last_low_half_ = 0;

    std::unordered_map<std::uint64_t, Given> given_;
    /// About what `given_` takes, now and after it was last cleared out.
    std::size_t given_bytes_ = 0, surviving_bytes_ = 0;
    /// By number.
    std::vector<bool> is_disclosed_;
    std::map<std::uint32_t, std::string> page_names_;
    std::size_t page_name_bytes_ = 0;
    bool ran_out_of_room_ = false;
};

}  // namespace purview::viewer
