// The ops that a recording needs beside the calls about the world: settings, and the answers of custom rules.
#include "cli/trace/ops/ops.hpp"
#include "record/names.hpp"

namespace purview::cli {
namespace {

/// No setting changes a delta, and those of a replay are the command's. So the call is only checked.
Action configure_engine(const JsonValue& line, ArgumentReader& arguments) {
    line.allow_keys({"op", "threads", "broadphase", "cell_size"});
    Config config;
    if (const auto value = line.find("threads")) config.threads = arguments.count(*value);
    if (const auto value = line.find("broadphase"))
        config.broadphase = static_cast<Broadphase>(value->one_of("broadphase", record::broadphase_names));
    if (const auto value = line.find("cell_size")) config.cell_size = arguments.length(*value);
    return Change{[config](Session& /*session*/) -> Status { return Engine::create(config).status(); }};
}

Action set_report_options(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "objects", "waking"});
    ReportOptions options;
    read_flag(line, "objects", options.objects);
    read_flag(line, "waking", options.waking);
    return Change{[options](Session& session) { return session.set_report_options(options); }};
}

Action give_answers(const JsonValue& line, ArgumentReader& /*arguments*/) {
    line.allow_keys({"op", "rule_set", "rule", "player", "yes", "no", "threw"});
    const auto rule = line.find("rule");
    return Change{[name = std::string{line.at("rule_set").text()}, nth = rule ? rule->whole() : 0,
                   answers = Answers{id_at<PlayerId>(line, "player"), find_ids<IdentityId>(line, "yes"),
                                     find_ids<IdentityId>(line, "no"), find_ids<IdentityId>(line, "threw")}](
                      Session& session) { return session.add_answers(name, nth, answers); }};
}

}  // namespace

std::vector<Op> recording_ops() {
    return {{answers_op, give_answers}, {"configure", configure_engine}, {"set_report_options", set_report_options}};
}

}  // namespace purview::cli
