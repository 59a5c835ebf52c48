#include "formats/obj_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include "formats/input_error.hpp"
#include "purview/limits.hpp"

namespace purview::formats {
namespace {

/// Takes it off the front. It is empty at the end of the line, and at a comment.
std::string_view take_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t#"));
    line.remove_prefix(word.size());
    return word;
}

/// The library takes what is no number for 0, and passes over a face with a bad index. Either would leave a hole in a
/// wall, so this checks the lines first, and hands on only vertices and faces.
class ObjChecker {
public:
    explicit ObjChecker(LineReader& lines) : lines_{lines} {
        while (std::optional<std::string_view> line = lines.next()) {
            const std::string_view kind = take_word(*line);
            if (kind == "v") add_vertex(*line);
            if (kind == "f") add_face(*line);
        }
        if (triangles == 0) throw InputError{lines.name() + ": it has no face; a level is a Wavefront OBJ file"};
    }

    std::string text;
    std::vector<Vec3> vertices;
    std::size_t triangles = 0;

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError{lines_.name() + ":" + std::to_string(lines_.line_number()) + ": " + cause};
    }

    void check_size(std::size_t count, const char* what) const {
        if (count > limits::mesh_size) fail("more than the limit of " + std::to_string(limits::mesh_size) + " " + what);
    }

    template <class Number>
    static bool parse(std::string_view word, Number& number) {
        if (word.starts_with('+')) word.remove_prefix(1);
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        return error == std::errc{} && end == word.data() + word.size();
    }

    void add_vertex(std::string_view line) {
        check_size(vertices.size() + 1, "vertices");
        text += 'v';
        for (float Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            const std::string_view word = take_word(line);
            double number = 0;
            if (!parse(word, number) || !std::islessequal(std::abs(number), limits::coordinate))
                fail("expected a coordinate from -1e12 to 1e12, not " +
                     (word.empty() ? "the end of the line" : in_quotes(word)));
            (axis == &Vec3::x ? vertices.emplace_back() : vertices.back()).*axis = static_cast<float>(number);
            text.append(" ").append(word);
        }
        text += '\n';
    }

    void add_face(std::string_view line) {
        // Cutting a polygon up takes time by the square of its corners.
        constexpr std::size_t most_corners = 255;
        text += 'f';
        std::size_t corners = 0;
        for (std::string_view word; !(word = take_word(line)).empty(); ++corners) {
            const auto known = static_cast<std::int64_t>(vertices.size());
            std::int64_t index = 0;
            if (!parse(word.substr(0, word.find('/')), index) || index == 0 || index > known || index < -known)
                fail(in_quotes(word) + " names none of the " + std::to_string(known) +
                     " vertices so far, which count from 1");
            text.append(" ").append(std::to_string(index));
        }
        if (corners < 3 || corners > most_corners)
            fail("a face has from 3 to " + std::to_string(most_corners) + " corners, not " + std::to_string(corners));
        check_size(triangles += corners - 2, "triangles");
        text += '\n';
    }

    LineReader& lines_;
};

}  // namespace

Mesh read_obj(LineReader lines) {
    // Names and comments may be in any encoding, and none is used.
    lines.set_encoding("ISO-8859-1");
    ObjChecker checked{lines};
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(checked.text, "")) throw InputError{lines.name() + ": " + printable(reader.Error())};

    Mesh mesh{std::move(checked.vertices)};
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        const auto corner = [&](std::size_t at) {
            return static_cast<std::uint32_t>(shape.mesh.indices[at].vertex_index);
        };
        for (std::size_t at = 0; at + 2 < shape.mesh.indices.size(); at += 3)
            mesh.triangles.push_back({corner(at), corner(at + 1), corner(at + 2)});
    }
    if (mesh.triangles.size() < checked.triangles)
        throw InputError{lines.name() + ": a face could not be cut into triangles; export it triangulated"};
    return mesh;
}

}  // namespace purview::formats
