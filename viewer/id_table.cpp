#include "viewer/id_table.hpp"

#include <algorithm>

namespace purview::viewer {
namespace {

/// Up to this, the names of the departed are kept too, for ids that come back without being named again.
constexpr std::size_t bytes_always_held = 16'000'000;

std::size_t bytes_held(const std::string& name) { return name.size() + 80; }

/// Its number and its length come with it, and the page is in base64.
std::size_t bytes_in_page(const std::string& name) { return (name.size() + 4) * 4 / 3; }

}  // namespace

std::uint32_t IdTable::number_of(std::uint64_t id) {
    const auto [entry, is_new] = numbers_.try_emplace(id, static_cast<std::uint32_t>(numbers_.size()));
    if (is_new) {
        const auto low_half = static_cast<std::uint32_t>(id);
        ids_.integer(static_cast<std::int32_t>(low_half - last_low_half_)).whole(id >> 32U);
        last_low_half_ = low_half;
        is_disclosed_.push_back(false);
        if (!policy_.withholds) disclose(id, entry->second);
    }
    return entry->second;
}

std::optional<std::uint32_t> IdTable::find(std::uint64_t id) const {
    const auto known = numbers_.find(id);
    return known != numbers_.end() ? std::optional{known->second} : std::nullopt;
}

void IdTable::name(std::uint64_t id, const std::string& name) {
    const bool exists = exists_(id);
    const auto [entry, is_new] = given_.try_emplace(id);
    given_bytes_ += bytes_held(name) - (is_new ? 0 : bytes_held(entry->second.name));
    entry->second = {name, exists};
    // The name of an id that is free may be meant for whatever takes the id next.
    const auto known = numbers_.find(id);
    if (known != numbers_.end() && is_disclosed_[known->second] && (exists || !policy_.withholds))
        put_in_page(known->second, name);
    if (given_bytes_ > std::max(bytes_always_held, 2 * surviving_bytes_)) forget_the_departed();
}

void IdTable::disclose(std::uint64_t id) { disclose(id, number_of(id)); }

void IdTable::disclose(std::uint64_t id, std::uint32_t number) {
    if (is_disclosed_[number]) return;
    is_disclosed_[number] = true;
    if (const auto given = given_.find(id); given != given_.end()) put_in_page(number, given->second.name);
}

void IdTable::renew(std::uint64_t id) {
    if (const auto given = given_.find(id); given != given_.end()) given->second.was_spawned = true;
    if (const auto known = numbers_.find(id); policy_.withholds && known != numbers_.end())
        is_disclosed_[known->second] = false;
}

void IdTable::take_late_names() {
    std::map<std::uint32_t, const std::string*> late;
    for (const auto& [id, given] : given_) {
        const auto known = numbers_.find(id);
        if (known != numbers_.end() && is_disclosed_[known->second]) late.emplace(known->second, &given.name);
    }
    for (const auto& [number, name] : late) put_in_page(number, *name);
}

void IdTable::put_in_page(std::uint32_t number, const std::string& name) {
    if (const auto old = page_names_.extract(number)) page_name_bytes_ -= bytes_in_page(old.mapped());
    if (page_name_bytes_ + bytes_in_page(name) > policy_.most_bytes) {
        ran_out_of_room_ = true;
        return;
    }
    page_name_bytes_ += bytes_in_page(name);
    page_names_.emplace(number, name);
}

/// What the page needs of them is in `page_names_` already.
void IdTable::forget_the_departed() {
    std::erase_if(given_, [this](const auto& entry) { return entry.second.was_spawned && !exists_(entry.first); });
    given_bytes_ = 0;
    for (const auto& [id, given] : given_) given_bytes_ += bytes_held(given.name);
    surviving_bytes_ = given_bytes_;
}

bool IdTable::withheld_a_name() const {
    return std::ranges::any_of(given_, [this](const auto& entry) {
        const auto known = numbers_.find(entry.first);
        return known != numbers_.end() && !is_disclosed_[known->second];
    });
}

void IdTable::write(Bytes& out) const {
    out.whole(numbers_.size()).append(ids_.data()).whole(page_names_.size());
    for (const auto& [number, name] : page_names_) out.whole(number).text(name);
}

}  // namespace purview::viewer
