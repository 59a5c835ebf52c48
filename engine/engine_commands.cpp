// `Engine::apply`: makes a command's call, and puts whatever that returns into one type.
#include <new>
#include <utility>

#include "purview/engine.hpp"

namespace purview {
namespace {

/// No exception leaves an engine, so a message that there is no memory for is left out.
Status copy_of(const Status& status) noexcept {
    try {
        return status;
    } catch (const std::bad_alloc&) {
        return Status{status.code()};
    }
}

CommandResult result_of(Status status) { return {std::move(status)}; }

CommandResult result_of(BatchStatus batch) {
    Status status = copy_of(batch);
    return {std::move(status), std::move(batch).bad_entries()};
}

CommandResult result_of(Report report) {
    Status status = copy_of(report.status());
    if (!status.ok() && status.code() != StatusCode::rule_threw) return {std::move(status)};
    return {std::move(status), std::move(report)};
}

template <class Value>
CommandResult result_of(Result<Value> result) {
    if (!result.ok()) return {copy_of(result)};
    return {{}, std::move(result).value()};
}

}  // namespace

CommandResult Engine::apply(const Command& command) {
    return std::visit([this](const auto& one) { return result_of(one.call(*this)); }, command);
}

}  // namespace purview
