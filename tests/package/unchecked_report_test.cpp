// A refused report must not pass for a quiet tick.
#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <stdexcept>
#include <thread>

#include "purview/engine.hpp"
#include "tests/record/tape.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

static_assert(std::ranges::contiguous_range<const Report> && std::ranges::sized_range<const Report>);

constexpr PlayerId nobody{4242};

StatusCode failure_of(const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        CHECK_THAT(error.what(), has_text("4242"));
        return error.code();
    }
    return StatusCode::ok;
}

}  // namespace

TEST_CASE("every read of a refused report fails until its status is asked for") {
    const Tape tape;
    Engine engine = GENERATE(false, true) ? tape.engine() : Engine::create().value();
    const Report report = engine.evaluate_player(nobody);
    const std::array<std::function<void()>, 7> reads{
        [&] { static_cast<void>(report.begin()); }, [&] { static_cast<void>(report.end()); },
        [&] { static_cast<void>(report.size()); },  [&] { static_cast<void>(report.empty()); },
        [&] { static_cast<void>(report[0]); },      [&] { static_cast<void>(report.woke()); },
        [&] { static_cast<void>(report.slept()); }};
    for (const auto& read : reads) CHECK(failure_of(read) == StatusCode::unknown_player);

    CHECK(report.status().code() == StatusCode::unknown_player);
    CHECK((report.empty() && report.begin() == report.end() && report.woke().empty() && report.slept().empty()));
    CHECK(failure_of([&] { static_cast<void>(report.checked()); }) == StatusCode::unknown_player);
}

TEST_CASE("a copy of a refused report knows whether the status had been asked for") {
    Engine engine = Engine::create().value();
    Report report = engine.evaluate_player(nobody);
    const Report before = report;
    REQUIRE(!report.status().ok());
    const Report after = report;
    CHECK(after.empty());
    CHECK(failure_of([&] { static_cast<void>(before.empty()); }) == StatusCode::unknown_player);

    report = engine.evaluate_player(nobody);
    CHECK(failure_of([&] { static_cast<void>(report.empty()); }) == StatusCode::unknown_player);
}

TEST_CASE("the deltas of a tick whose custom rule threw are read unasked") {
    Engine engine = Engine::create().value();
    const CustomRule broken{[](PlayerId, IdentityId, bool) -> bool { throw std::runtime_error{"broken"}; }};
    engine.add_player({1}).check();
    engine.spawn({7}).check();
    engine.spawn({8}, {.rule_set = engine.add_rule_set({.rules = {broken}}).value()}).check();
    const Report report = engine.tick();
    CHECK(report.size() == 1);
    CHECK(report.status().code() == StatusCode::rule_threw);
}

TEST_CASE("threads ask and read one refused report at once") {
    Engine engine = Engine::create().value();
    const Report report = engine.evaluate_player(nobody);
    std::array<bool, 4> found_empty{};
    std::array<std::thread, 4> readers;
    for (std::size_t nth = 0; nth < readers.size(); ++nth)
        readers.at(nth) = std::thread{[&, nth] { found_empty.at(nth) = !report.status().ok() && report.empty(); }};
    for (std::thread& reader : readers) reader.join();
    CHECK(std::ranges::all_of(found_empty, std::identity{}));
}

}  // namespace purview::test
