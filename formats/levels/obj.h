// Wavefront OBJ, as modelling programs export it. Only positions, faces and names are read, so a
// file of materials need not be there.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnostics.h"
#include "sim/core/geometry.h"

namespace yonder::formats {

constexpr std::size_t max_obj_bytes = 256 << 20;
constexpr std::size_t max_obj_triangles = 4'000'000;
constexpr std::size_t max_obj_statement_bytes = 64 << 10;
constexpr std::size_t max_face_corners = 256;
// A float still tells millimetres apart there.
constexpr double max_level_coordinate_m = 16'000;

// Faces in a row that go by the same names.
struct ObjPart {
  std::vector<std::string> names;  // of its material, its groups and its object, in that order
  std::vector<std::array<Vec3, 3>> triangles;
};

// Nothing, having said why, when it has a mistake or no face.
std::optional<std::vector<ObjPart>> parse_obj(std::string_view text, const std::string& file,
                                              Diagnostics& diagnostics);

}  // namespace yonder::formats
