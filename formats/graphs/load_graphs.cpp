#include "formats/graphs/load_graphs.h"

#include <algorithm>

#include "formats/graphs/yaml_graph.h"
#include "formats/yaml.h"
#include "sim/graph/compile.h"

namespace yonder::formats {

void load_graphs(const std::filesystem::path& world_folder, const graph::Vocabulary& vocabulary,
                 World& world, Diagnostics& diagnostics) {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(world_folder / "graphs", no_folder))
    if (entry.path().extension() == ".yaml") files.push_back(entry.path().filename());
  std::ranges::sort(files);

  std::vector<graph::GraphSource> sources;
  for (const std::filesystem::path& name : files) {
    const std::string file = "graphs/" + name.string();
    const std::optional<Node> tree = load_yaml(world_folder, file, diagnostics);
    sources.push_back(tree ? read_yaml_graph(*tree, diagnostics) : graph::GraphSource{});
    sources.back().name = name.stem().string();
    sources.back().where = {file, 1};
  }

  graph::Vocabulary with_sets = vocabulary;
  with_sets.sets.add({"skill", world.skills.names()});
  with_sets.sets.add({"pace", {"walk", "run"}});
  const graph::Compiled compiled = graph::compile(sources, with_sets);
  for (const auto& [where, message] : compiled.errors)
    diagnostics.error({where.file, where.line}, message);
  for (const auto& [where, message] : compiled.warnings)
    diagnostics.warning({where.file, where.line}, message);
  for (std::size_t at = 0; at < sources.size(); ++at)
    world.graphs.add({sources[at].name, compiled.graphs[at]});
}

}  // namespace yonder::formats
