#include "zones/broker.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <random>
#include <thread>

namespace purview::zones {
namespace {

const char* unless_empty(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

/// Without the credentials that a URL may hold.
std::string address_in(const std::string& url) { return url.substr(url.rfind('@') + 1); }

}  // namespace

ByteView Message::bytes() const {
    const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message_.get()));
    return std::as_bytes(std::span{natsMsg_GetData(message_.get()), size});
}

NodeId Message::addressee() const {
    std::string_view subject = natsMsg_GetSubject(message_.get());
    subject.remove_prefix(subject.rfind('.') + 1);
    NodeId node = no_node;
    std::from_chars(subject.data(), subject.data() + subject.size(), node.value);
    return node;
}

Broker::Broker(const Server& server, const World& world, NodeId self)
    : world_{world.name}, address_{address_in(server.url)} {
    connect(server);
    // The rest is for the headers, ours and the server's.
    const std::int64_t room = natsConnection_GetMaxPayload(connection_.get()) - 512;
    if (room < 512) throw Error{StatusCode::io_error, "the NATS server's max_payload is below 1,024 bytes"};
    part_size_ = static_cast<std::size_t>(std::min<std::int64_t>(room, 512 << 10));

    frames_ = subscribe(subject_of(self));
    const auto backlog = static_cast<int>(std::clamp<std::uint64_t>(world.frame_bytes, 64 << 20, INT_MAX));
    require(natsSubscription_SetPendingLimits(frames_.get(), 1 << 20, backlog), "subscribe");

    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = server.timeout.count();
    jsCtx* context = nullptr;
    require(natsConnection_JetStream(&context, connection_.get(), &options), "use JetStream");
    jetstream_.reset(context);

    const Subscription turn = take_turn(Clock::now() + server.timeout);
    make_stores(server.replicas);
}

Broker::Subscription Broker::subscribe(const std::string& subject) const {
    natsSubscription* made = nullptr;
    require(natsConnection_SubscribeSync(&made, connection_.get(), subject.c_str()), "subscribe");
    return {made, natsSubscription_Destroy};
}

// Early releases of NATS 2.9 break a store that two clients make at once, and list one before it listens. So each that
// would make one subscribes to a subject, and all go ahead only once the server says that no one else listens there.
// Someone who watches all subjects would be in the way for ever, hence `give_up`.
Broker::Subscription Broker::take_turn(Clock::time_point give_up) const {
    // The bucket is made last.
    const auto is_made = [&] {
        jsStreamInfo* info = nullptr;
        const natsStatus status =
            js_GetStreamInfo(&info, jetstream(), name_of(Store::bucket).c_str(), nullptr, nullptr);
        jsStreamInfo_Destroy(info);
        return status == NATS_OK;
    };
    const std::string subject = "purview." + world_ + ".making";
    std::random_device device;
    for (int wait = 20; Clock::now() < give_up; wait = std::min(2 * wait, 500)) {
        Subscription turn = is_made() ? Subscription{nullptr, natsSubscription_Destroy} : subscribe(subject);
        natsMsg* answer = nullptr;
        const natsStatus status =
            natsConnection_Request(&answer, connection_.get(), subject.c_str(), nullptr, 0, wait / 4);
        natsMsg_Destroy(answer);
        if (status == NATS_NO_RESPONDERS) return turn;
        turn.reset();
        std::this_thread::sleep_for(std::chrono::milliseconds{std::uniform_int_distribution{0, wait}(device)});
    }
    return {nullptr, natsSubscription_Destroy};
}

