#include <fmt/core.h>

#include <fstream>

#include "formats/graphs/nodes_model.h"
#include "formats/navmesh.h"
#include "formats/schemas/schemas.h"
#include "formats/value.h"
#include "sim/brain/vocabulary.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

struct NavmeshOptions {
  std::string world;
  std::string map;
  bool obj = false;
};

int export_navmesh(const NavmeshOptions& options) {
  const std::shared_ptr<const World> world = open_world(options.world);
  const Catalog<MapDef>& maps = world->atlas.maps;
  const MapRef map = maps.find(options.map);
  if (!map) throw UsageError(formats::unknown_name("map", options.map, maps.names()));
  if (maps[map].open_space) throw UsageError("that map is open space, which has no navmesh");
  fmt::print("{}", options.obj ? formats::write_navmesh_obj(maps[map])
                               : formats::write_navmesh_json(maps[map]));
  return exit_ok;
}

struct SchemaOptions {
  std::vector<std::string> worlds;
  std::string out;
};

int export_schemas(const SchemaOptions& options) {
  if (options.worlds.empty()) throw UsageError("give each world to learn from with --world");
  const std::vector<std::filesystem::path> worlds(options.worlds.begin(), options.worlds.end());
  const auto schemas = formats::draw_schemas(worlds, brain::make_vocabulary());
  std::filesystem::create_directories(options.out);
  for (const auto& [name, text] : schemas) {
    const std::filesystem::path file = std::filesystem::path(options.out) / (name + ".json");
    if (!(std::ofstream(file) << text << std::flush))
      throw std::runtime_error("cannot write " + file.string());
  }
  return exit_ok;
}

}  // namespace

void add_export(CommandLine program) {
  CommandLine command = program.subcommand("export", "Print a file that another program reads");
  command.subcommand("nodes", "The leaves, as a TreeNodesModel for Groot2").runs([] {
    fmt::print("{}", formats::write_nodes_model(brain::make_vocabulary()));
    return exit_ok;
  });
  const auto schemas = std::make_shared<SchemaOptions>();
  command.subcommand("schemas", "JSON Schemas for content, as this program reads it")
      .texts("--world", schemas->worlds, "One to learn from; repeat it for others")
      .text("--out", schemas->out, "The folder to write them in", Need::required)
      .runs([schemas] { return export_schemas(*schemas); });
  const auto options = std::make_shared<NavmeshOptions>();
  command.subcommand("navmesh", "A map's navmesh and tiles as JSON, for a client that predicts")
      .text("world", options->world, "The world's folder", Need::required)
      .text("map", options->map, "The map's name", Need::required)
      .flag("--obj", options->obj, "Print only the polygons, as Wavefront OBJ")
      .runs([options] { return export_navmesh(*options); });
}

}  // namespace yonder::cli
