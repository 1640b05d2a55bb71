#include "formats/levels/level_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/cells.h"
#include "formats/levels/bake_level.h"
#include "formats/levels/level_objects.h"
#include "formats/levels/level_values.h"
#include "formats/levels/obj.h"
#include "formats/text_file.h"
#include "formats/yaml.h"
#include "sim/space/survey.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_agent_sizes = 4;
constexpr std::size_t max_level_boxes = 1000;  // areas, and links
constexpr float max_link_voxels = 500;         // along x and z
constexpr float max_radius_voxels = 50;
constexpr float max_level_cells_a_side = 512;

std::optional<AreaKind> read_surface_kind(Value written) {
  // In the order of AreaKind.
  const std::array<std::string, 6> names{"blocked", "ground", "water", "safe", "low", "road"};
  const std::optional<std::size_t> at = written.one_of("kind of area", names);
  return at ? std::optional(static_cast<AreaKind>(*at)) : std::nullopt;
}

std::vector<Value> at_most(Value section, std::size_t most) {
  std::vector<Value> entries = section.entries();
  if (entries.size() <= most) return entries;
  section.error(fmt::format("a level has {} {} at most", most, section.node().key));
  return {};
}

class LevelReader {
 public:
  LevelReader(MapSource& source, Fields& fields) : source_(source), fields_(fields) {
    read_voxels();
    read_sizes();
    read_costs();
    for (const Value entry : at_most(fields.optional("areas"), max_level_boxes)) read_area(entry);
    for (const Value entry : at_most(fields.optional("links"), max_level_boxes)) read_link(entry);
    for (const Value entry : at_most(fields.optional("barriers"), max_level_barriers))
      read_barrier(entry);
  }

  void read_geometry(const std::filesystem::path& world, Diagnostics& diagnostics) {
    const Value written = fields_.optional("geometry");
    const std::vector<Value> surfaces = fields_.optional("surfaces").entries();
    const std::filesystem::path name = written.text().value_or(source_.name + ".obj");
    if (name.has_parent_path() || name.extension() != ".obj") {
      written.refuse("the name of an .obj file beside this one");
      return;
    }
    const std::string file = (levels_folder / name).string();
    const auto text = read_text_file(world, file, max_obj_bytes, diagnostics);
    if (const auto parts = text ? parse_obj(*text, file, diagnostics) : std::nullopt)
      add_triangles(*parts, surfaces);
  }

  void report_loose_links(const Terrain& terrain) const {
    if (links_.empty()) return;
    std::set<std::size_t> joined;
    for (const NavmeshLink& link : terrain.survey().links) joined.insert(link.number);
    for (std::size_t number = 0; number < links_.size(); ++number)
      if (!joined.contains(number))
        links_[number].error(
            "an end of this link is not on a floor; put each where a body can "
            "stand, within half a metre of an open floor's edge");
  }

  Level level;

 private:
  void read_voxels() {
    level.voxel_m = fields_.optional("voxel").number(0.05, 4).value_or(level.voxel_m);
    level.step_m = fields_.optional("step").number(0.05, 10).value_or(level.step_m);
    level.slope_degrees = fields_.optional("slope").number(1, 80).value_or(level.slope_degrees);
    level.eye_m = fields_.optional("eye").number(0.2, 10).value_or(level.eye_m);
  }

  void read_sizes() {
    const Value written = fields_.optional("sizes");
    std::vector<AgentSize> sizes;
    for (const Value item : written.items()) {
      Fields fields(item);
      const auto radius_m =
          fields.required("radius").number(0.05, max_radius_voxels * level.voxel_m);
      const auto height_m = fields.required("height").number(0.2, 12);
      if (!radius_m || !height_m) continue;
      const AgentSize size{*radius_m, *height_m};
      if (!sizes.empty() && !size.holds(sizes.back().given_to({})))
        item.error("list sizes from the smallest up: none may be narrower or lower than the last");
      sizes.push_back(size);
    }
    if (sizes.size() > max_agent_sizes)
      written.error(fmt::format("a level has {} sizes at most", max_agent_sizes));
    if (!sizes.empty()) level.sizes = sizes;
    source_.largest = level.sizes.back();
  }

  void read_costs() {
    Fields fields(fields_.optional("costs"));
    for (const auto& [name, kind] :
         {std::pair{"road", AreaKind::road}, std::pair{"ground", AreaKind::ground},
          std::pair{"safe", AreaKind::safe}, std::pair{"water", AreaKind::water}}) {
      float& cost = level.costs.at(static_cast<std::size_t>(kind));
      cost = fields.optional(name).number(0.1, 100).value_or(cost);
    }
  }

  void read_area(Value entry) {
    Fields fields(entry);
    const std::optional<AreaKind> kind = read_surface_kind(fields.required("kind"));
    const std::optional<Box> box = read_level_box(fields);
    if (kind && box) level.areas.push_back({*box, *kind});
  }