void Broker::connect(const Server& server) {
    const auto set = [&](natsStatus status) { require(status, "set up the connection"); };
    natsOptions* options = nullptr;
    set(natsOptions_Create(&options));
    const std::unique_ptr<natsOptions, void (*)(natsOptions*)> owned{options, natsOptions_Destroy};
    set(natsOptions_SetURL(options, server.url.c_str()));
    set(natsOptions_SetTimeout(options, server.timeout.count()));
    set(natsOptions_SetWriteDeadline(options, server.timeout.count()));
    set(natsOptions_SetSendAsap(options, true));
    set(natsOptions_SetNoEcho(options, true));
    // So that a frame takes one read, and is not pieced together.
    set(natsOptions_SetIOBufSize(options, 512 << 10));
    set(natsOptions_SetMaxReconnect(options, -1));
    set(natsOptions_SetReconnectWait(options, 100));
    set(natsOptions_SetPingInterval(options, 5'000));
    // The default one prints. A loss shows as a gap in the frames.
    set(natsOptions_SetErrorHandler(options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr));
    set(natsOptions_SetUserInfo(options, unless_empty(server.user), unless_empty(server.password)));
    set(natsOptions_SetToken(options, unless_empty(server.token)));
    if (!server.credentials_file.empty())
        set(natsOptions_SetUserCredentialsFromFiles(options, server.credentials_file.c_str(), nullptr));
    const bool has_certificate = !server.certificate_file.empty() || !server.key_file.empty();
    if (server.tls || has_certificate || !server.ca_file.empty() || server.url.starts_with("tls://"))
        set(natsOptions_SetSecure(options, true));
    if (!server.ca_file.empty()) set(natsOptions_LoadCATrustedCertificates(options, server.ca_file.c_str()));
    if (has_certificate)
        set(natsOptions_LoadCertificatesChain(options, server.certificate_file.c_str(), server.key_file.c_str()));

    natsConnection* connection = nullptr;
    require(natsConnection_Connect(&connection, options), "connect");
    connection_.reset(connection);
}

void Broker::make_stores(int replicas) {
    const std::string name = name_of(Store::stream), all = subject_of(Store::stream, ">");
    const char* subjects = all.c_str();
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = name.c_str();
    stream.Subjects = &subjects;
    stream.SubjectsLen = 1;
    stream.Replicas = replicas;
    stream.AllowDirect = true;
    require(js_AddStream(nullptr, jetstream(), &stream, nullptr, nullptr), "make a stream with JetStream");

    kvConfig bucket;
    kvConfig_Init(&bucket);
    bucket.Bucket = name.c_str();
    bucket.Replicas = replicas;
    kvStore* made = nullptr;
    require(js_CreateKeyValue(&made, jetstream(), &bucket), "make a bucket with JetStream");
    kvStore_Destroy(made);
}

void Broker::require(natsStatus status, std::string_view doing) const {
    if (status == NATS_OK) return;
    natsStatus last = NATS_OK;
    const char* const detail = nats_GetLastError(&last);
    std::string_view cause = last == status && detail != nullptr ? detail : natsStatus_GetText(status);
    // The client starts with its own file and line, and may quote the URL or say nothing.
    if (const std::size_t start = cause.find("): "); start != std::string_view::npos) cause.remove_prefix(start + 3);
    if (cause.empty() || cause.find('@') != std::string_view::npos) cause = natsStatus_GetText(status);
    throw Error{StatusCode::io_error,
                "NATS at " + address_ + ": cannot " + std::string{doing} + ": " + std::string{cause}};
}

jsCtx* Broker::jetstream() const {
    // The client would hold the request back, and wait out its timeout.
    require(is_connected() ? NATS_OK : NATS_CONNECTION_DISCONNECTED, "reach the server");
    return jetstream_.get();
}

std::string Broker::name_of(Store store) const {
    return (store == Store::bucket ? "KV_purview_" : "purview_") + world_;
}

std::string Broker::subject_of(Store store, std::string_view key) const {
    return (store == Store::bucket ? "$KV.purview_" + world_ + '.' : "purview." + world_ + ".log.") + std::string{key};
}

std::string Broker::subject_of(NodeId node) const {
    return "purview." + world_ + ".node." + std::to_string(node.value);
}

bool Broker::is_connected() const { return natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED; }

Broker::Traffic Broker::traffic() const {
    Traffic traffic;
    natsStatistics* counts = nullptr;
    if (natsStatistics_Create(&counts) != NATS_OK) throw std::bad_alloc{};
    natsConnection_GetStats(connection_.get(), counts);
    natsStatistics_GetCounts(counts, nullptr, &traffic.bytes_received, nullptr, &traffic.bytes_sent,
                             &traffic.reconnects);
    natsStatistics_Destroy(counts);
    return traffic;
}

void Broker::send(NodeId to, ByteView message) {
    if (!is_connected()) return;
    natsConnection_Publish(connection_.get(), subject_of(to).c_str(), message.data(), static_cast<int>(message.size()));
}

std::optional<Message> Broker::receive(Clock::time_point until) {
    const std::int64_t wait = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()).count();
    natsMsg* message = nullptr;
    natsStatus status = NATS_SLOW_CONSUMER;
    while (status == NATS_SLOW_CONSUMER)
        status = natsSubscription_NextMsg(&message, frames_.get(), std::max<std::int64_t>(wait, 0));
    if (status == NATS_TIMEOUT) return std::nullopt;
    require(status, "receive");
    return Message{message};
}

// The bucket's own calls do the same, but give no code that tells a failed comparison from any other error.
std::optional<std::uint64_t> Broker::append(Store store, std::string_view key, ByteView message, std::uint64_t last) {
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.ExpectLastSubjectSeq = last;
    options.ExpectNoMessage = last == 0;
    jsPubAck* answer = nullptr;
    jsErrCode code{};
    const natsStatus status = js_Publish(&answer, jetstream(), subject_of(store, key).c_str(), message.data(),
                                         static_cast<int>(message.size()), &options, &code);
    if (code == JSStreamWrongLastSequenceErr) return std::nullopt;
    require(status, "store a message");
    const std::uint64_t sequence = answer->Sequence;
    jsPubAck_Destroy(answer);
    return sequence;
}

std::optional<Message> Broker::last(Store store, std::string_view key) {
    natsMsg* message = nullptr;
    jsErrCode code{};
    const natsStatus status =
        js_GetLastMsg(&message, jetstream(), name_of(store).c_str(), subject_of(store, key).c_str(), nullptr, &code);
    if (code == JSNoMessageFoundErr) return std::nullopt;
    require(status, "read a message");
    return Message{message};
}

std::optional<Message> Broker::next(Store store, std::string_view keys, std::uint64_t from) {
    const std::string subject = subject_of(store, keys);
    jsDirectGetMsgOptions options;
    jsDirectGetMsgOptions_Init(&options);
    options.Sequence = from;
    options.NextBySubject = subject.c_str();
    natsMsg* message = nullptr;
    const natsStatus status = js_DirectGetMsg(&message, jetstream(), name_of(store).c_str(), nullptr, &options);
    if (status == NATS_NOT_FOUND) return std::nullopt;
    require(status, "read a message");
    return Message{message};
}

void Broker::purge(std::string_view key, std::uint64_t below) {
    // To the server, these would mean all.
    if (below <= 1) return;
    const std::string subject = subject_of(Store::stream, key);
    jsOptions options;
    jsOptions_Init(&options);
    options.Stream.Purge.Subject = subject.c_str();
    options.Stream.Purge.Sequence = below;
    require(js_PurgeStream(jetstream(), name_of(Store::stream).c_str(), &options, nullptr), "remove old hand-offs");
}

void Broker::erase_stores() {
    for (const Store store : {Store::stream, Store::bucket})
        require(js_DeleteStream(jetstream(), name_of(store).c_str(), nullptr, nullptr), "erase the world");
}

}  // namespace purview::zones
