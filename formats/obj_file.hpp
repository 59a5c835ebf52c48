// Reads a level from a Wavefront OBJ file.
#pragma once

#include "formats/line_reader.hpp"
#include "purview/occluders.hpp"

namespace purview::formats {

/// The faces of all its objects and groups, as triangles. Throws `InputError` with the cause if it has none, has a bad
/// index or coordinate, or is past `limits::mesh_size`. It opens no other file.
[[nodiscard]] Mesh read_obj(LineReader lines);

}  // namespace purview::formats
