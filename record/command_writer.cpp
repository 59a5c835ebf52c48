#include "record/command_writer.hpp"

#include <algorithm>
#include <cstring>
#include <variant>

#include "purview/limits.hpp"
#include "record/fields.hpp"
#include "record/names.hpp"
#include "record/text.hpp"

namespace purview::record {
namespace {

class CommandWriter {
public:
    CommandWriter(Line& line, RuleSetId next_rule_set, const std::function<void(const Line&)>& send_ahead)
        : line_{line}, next_rule_set_{next_rule_set}, send_ahead_{send_ahead} {}

    void write_call(auto& call) {
        Form silent{[](const auto&... /*field*/) {}};
        fields(silent, call);
        line_.start(silent.op_name);
        write_fields(call);
    }

    void write_call(command::SetPositions& batch) { write_batch("moves", batch.objects, "positions", batch.positions); }
    void write_call(command::SetFacings& batch) { write_batch("set_facings", batch.objects, "facings", batch.facings); }

    /// Each part of a long one is a call too.
    void write_call(command::Resend& call) {
        for (std::span<const Update> left = call.updates;; left = left.subspan(longest_list)) {
            line_.start("resend").field("player", call.player);
            line_.field("updates", left.first(std::min(left.size(), longest_list)));
            if (left.size() <= longest_list) return;
            send_ahead_(line_);
        }
    }

    void write_call(command::AddMesh& call) {
        line_.start("mesh").field("mesh", call.id);
        if (std::max(call.mesh.vertices.size(), call.mesh.triangles.size()) > limits::mesh_size) return line_.give_up();
        write_in_parts("vertices", std::span{call.mesh.vertices});
        write_in_parts("triangles", std::span{call.mesh.triangles});
    }

private:
    /// Each part of a batch is a batch too.
    void write_batch(std::string_view op, std::span<const IdentityId> objects, std::string_view key,
                     std::span<const Vec3> vectors) {
        if (objects.size() != vectors.size()) return line_.start(op).give_up();
        for (std::size_t first = 0;; first += longest_list) {
            const std::size_t count = std::min(longest_list, objects.size() - first);
            line_.start(op).field("ids", objects.subspan(first, count));
            line_.field(key, vectors.subspan(first, count));
            if (first + count == objects.size()) return;
            send_ahead_(line_);
        }
    }

    template <class Struct>
    void write_fields(Struct& value) {
        const auto visit = [this](Key key, auto& field, Presence presence) {
            if (presence != Presence::omitted) this->write_field(key.name, field);
        };
        Form form{visit, next_rule_set_};
        fields(form, value);
    }

    void write_field(std::string_view key, auto& value) {
        line_.key(key);
        write(value);
    }

    template <class Value>
    void write_field(std::string_view /*key*/, Inlined<Value>& whole) {
        if (whole.value) write_fields(*whole.value);
    }

    template <class Id>
        requires std::same_as<Id, IdentityId> || std::same_as<Id, PlayerId>
    void write_field(std::string_view key, std::vector<Id>& all) {
        write_in_parts(key, std::span{all});
    }

    template <class Item>
    void write_in_parts(std::string_view key, std::span<Item> items) {
        for (Line part; items.size() > longest_list; items = items.subspan(longest_list))
            send_ahead_(part.start("part").field(key, items.first(longest_list)));
        line_.field(key, items);
    }

    void write_field(std::string_view key, std::vector<std::byte>& all) {
        constexpr std::size_t longest_data = std::size_t{3} << 15U;
        std::span bytes{all};
        for (Line part; bytes.size() > longest_data; bytes = bytes.subspan(longest_data))
            send_ahead_(part.start("part").field(key, std::string_view{to_base64(bytes.first(longest_data))}));
        line_.field(key, std::string_view{to_base64(bytes)});
    }

    void write(std::string& name) {
        if (name.size() > limits::name_bytes || !is_plain_text(name)) return line_.give_up();
        std::string escaped;
        for (const char letter : name) escaped.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
        line_.word(escaped);
    }

    void write(auto& value) { put(line_, value); }
    void write(Axes& axes) { put_name(line_, axes, axes_names); }
    void write(Plane& plane) { put_name(line_, plane, plane_names); }
    void write(Broadphase& broadphase) { put_name(line_, broadphase, broadphase_names); }
    void write(SpawnPosition& position) { put(line_, Vec3{position}); }
    void write(Tier& tier) { write_object(tier); }
    void write(Cap& cap) { write_object(cap); }
    void write(Pace& pace) { write_object(pace); }
    void write(Traffic& traffic) { write_object(traffic); }
    void write(PrefabNode& node) { write_object(node); }

    template <class Value>
    void write(std::optional<Value>& value) {
        write(*value);
    }

    template <class Item>
    void write(std::vector<Item>& items) {
        line_.open('[');
        for (auto item = items.begin(); item != items.end() && line_.is_readable(); ++item) write(*item);
        line_.close(']');
    }

    void write(Volume& volume) {
        line_.open('{');
        line_.key(std::holds_alternative<SphereVolume>(volume) ? "sphere" : "box");
        std::visit([this](auto& shape) { this->write_object(shape); }, volume);
        line_.close('}');
    }

    /// The line's limit on nesting bounds the recursion.
    void write(Rule& rule) {
        if (!line_.is_readable()) return;
        line_.open('{');
        line_.key("type");
        put_name(line_, rule.kind(), rule_names);
        if (const auto* custom = rule.as<CustomRule>()) custom->passes ? line_.note_custom_rule() : line_.give_up();
        std::apply([&](const auto&... kinds) { (this->write_rule_if(rule, kinds), ...); }, RuleKinds{});
        line_.close('}');
    }

    template <class Kind>
    void write_rule_if(const Rule& rule, const Kind& /*kind*/) {
        // The table takes fields that a reader can fill. Here they are only read.
        if (const Kind* const found = rule.as<Kind>()) write_fields(const_cast<Kind&>(*found));
    }

    void write_object(auto& value) {
        line_.open('{');
        write_fields(value);
        line_.close('}');
    }

    Line& line_;
    RuleSetId next_rule_set_;
    const std::function<void(const Line&)>& send_ahead_;
};

}  // namespace

void write_command(Line& line, Command command, RuleSetId next_rule_set,
                   const std::function<void(const Line&)>& send_ahead) {
    CommandWriter writer{line, next_rule_set, send_ahead};
    std::visit([&](auto& call) { writer.write_call(call); }, command);
}

command::SetPositions copy_batch(std::span<const IdentityId> objects, StridedPositions positions) {
    command::SetPositions batch{{objects.begin(), objects.end()}};
    if (positions.first == nullptr || positions.stride < sizeof(Vec3)) return batch;
    batch.positions.resize(objects.size());
    // They need not be aligned.
    const auto* const bytes = static_cast<const std::byte*>(positions.first);
    for (std::size_t nth = 0; nth < objects.size(); ++nth)
        std::memcpy(&batch.positions[nth], bytes + (nth * positions.stride), sizeof(Vec3));
    return batch;
}

}  // namespace purview::record
