// The trials. Each prints a Markdown table, and throws on a wrong delta.
#pragma once

#include <cstddef>
#include <ostream>

namespace purview::bench {

/// Each world with a tenth of `identities`, and with all.
void try_awkward_worlds(std::size_t identities, std::ostream& out);
/// Then as many identities as there were ticks come and go at once.
void soak(std::size_t ticks, std::ostream& out);

}  // namespace purview::bench
