#include "zones/messages.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstring>
#include <random>

namespace purview::zones {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

/// "PVZ", and the format's version.
constexpr std::uint32_t signature = 0x01'5A'56'50;

/// Any bytes of its size are a value.
template <class T>
concept Plain = !std::same_as<T, bool> && (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Vec3> ||
                                           std::same_as<T, Vec2> || requires(T id) { id.value + 1; });

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

void fields(auto& io, Is<Life> auto& it) { io(it.id, it.stamp); }
void fields(auto& io, Is<Member> auto& it) { io(it.life, it.is_everywhere, it.bytes, it.needs, it.cargo); }
void fields(auto& io, Is<Tree> auto& it) { io(it.exported, it.members, it.audience); }
void fields(auto& io, Is<Turn> auto& it) { io(it.id, it.facing); }
void fields(auto& io, Is<Note> auto& it) { io(it.id, it.bytes); }
void fields(auto& io, Is<LentViewpoint> auto& it) { io(it.id, it.position, it.layer, it.space, it.facing); }
void fields(auto& io, Is<Lender> auto& it) { io(it.player, it.groups, it.viewpoints); }
void fields(auto& io, Is<Hold> auto& it) { io(it.id, it.node); }
void fields(auto& io, Is<FarFrame> auto& it) { io(it.from, it.to); }
void fields(auto& io, Is<Roll> auto& it) { io(it.tick, it.map_version, it.roster, it.frames); }
void fields(auto& io, Is<Notice> auto& it) { io(it.tick, it.sequence); }
void fields(auto& io, Is<Traveller> auto& it) { io(it.player, it.avatar, it.exported, it.cargo); }
void fields(auto& io, Is<Bookmark> auto& it) { io(it.read_from, it.applied); }
void fields(auto& io, Is<Transfer> auto& it) { io(it.tick, it.bookmark, it.trees, it.players, it.scenery); }
void fields(auto& io, Is<Lease> auto& it) { io(it.token, it.term, it.is_held, it.needs_from); }
void fields(auto& io, Is<SpaceHolders> auto& it) { io(it.space, it.holders); }
void fields(auto& io, Is<TileMap> auto& it) { io(it.world, it.version, it.from_tick, it.common, it.spaces); }
void fields(auto& io, Is<Header> auto& it) { io(it.kind, it.from, it.term, it.serial, it.index, it.count); }

void fields(auto& io, Is<Frame> auto& it) {
    io(it.tick, it.map_version, it.load, it.requests, it.is_full, it.announces, it.asks);
    io(it.released, it.moved, it.positions, it.despawned, it.trees, it.turns, it.notes, it.marked);
    io(it.parting, it.holds, it.lenders);
}

void fields(auto& io, const World& it) {
    io(it.plane, it.origin, it.tile, it.columns, it.rows, it.halo, it.margin, it.identity_scale, it.player_scale);
    io(it.surface, it.shape_dead_zone);
    io(it.nodes, it.max_nodes, it.all_are_neighbours, std::int64_t{it.lease.count()}, it.frame_bytes);
}

class Writer {
public:
    void operator()(const auto&... values) { (write(values), ...); }
    void append(ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

    Bytes bytes;

private:
    template <class Value>
    void write(const Value& value) {
        if constexpr (Plain<Value> || std::same_as<Value, bool>) {
            append(std::as_bytes(std::span{&value, 1}));
        } else {
            fields(*this, value);
        }
    }

    template <class Item>
    void write(const std::vector<Item>& items) {
        if (items.size() > UINT32_MAX) throw Error{StatusCode::limit_exceeded, "a tree or its bytes exceed 4 GiB"};
        write(static_cast<std::uint32_t>(items.size()));
        if constexpr (Plain<Item>) {
            append(std::as_bytes(std::span{items}));
        } else {
            for (const Item& item : items) write(item);
        }
    }
};

/// After a fault it reads nothing more.
class Reader {
public:
    explicit Reader(ByteView bytes) : rest{bytes} {}
    void operator()(auto&... values) { (read(values), ...); }

