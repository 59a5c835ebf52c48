#include "zones/watchlist.hpp"

namespace purview::zones {

void Watchlist::add_to_filter(IdentityId id) {
    const std::uint64_t bit = folded(id);
    filter_[(bit / 64) & (filter_.size() - 1)] |= std::uint64_t{1} << (bit % 64);
}

void Watchlist::renew_filter() {
    filter_.assign(items_.items().size() / 2, 0);
    erased_ = 0;
    for (const Item& item : items_.items()) {
        if (item.slot != 0) add_to_filter(item.id);
    }
}

void Watchlist::put(const Item& item) {
    items_.put(item);
    filter_.size() < items_.size() ? renew_filter() : add_to_filter(item.id);
}

void Watchlist::erase(IdentityId id) {
    items_.erase(id);
    if (++erased_ > filter_.size() / 4) renew_filter();
}

}  // namespace purview::zones
