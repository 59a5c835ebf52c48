// Checks a refusal's code and its words in one assertion.
#pragma once

#include <string>
#include <string_view>

#include "purview/status.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

inline void check_refusal(const Status& status, StatusCode code, const std::string& mention) {
    const std::string message{status.message()};
    CAPTURE(message);
    CHECK(std::string{to_string(status.code())} == std::string{to_string(code)});
    CHECK_THAT(message, has_text(mention));
}

}  // namespace purview::test
