// A call as a value, which can be made on an engine, made on the reference, and printed.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "purview/purview.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/show.hpp"

/// For the lookups, which have no `Command`: `PURVIEW_READ(observers, id)` stands for `world.observers(id)`. Arguments
/// are evaluated left to right, so that a seed means the same with every compiler.
#define PURVIEW_READ(name, ...) \
    purview::test::make_read(   \
        #name, [](const auto& world, const auto&... given) { return world.name(given...); }, std::tuple{__VA_ARGS__})
/// The same for a lookup without arguments.
#define PURVIEW_BARE_READ(name) \
    purview::test::make_read(#name, [](const auto& world) { return world.name(); }, std::tuple{})

namespace purview::test {

/// What a call gave back: a value as text, or faults. An engine names one fault, and the reference all.
struct Answer {
    std::string value{};
    std::vector<StatusCode> faults{};
    /// Values that the reference would take as well.
    std::vector<std::string> alternatives{};
    /// Whether the engine said `rule_threw`.
    bool rule_threw = false;
};

class Call {
public:
    virtual ~Call() = default;
    [[nodiscard]] virtual std::string text() const = 0;
    /// Null for a lookup, and for what is no call of an engine's.
    [[nodiscard]] virtual const Command* as_command() const { return nullptr; }
    virtual Answer on(Engine& engine) const = 0;
    virtual Answer on(Reference& reference) const = 0;
};

using Calls = std::vector<std::shared_ptr<const Call>>;

/// An engine gets it through `Engine::apply`, and its text is its line in a trace.
std::shared_ptr<const Call> as_call(Command command);

Answer answer(const Status& status);
Answer answer(const CommandResult& result);
Answer answer(const Events& events);

template <class T>
Answer answer(const T& result) {
    if constexpr (requires { result.status(); }) {
        if (!result.status().ok()) return answer(static_cast<const Status&>(result.status()));
    }
    return {.value = show(result)};
}

template <class Invoke, class... Arguments>
class Read final : public Call {
public:
    Read(std::string_view name, std::tuple<Arguments...> arguments) : name_{name}, arguments_{std::move(arguments)} {}

    [[nodiscard]] std::string text() const override {
        std::string listed;
        std::apply([&](const auto&... each) { (listed.append(listed.empty() ? "" : ", ").append(show(each)), ...); },
                   arguments_);
        return std::string{name_} + '(' + listed + ')';
    }

    Answer on(Engine& engine) const override { return make(engine); }

    Answer on(Reference& reference) const override {
        try {
            return make(reference);
        } catch (const Refusal& refusal) {
            return {.faults = refusal.faults};
        }
    }

private:
    Answer make(auto& world) const {
        return answer(std::apply([&](const Arguments&... each) { return Invoke{}(world, each...); }, arguments_));
    }

    std::string_view name_;
    std::tuple<Arguments...> arguments_;
};

template <class Invoke, class... Arguments>
std::shared_ptr<const Call> make_read(std::string_view name, Invoke /*invoke*/, std::tuple<Arguments...> arguments) {
    return std::shared_ptr<const Call>{
        static_cast<const Call*>(new Read<Invoke, Arguments...>{name, std::move(arguments)})};
}

}  // namespace purview::test
