// A call as a value, which can be made on an engine, made on the reference, and printed.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "purview/purview.hpp"
#include "tests/reference/reference.hpp"
#include "tests/support/show.hpp"

/// `PURVIEW_CALL(despawn, id)` stands for `world.despawn(id)`. Arguments are evaluated left to right, so that a
/// seed means the same with every compiler.
#define PURVIEW_CALL(name, ...) \
    purview::test::make_call(   \
        #name, [](auto& world, const auto&... given) { return world.name(given...); }, std::tuple{__VA_ARGS__})
/// The same for a call without arguments.
#define PURVIEW_BARE_CALL(name) purview::test::make_call(#name, [](auto& world) { return world.name(); }, std::tuple{})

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
    virtual Answer on(Engine& engine) const = 0;
    virtual Answer on(Reference& reference) const = 0;
};

using Calls = std::vector<std::shared_ptr<const Call>>;

Answer answer(const Status& status);
Answer answer(const BatchStatus& status);
Answer answer(const Report& report);
Answer answer(const Events& events);
Answer answer(const std::vector<Explanation>& choices);

template <class T>
Answer answer(const T& result) {
    if constexpr (requires { result.status(); }) {
        if (!result.status().ok()) return answer(static_cast<const Status&>(result.status()));
    }
    return {.value = show(result)};
}

/// A tick's answer also holds what `validate` says after it.
Answer validated(Answer answer, const Engine& engine);

template <class Invoke, class... Arguments>
class BoundCall final : public Call {
public:
    BoundCall(std::string_view name, std::tuple<Arguments...> arguments)
        : name_{name}, arguments_{std::move(arguments)} {}

    [[nodiscard]] std::string text() const override {
        std::string listed;
        std::apply([&](const auto&... each) { (listed.append(listed.empty() ? "" : ", ").append(show(each)), ...); },
                   arguments_);
        return std::string{name_} + '(' + listed + ')';
    }

    Answer on(Engine& engine) const override {
        return name_ == "tick" ? validated(make(engine), engine) : make(engine);
    }

    Answer on(Reference& reference) const override {
        try {
            return make(reference);
        } catch (const Refusal& refusal) {
            return {.faults = refusal.faults};
        }
    }

private:
    Answer make(auto& world) const {
        const auto invoke = [&](const Arguments&... each) { return Invoke{}(world, each...); };
        if constexpr (std::is_void_v<decltype(std::apply(invoke, arguments_))>) {
            std::apply(invoke, arguments_);
            return {};
        } else {
            return answer(std::apply(invoke, arguments_));
        }
    }

    std::string_view name_;
    std::tuple<Arguments...> arguments_;
};

template <class Invoke, class... Arguments>
std::shared_ptr<const Call> make_call(std::string_view name, Invoke /*invoke*/, std::tuple<Arguments...> arguments) {
    return std::shared_ptr<const Call>{
        static_cast<const Call*>(new BoundCall<Invoke, Arguments...>{name, std::move(arguments)})};
}

}  // namespace purview::test
