#include "client.hpp"

#include <array>

namespace lobby {

std::vector<Message> Client::receive(Clock::time_point deadline) {
    std::vector<Message> heard;
    while (const std::optional<Event> event = socket_.next_event(deadline)) {
        if (event->type == Event::Type::disconnected) {
            state_ = State::gone;
            world_.clear();
        } else if (const auto messages = decode(event->packet)) {
            for (const Message& message : *messages) apply(message);
            heard.insert(heard.end(), messages->begin(), messages->end());
        }
    }
    return heard;
}

void Client::walk_to(purview::Vec3 goal) {
    send(connection(), encode(std::array{Message{.kind = Kind::walk_to, .position = goal}}), Delivery::reliable);
}

void Client::apply(const Message& message) {
    switch (message.kind) {
        case Kind::welcome:
            state_ = State::playing;
            avatar_ = message.id;
            break;
        case Kind::spawn: world_[message.id] = message.position; break;
        case Kind::despawn: world_.erase(message.id); break;
        case Kind::update:
            if (world_.contains(message.id)) world_[message.id] = message.position;
            break;
        case Kind::number:
            send(connection(), encode(std::array{Message{Kind::ack, message.id}}), Delivery::unreliable);
            break;
        case Kind::walk_to:
        case Kind::ack: break;
    }
}

}  // namespace lobby
