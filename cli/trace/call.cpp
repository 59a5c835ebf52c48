#include "cli/trace/call.hpp"

#include <vector>

#include "cli/trace/ops/ops.hpp"

namespace purview::cli {
namespace {

/// The commonest come first, since they are searched in order.
std::vector<Op> all_ops() {
    std::vector<Op> all;
    for (const std::vector<Op>& ops : {object_ops(), report_ops(), player_ops(), visibility_ops(), shape_ops()}) {
        all.insert(all.end(), ops.begin(), ops.end());
    }
    return all;
}

}  // namespace

Call read_call(const JsonValue& line) {
    static const std::vector<Op> ops = all_ops();
    const Op& op = line.selector("op").entry_of("op", ops);
    ArgumentReader arguments;
    Call call{op.name, op.read(line, arguments)};
    if (const auto& fault = arguments.out_of_range()) call.action = OutOfRange{*fault};
    return call;
}

}  // namespace purview::cli
