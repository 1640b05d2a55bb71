#include "formats/levels/obj.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

namespace yonder::formats {
namespace {

using ObjWords = std::span<const absl::string_view>;

// Cuts off one ear after another, so that a concave face keeps its shape.
void cut_into_triangles(std::vector<Vec3> corners, std::vector<std::array<Vec3, 3>>& triangles) {
  Vec3 normal{};
  for (std::size_t at = 2; at < corners.size(); ++at)
    normal += glm::cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
  const auto turn = [&](Vec3 a, Vec3 b, Vec3 c) {
    return glm::dot(glm::cross(b - a, c - a), normal);
  };
  const auto ear_at = [&](std::size_t at) {
    return std::array{corners[at - 1], corners[at], corners[(at + 1) % corners.size()]};
  };
  const auto is_ear = [&](const std::array<Vec3, 3>& ear) {
    return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(corners, [&](Vec3 it) {
             return std::ranges::count(ear, it) == 0 && turn(ear[0], ear[1], it) >= 0 &&
                    turn(ear[1], ear[2], it) >= 0 && turn(ear[2], ear[0], it) >= 0;
           });
  };
  while (corners.size() >= 3) {
    std::size_t at = 1;
    // A face with no ear has no area, or crosses itself, and any cut will do.
    while (at + 1 < corners.size() && !is_ear(ear_at(at))) ++at;
    triangles.push_back(ear_at(at));
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

class ObjReader {
 public:
  ObjReader(const std::string& file, Diagnostics& diagnostics)
      : origin_{file}, diagnostics_(diagnostics) {}

  void read(absl::string_view statement, int line) {
    origin_.line = line;
    if (statement.size() > max_obj_statement_bytes) {
      diagnostics_.error(origin_,
                         fmt::format("a line has {} bytes at most", max_obj_statement_bytes));
      return;
    }
    const std::vector<absl::string_view> words =
        absl::StrSplit(statement, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.empty()) return;
    const ObjWords rest = std::span(words).subspan(1);
    if (words[0] == "v")
      read_vertex(rest);
    else if (words[0] == "f")
      read_face(rest);
    else if (words[0] == "o" || words[0] == "g" || words[0] == "usemtl")
      rename(words[0], rest);
  }

  bool is_full() const { return triangles_ > max_obj_triangles || name_bytes_ > max_obj_bytes; }

  std::vector<ObjPart> parts;

 private:
  // A weight or a colour may follow the position.
  void read_vertex(ObjWords words) {
    Vec3& vertex = vertices_.emplace_back(0);
    for (int axis = 0; axis < 3; ++axis) {
      const absl::string_view word = axis < std::ssize(words) ? words[axis] : "";
      if (absl::SimpleAtof(word, &vertex[axis]) && std::abs(vertex[axis]) <= max_level_coordinate_m)
        continue;
      diagnostics_.error(
          origin_, fmt::format("a vertex is three numbers of metres from -{0} to {0}, such as "
                               "'v 1.5 0 -2', and {1} is not one",
                               max_level_coordinate_m, quote(std::string(word))));
      return;
    }
  }

  void read_face(ObjWords words) {
    if (words.size() < 3 || words.size() > max_face_corners) {
      diagnostics_.error(origin_, fmt::format("a face has 3 to {} corners, and this has {}; export "
                                              "it as triangles",
                                              max_face_corners, words.size()));
      return;
    }
    std::vector<Vec3> corners;
    for (const absl::string_view word : words) {
      const std::int64_t count = std::ssize(vertices_);
      std::int64_t number = 0;
      if (!absl::SimpleAtoi(word.substr(0, word.find('/')), &number) || number == 0 ||
          number > count || number < -count) {
        diagnostics_.error(origin_, fmt::format("{} is none of the {} vertices above this line, "
                                                "which count from 1, or back from -1",
                                                quote(std::string(word)), count));
        return;
      }
      corners.push_back(vertices_[number > 0 ? number - 1 : count + number]);
    }
    if (std::exchange(is_renamed_, false)) begin_part();
    triangles_ += corners.size() - 2;
    cut_into_triangles(std::move(corners), parts.back().triangles);
    if (triangles_ > max_obj_triangles)
      diagnostics_.error(origin_, fmt::format("a level has {} triangles at most; export a simpler "
                                              "mesh, such as that for collisions",
                                              max_obj_triangles));
  }

  void begin_part() {
    std::vector<std::string>& names = parts.emplace_back(ObjPart{groups_}).names;
    names.insert(names.begin(), material_);
    names.push_back(object_);
    for (const std::string& name : names) name_bytes_ += sizeof(std::string) + name.size();
    if (name_bytes_ > max_obj_bytes)
      diagnostics_.error(origin_, fmt::format("names, counted again at each change of material or "
                                              "group, may have {} bytes; sort faces by material",
                                              max_obj_bytes));
  }

  void rename(absl::string_view keyword, ObjWords words) {
    is_renamed_ = true;
    if (keyword == "usemtl") {
      material_ = absl::StrJoin(words, " ");
    } else if (keyword == "g") {
      groups_ = {words.begin(), words.end()};
    } else {
      object_ = absl::StrJoin(words, " ");
      groups_.clear();
    }
  }

  Origin origin_;
  Diagnostics& diagnostics_;
  std::vector<Vec3> vertices_;
  std::size_t triangles_ = 0;
  std::size_t name_bytes_ = 0;
  std::string material_;
  std::vector<std::string> groups_;
  std::string object_;
  bool is_renamed_ = true;
};

}  // namespace

std::optional<std::vector<ObjPart>> parse_obj(std::string_view text, const std::string& file,
                                              Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  ObjReader reader(file, diagnostics);
  std::string statement;
  int line = 0;
  for (absl::string_view part : absl::StrSplit(absl::string_view(text.data(), text.size()), '\n')) {
    if (reader.is_full() || diagnostics.is_full()) break;
    ++line;
    part = part.substr(0, part.find('#'));
    statement.append(part.data(), part.size());
    if (absl::EndsWith(part, "\\"))
      statement.back() = ' ';
    else
      reader.read(std::exchange(statement, {}), line);
  }
  if (diagnostics.error_count() > errors) return std::nullopt;
  if (!reader.parts.empty()) return std::move(reader.parts);
  diagnostics.error({file}, "this file has no faces; export the level's meshes as Wavefront OBJ");
  return std::nullopt;
}

}  // namespace yonder::formats
