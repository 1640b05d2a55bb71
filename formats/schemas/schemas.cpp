#include "formats/schemas/schemas.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

#include "formats/graphs/yaml_graph.h"
#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "formats/schemas/graph_schema.h"
#include "formats/sketch.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

// Bounds that differ from one reading to the next depend on other content, and are left out.
std::string description_of(const Sketch& sketch) {
  std::map<std::string, std::string> by_sort;
  for (const std::string& wanted : sketch.wanted) {
    const auto [entry, is_new] = by_sort.emplace(wanted.substr(0, wanted.find(" from ")), wanted);
    if (!is_new) entry->second = entry->first;
  }
  return absl::StrJoin(by_sort, "; or ",
                       [](std::string* text, const auto& entry) { *text += entry.second; });
}

nlohmann::json schema_of(const Sketch& sketch) {
  nlohmann::json schema = nlohmann::json::object();
  if (!sketch.wanted.empty()) schema["description"] = description_of(sketch);
  if (!sketch.choices.empty()) schema["examples"] = sketch.choices;
  for (const auto& [key, part] : sketch.parts) {
    if (key == Sketch::items)
      schema["items"] = schema_of(*part);
    else if (key == Sketch::entries)
      schema["additionalProperties"] = schema_of(*part);
    else
      schema["properties"][key] = schema_of(*part);
  }
  // A list of one needs no brackets.
  if (schema.contains("items") && schema["items"].contains("examples") && sketch.choices.empty())
    schema["examples"] = schema["items"]["examples"];
  return schema;
}

void learn_graphs_of(const std::filesystem::path& world, GraphSchema& graphs) {
  std::set<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(world / "graphs", absent))
    if (entry.path().extension() == ".yaml") files.insert(entry.path().lexically_relative(world));
  Diagnostics reported_already;
  for (const std::filesystem::path& file : files)
    if (const std::optional<Node> tree = load_yaml(world, file, reported_already))
      graphs.learn_from(read_yaml_graph(*tree, reported_already));
}

}  // namespace

std::map<std::string, std::string> draw_schemas(std::span<const std::filesystem::path> worlds,
                                                const graph::Vocabulary& vocabulary) {
  Sketchbook book;
  GraphSchema graphs(vocabulary);
  for (const std::filesystem::path& world : worlds) {
    const LoadedWorld loaded = load_world(world, vocabulary);
    if (!loaded.world) throw std::runtime_error(to_string(loaded.errors.front(), "error"));
    load_scenes(world, *loaded.world, vocabulary);
    learn_graphs_of(world, graphs);
  }
  std::map<std::string, std::string> schemas;
  for (const auto& [name, page] : book.pages.parts) {
    const auto has_it = [&name = name](const std::filesystem::path& world) {
      return exists(world / name) || exists(world / (name + ".yaml"));
    };
    // A scene's condition is read as a little graph of its own.
    if (std::ranges::none_of(worlds, has_it)) continue;
    nlohmann::json schema = schema_of(*page);
    if (name == "graphs") graphs.complete(schema);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#";
    schema["title"] = "Yonder's " + name;
    schemas[name] = schema.dump(1) + "\n";
  }
  return schemas;
}

}  // namespace yonder::formats