    ByteView rest;
    bool is_sound = true;

private:
    bool has(std::uint64_t size) { return is_sound = is_sound && size <= rest.size(); }

    void take(void* into, std::size_t size) {
        if (!has(size) || size == 0) return;
        std::memcpy(into, rest.data(), size);
        rest = rest.subspan(size);
    }

    void read(bool& value) {
        std::uint8_t byte = 0;
        read(byte);
        is_sound = is_sound && byte <= 1;
        value = byte != 0;
    }

    template <class Value>
    void read(Value& value) {
        if constexpr (Plain<Value>) {
            take(&value, sizeof value);
        } else {
            fields(*this, value);
        }
    }

    template <class Item>
    void read(std::vector<Item>& items) {
        std::uint32_t count = 0;
        read(count);
        if constexpr (Plain<Item>) {
            if (has(std::uint64_t{count} * sizeof(Item))) items.resize(count);
            take(items.data(), items.size() * sizeof(Item));
        } else {
            while (is_sound && items.size() < count) read(items.emplace_back());
        }
    }
};

}  // namespace

std::uint64_t random_start() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>{1, std::uint64_t{1} << 63U}(device);
}

bool Frame::has_news() const {
    return announces || asks ||
           !(released.empty() && moved.empty() && despawned.empty() && trees.empty() && parting.empty() &&
             turns.empty() && notes.empty() && marked.empty() && holds.empty() && lenders.empty());
}

template <class Body>
Bytes encode(const Body& body) {
    Writer writer;
    writer(body);
    return std::move(writer.bytes);
}

template <class Body>
std::optional<Body> decode(ByteView bytes) {
    Reader reader{bytes};
    std::optional<Body> body{std::in_place};
    reader(*body);
    if (!reader.is_sound || !reader.rest.empty()) body.reset();
    return body;
}

template Bytes encode(const Frame&);
template Bytes encode(const Notice&);
template Bytes encode(const Roll&);
template Bytes encode(const Transfer&);
template Bytes encode(const Lease&);
template Bytes encode(const TileMap&);
template Bytes encode(const World&);
template std::optional<Frame> decode(ByteView);
template std::optional<Notice> decode(ByteView);
template std::optional<Roll> decode(ByteView);
template std::optional<Transfer> decode(ByteView);
template std::optional<Lease> decode(ByteView);
template std::optional<TileMap> decode(ByteView);

std::vector<Bytes> cut_up(Header header, ByteView body, std::size_t part_size) {
    header.count = static_cast<std::uint32_t>(std::max<std::size_t>(1, (body.size() + part_size - 1) / part_size));
    std::vector<Bytes> pieces;
    for (header.index = 0; header.index < header.count; ++header.index) {
        const ByteView part = body.first(std::min(part_size, body.size()));
        body = body.subspan(part.size());
        Writer writer;
        writer.bytes.reserve(sizeof signature + sizeof header + part.size());
        writer(signature, header);
        writer.append(part);
        pieces.push_back(std::move(writer.bytes));
    }
    return pieces;
}

std::optional<Piece> read_piece(ByteView message) {
    Reader reader{message};
    std::uint32_t found = 0;
    Header header;
    reader(found, header);
    if (!reader.is_sound || found != signature || header.index >= header.count) return std::nullopt;
    return Piece{header, reader.rest};
}

Assembler::Outcome Assembler::add(const Piece& piece, std::uint64_t most_bytes) {
    if (piece.header.index == 0) {
        body_.clear();
    } else if (next_ != piece.header) {
        return Outcome::incomplete;
    }
    next_.reset();
    if (body_.size() + piece.part.size() > most_bytes) return Outcome::oversized;
    if (piece.header.count > 1) body_.insert(body_.end(), piece.part.begin(), piece.part.end());
    whole_ = piece.header.count > 1 ? ByteView{body_} : piece.part;
    if (piece.header.index + 1 == piece.header.count) return Outcome::complete;
    next_ = piece.header;
    ++next_->index;
    return Outcome::incomplete;
}

}  // namespace purview::zones
