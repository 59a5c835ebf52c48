// The reference, under the names that the tests use.
#pragma once

#include "reference/geometry.hpp"
#include "reference/reference.hpp"
#include "reference/rules.hpp"

namespace purview::test {

using namespace reference;

}  // namespace purview::test
