#include "formats/graphs/load_graphs.h"

#include <algorithm>

#include "formats/folder.h"
#include "formats/graphs/xml_graph.h"
#include "formats/graphs/yaml_graph.h"
#include "formats/value.h"
#include "formats/yaml.h"
#include "sim/core/text.h"
#include "sim/graph/compile.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_message_bytes = 600;

// The compiler quotes what an author wrote, which may be anything.
std::string printable(std::string message) {
  if (message.size() > max_message_bytes) message = message.substr(0, max_message_bytes) + "...";
  if (!is_plain_text(message))
    std::ranges::replace_if(message, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
  return message;
}

graph::GraphSource from_yaml(const std::optional<Node>& tree, Diagnostics& diagnostics) {
  return tree ? read_yaml_graph(*tree, diagnostics) : graph::GraphSource{.unreadable = true};
}

std::vector<graph::Graph> compile_all(std::span<const graph::GraphSource> sources,
                                      const graph::Vocabulary& vocabulary,
                                      Diagnostics& diagnostics) {
  graph::Compiled compiled = graph::compile(sources, vocabulary);
  for (const auto& [where, message] : compiled.errors)
    diagnostics.error({where.file, where.line}, printable(message));
  for (const auto& [where, message] : compiled.warnings)
    diagnostics.warning({where.file, where.line}, printable(message));
  return std::move(compiled.graphs);
}

}  // namespace

graph::Vocabulary with_names(const graph::Vocabulary& vocabulary, const World& world) {
  graph::Vocabulary named = vocabulary;
  named.sets.add({"skill", world.skills.names()});
  named.sets.add({"status", world.statuses.names()});
  named.sets.add({"tally", world.tallies.names()});
  named.sets.add({"selector", selector_names(world)});
  named.sets.add({"point_query", world.tactics.point_queries.names()});
  named.sets.add({"squad_role", world.tactics.squad_roles.names()});
  named.sets.add({"squad_order", world.tactics.squad_orders.names()});
  named.sets.add({"news", world.director.bulletins.names()});
  named.sets.add({"pace", {"walk", "run"}});
  return named;
}

std::optional<graph::Expression> read_expression(Value written, const graph::Vocabulary& vocabulary,
                                                 const std::optional<graph::ValueType>& wanted) {
  const std::optional<std::string> text = written.text();
  if (!text) return std::nullopt;
  try {
    return graph::parse_expression(*text, vocabulary, graph::Bindings(), wanted);
  } catch (const graph::Mistake& mistake) {
    const std::string& key = written.node().key;
    const bool is_cut = std::ranges::count(*text, '(') > std::ranges::count(*text, ')');
    written.error(
        printable("in " + quote(key.empty() ? *text : key) + ": " + mistake.what() +
                  (is_cut ? "; inside [...] or {...}, quote an expression that has a comma" : "")));
    return std::nullopt;
  }
}

void load_graphs(const std::filesystem::path& world_folder, const graph::Vocabulary& vocabulary,
                 World& world, Diagnostics& diagnostics) {
  std::vector<graph::GraphSource> sources;
  for (const std::filesystem::path& entry : visible_names_in(world_folder / "graphs")) {
    if (entry.extension() != ".yaml" && entry.extension() != ".xml") continue;
    const std::string file = "graphs/" + entry.string();
    const std::string name = entry.stem().string();
    if (!check_name(name, {file}, diagnostics)) continue;
    if (std::ranges::count(sources, name, &graph::GraphSource::name) > 0) {
      diagnostics.error({file},
                        "an XML file has given a graph the name " + quote(name) + " already");
      continue;
    }
    sources.push_back(entry.extension() == ".xml"
                          ? read_xml_graph(world_folder, file, diagnostics)
                          : from_yaml(load_yaml(world_folder, file, diagnostics), diagnostics));
    sources.back().name = name;
    sources.back().where = {file, 1};
  }

  const std::vector<graph::Graph> graphs =
      compile_all(sources, with_names(vocabulary, world), diagnostics);
  for (std::size_t at = 0; at < sources.size(); ++at)
    world.graphs.add({sources[at].name, graphs[at]});
}

graph::Graph compile_yaml_graph(const std::string& name, const std::string& text,
                                const graph::Vocabulary& vocabulary, Diagnostics& diagnostics) {
  const std::string file = name + ".yaml";
  graph::GraphSource source = from_yaml(parse_yaml(text, file, diagnostics), diagnostics);
  source.name = name;
  source.where = {file, 1};
  return compile_all({&source, 1}, vocabulary, diagnostics).front();
}

}  // namespace yonder::formats
