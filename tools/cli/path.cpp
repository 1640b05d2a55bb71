#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

#include "formats/text_file.h"
#include "formats/value.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

using SortedJson = nlohmann::json;

constexpr std::size_t max_queries_bytes = 256 << 20;
constexpr std::size_t max_query_bytes = 4096;
constexpr double max_coordinate_m = 1e9;

struct PathFlags {
  std::string world;
  std::string queries;
  bool json = true;
};

struct Query {
  MapRef map;
  Vec3 from{};
  Vec3 to{};
};

Vec3 read_point(const SortedJson& query, const char* key) {
  const auto is_coordinate = [](const SortedJson& value) {
    return value.is_number() && std::abs(value.get<double>()) <= max_coordinate_m;
  };
  const SortedJson point = query.value(key, SortedJson());
  if (!point.is_array() || point.size() != 3 || !std::ranges::all_of(point, is_coordinate))
    throw std::invalid_argument(fmt::format("'{}' must be [x, y, z] in metres", key));
  return {point[0].get<float>(), point[1].get<float>(), point[2].get<float>()};
}

// Throws std::invalid_argument, naming the cause.
Query read_query(const std::string& line, const Atlas& atlas) {
  if (line.size() > max_query_bytes)
    throw std::invalid_argument(fmt::format("a query may have {} bytes at most", max_query_bytes));
  const SortedJson query = SortedJson::parse(line, nullptr, false);
  if (!query.is_object() || !query.value("map", SortedJson()).is_string())
    throw std::invalid_argument(
        R"(a query is one line such as {"map": "a", "from": [1, 0, 1], "to": [9, 0, 9]})");
  const std::string name = query["map"];
  const MapRef map = atlas.maps.find(name);
  if (!map) throw std::invalid_argument(formats::unknown_name("map", name, atlas.maps.names()));
  return {map, read_point(query, "from"), read_point(query, "to")};
}

std::string to_line(const Path& path) {
  if (path.status != PathStatus::complete) return R"({"found": false})";
  std::string points;
  for (const Vec3 point : path.points)
    points += fmt::format("{}[{}, {}, {}]", points.empty() ? "" : ", ", point.x, point.y, point.z);
  return fmt::format(R"({{"found": true, "points": [{}], "steps": {}}})", points, path.steps);
}

int find_paths(const PathFlags& options) {
  const std::shared_ptr<const World> world = open_world(options.world);
  std::vector<std::unique_ptr<Space>> spaces;
  for (const MapDef& map : world->atlas.maps) spaces.push_back(map.terrain->make_space());

  formats::Diagnostics diagnostics;
  std::istringstream lines(
      formats::read_text_file("", options.queries, max_queries_bytes, diagnostics).value_or(""));
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    if (line.find_first_not_of(" \t") == std::string::npos) continue;
    try {
      const auto [map, from, to] = read_query(line, world->atlas);
      fmt::print("{}\n", to_line(spaces[map.index]->find_path(from, to, dry_land)));
    } catch (const std::invalid_argument& error) {
      // It still gets its line, so that the answers after it stay beside their queries.
      fmt::print(R"({{"found": false, "error": {}}})"
                 "\n",
                 SortedJson(error.what()).dump());
      diagnostics.error({options.queries, number}, error.what());
    }
  }
  print_diagnostics(stderr, "", diagnostics.errors(), "error");
  return diagnostics.error_count() == 0 ? exit_ok : exit_failed;
}

}  // namespace

void add_path(CommandLine program) {
  const auto options = std::make_shared<PathFlags>();
  program.subcommand("path", "Find paths over dry land, a line of JSON for each query")
      .text("world", options->world, "The world's folder", Need::required)
      .text("--queries", options->queries,
            R"(A file of lines such as {"map": "a", "from": [1, 0, 1], "to": [9, 0, 9]})",
            Need::required)
      .flag("--json", options->json, "Changes nothing: the answers are always JSON")
      .runs([options] { return find_paths(*options); });
}

}  // namespace yonder::cli