  void read_link(Value entry) {
    Fields fields(entry);
    const std::optional<Vec3> from = read_level_point(fields.required("from"));
    const std::optional<Vec3> to = read_level_point(fields.required("to"));
    const bool one_way = fields.optional("one_way").boolean().value_or(false);
    const float max_radius_m = fields.optional("max_radius")
                                   .number(level.sizes.front().radius_m - 1e-6, 1000)
                                   .value_or(INFINITY);
    if (!from || !to) return;
    const float most_m = max_link_voxels * level.voxel_m;
    if (!within(*from, *to, most_m) || within(*from, *to, level.voxel_m)) {
      entry.error(fmt::format("a link is from {:g} to {:g} m long; for more, use a portal",
                              level.voxel_m, most_m));
      return;
    }
    level.links.push_back({*from, *to, !one_way, max_radius_m});
    links_.push_back(entry);
  }

  void read_barrier(Value entry) {
    Fields fields(entry);
    const std::optional<Box> box = read_level_box(fields);
    const Value closed = fields.optional("closed_when");
    const Value open = fields.optional("open_when");
    const bool see_through = fields.optional("see_through").boolean().value_or(false);
    if (static_cast<bool>(closed) == static_cast<bool>(open))
      entry.error("a barrier has either 'closed_when' or 'open_when', with the name of a flag");
    const std::optional<std::string> flag = (closed ? closed : open).name();
    if (!box || !flag) return;
    // A piece of floor belongs to one barrier.
    const float gap_m = 2 * std::max(level.sizes.back().radius_m, 2 * level.voxel_m);
    const Box around{box->min - Vec3{gap_m, 0, gap_m}, box->max + Vec3{gap_m, 0, gap_m}};
    for (std::size_t other = 0; other < level.barriers.size(); ++other) {
      if (!boxes_overlap(around, level.barriers[other].box)) continue;
      entry.error(
          fmt::format("this is within {:g} m of the barrier {}; part them, or make them one", gap_m,
                      quote(source_.barriers[other].name)));
    }
    level.barriers.push_back({*box, see_through});
    source_.barriers.push_back(
        {entry.node().origin, entry.node().key, *flag, static_cast<bool>(closed)});
  }

  // Blender calls the copy of a material or an object `water.001`.
  static void warn_of_copies(Value surface, const std::set<std::string>& names,
                             const std::map<std::string, AreaKind>& kinds) {
    const std::string prefix = surface.node().key + ".0";
    for (auto name = names.lower_bound(prefix); name != names.end() && name->starts_with(prefix);
         ++name)
      if (!kinds.contains(*name))
        surface.warning(quote(*name) +
                        " looks like a copy of this, and does not count as it; list it too");
  }

  void add_triangles(const std::vector<ObjPart>& parts, const std::vector<Value>& surfaces) {
    std::map<std::string, AreaKind> kinds;
    for (const Value entry : surfaces)
      kinds[entry.node().key] = read_surface_kind(entry).value_or(AreaKind::ground);
    std::set<std::string> names;
    for (const ObjPart& part : parts) {
      names.insert(part.names.begin(), part.names.end());
      const auto named = std::ranges::find_if(
          part.names, [&](const std::string& name) { return kinds.contains(name); });
      const AreaKind kind = named == part.names.end() ? AreaKind::ground : kinds.at(*named);
      for (const auto& corners : part.triangles) level.triangles.push_back({corners, kind});
    }
    names.erase("");
    for (const Value entry : surfaces) {
      warn_of_copies(entry, names, kinds);
      if (names.contains(entry.node().key)) continue;
      entry.error(unknown_name("material, group or object", entry.node().key,
                               std::vector(names.begin(), names.end())));
    }
  }

  MapSource& source_;
  Fields& fields_;
  std::vector<Value> links_;
};

void bake_what_was_read(LevelReader& reader, MapSource& source, MapDef& map,
                        Diagnostics& diagnostics) {
  try {
    source.level = map.terrain = bake_level(std::move(reader.level), source.name);
  } catch (const std::runtime_error& error) {
    diagnostics.error({source.file}, fmt::format("cannot bake the level: {}", error.what()));
    return;
  }
  reader.report_loose_links(*map.terrain);
  const Vec3 size = map.terrain->bounds().max - map.terrain->bounds().min;
  if (std::max(size.x, size.z) <= map.cell_m * max_level_cells_a_side) return;
  diagnostics.error({source.file},
                    fmt::format("this level is more than {} cells of {} m a side; raise 'cell'",
                                max_level_cells_a_side, map.cell_m));
}

}  // namespace

void read_level(MapSource& source, MapDef& map, const std::filesystem::path& world,
                Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  const std::optional<Node> tree = load_yaml(world, source.file, diagnostics);
  if (!tree) return;
  std::optional<Fields> fields(std::in_place, Value(*tree, diagnostics));
  source.has_all_places = true;
  read_cells(*fields, map.cell_m, map.view_m);
  read_level_objects(*fields, source);
  LevelReader reader(source, *fields);
  reader.read_geometry(world, diagnostics);
  // A misspelt key is reported now, and not after a long bake.
  fields.reset();
  if (diagnostics.error_count() == errors) bake_what_was_read(reader, source, map, diagnostics);
  if (!source.level) source = {.name = source.name, .file = source.file};
}

}  // namespace yonder::formats
