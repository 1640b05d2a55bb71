#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

using Json = nlohmann::ordered_json;

struct CheckFlags {
  std::string world;
  bool json = false;
};

struct Counts {
  std::size_t maps = 0;
  std::size_t spawns = 0;
  std::size_t monsters = 0;
  std::size_t portals = 0;
  std::size_t people = 0;
};

Counts count(const World& world) {
  Counts counts{.maps = world.atlas.maps.size(),
                .spawns = world.spawns.size(),
                .portals = world.atlas.portals.size(),
                .people = world.people.size()};
  for (const SpawnDef& spawn : world.spawns) counts.monsters += spawn.count;
  for (const PoolDef& pool : world.pools) counts.people += pool.size;
  return counts;
}

Json to_json(const std::vector<formats::Diagnostic>& diagnostics) {
  Json list = Json::array();
  for (const auto& [file, line, message] : diagnostics)
    list.push_back({{"file", file}, {"line", line}, {"message", message}});
  return list;
}

void print_json(const formats::LoadedWorld& loaded, const Counts& counts) {
  const Json report{{"maps", counts.maps},
                    {"spawns", counts.spawns},
                    {"monsters", counts.monsters},
                    {"portals", counts.portals},
                    {"people", counts.people},
                    {"errors", to_json(loaded.errors)},
                    {"warnings", to_json(loaded.warnings)}};
  fmt::print("{}\n", report.dump());
}

void print_text(const std::string& folder, const formats::LoadedWorld& loaded,
                const Counts& counts) {
  print_diagnostics(stdout, folder, loaded.warnings, "warning");
  print_diagnostics(stdout, folder, loaded.errors, "error");
  if (loaded.world) {
    fmt::print("{}: {}, {} with {}, {}, {} {}\n", loaded.world->name, counted(counts.maps, "map"),
               counted(counts.spawns, "spawn"), counted(counts.monsters, "monster"),
               counted(counts.portals, "portal"), counts.people,
               counts.people == 1 ? "person" : "people");
  }
  fmt::print("{}, {}\n", counted(loaded.errors.size(), "error"),
             counted(loaded.warnings.size(), "warning"));
}

int check(const CheckFlags& options) {
  const graph::Vocabulary vocabulary = brain::make_vocabulary();
  formats::LoadedWorld loaded = formats::load_world(options.world, vocabulary);
  if (loaded.world) {
    for (const formats::LoadedScene& scene :
         formats::load_scenes(options.world, *loaded.world, vocabulary))
      loaded.errors.insert(loaded.errors.end(), scene.errors.begin(), scene.errors.end());
  }
  const Counts counts = loaded.world ? count(*loaded.world) : Counts{};
  if (options.json)
    print_json(loaded, counts);
  else
    print_text(options.world, loaded, counts);
  return loaded.errors.empty() ? exit_ok : exit_failed;
}

}  // namespace

void add_check(CommandLine program) {
  const auto options = std::make_shared<CheckFlags>();
  program.subcommand("check", "Load a world, and report everything that is wrong with it")
      .text("world", options->world, "The world's folder", Need::required)
      .flag("--json", options->json, "Print one JSON object")
      .runs([options] { return check(*options); });
}

}  // namespace yonder::cli
