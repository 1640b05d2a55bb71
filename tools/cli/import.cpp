#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/import/import_tiled.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

struct ImportFlags {
  std::string maps;
  std::string names;
  std::string out;
  bool json = false;
};

int import_maps(const ImportFlags& options) {
  formats::Diagnostics diagnostics;
  if (!formats::import_tiled(options.maps, options.names, options.out, diagnostics)) {
    print_diagnostics(stderr, "", diagnostics.errors(), "error");
    throw std::runtime_error("nothing was imported");
  }
  const std::shared_ptr<const World> world = open_world(options.out);
  const Atlas& atlas = world->atlas;
  const std::string& start = atlas.maps[world->players.start.map].name;
  if (options.names.empty() &&
      (world->spawns.size() == 0 || (atlas.maps.size() > 1 && atlas.portals.size() == 0))) {
    fmt::print(stderr,
               "warning: objects of types other than 'spawn' and 'portal' were left out; if these "
               "maps call them something else, import again with --names\n");
  }
  if (options.json) {
    const nlohmann::json report{{"maps", atlas.maps.size()},
                                {"spawns", world->spawns.size()},
                                {"portals", atlas.portals.size()},
                                {"start", start}};
    fmt::print("{}\n", report.dump());
  } else {
    fmt::print(
        "Made {} from {}, with {} and {}. Players start on {}.\n"
        "The monsters' stats are in kinds.csv; `yonder serve` runs the world.\n",
        options.out, counted(atlas.maps.size(), "map"), counted(world->spawns.size(), "spawn"),
        counted(atlas.portals.size(), "portal"), start);
  }
  return exit_ok;
}

}  // namespace

void add_import(CommandLine program) {
  const auto options = std::make_shared<ImportFlags>();
  program.subcommand("import", "Make a world from another tool's files")
      .subcommand("tiled", "Make a world that serves from a folder of Tiled maps")
      .text("maps", options->maps, "The folder of Tiled maps, which stay where they are",
            Need::required)
      .text("--names", options->names, "A YAML file that says what the maps call things")
      .text("--out", options->out, "The new world's folder", Need::required)
      .flag("--json", options->json, "Print one JSON object")
      .runs([options] { return import_maps(*options); });
}

}  // namespace yonder::cli
