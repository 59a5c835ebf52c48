// purview run --zones, where it is not built.
#include "cli/commands.hpp"
#include "formats/input_error.hpp"

namespace purview::cli {

void run_on_zones(const bench::Scene& /*scene*/, const RunRequest& /*request*/, const Console& /*console*/) {
    throw formats::InputError{"--zones: this build has no zones, which need Linux and NATS's C client (libnats-dev)"};
}

}  // namespace purview::cli
