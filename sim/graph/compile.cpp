#include "sim/graph/compile.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/compiler/library.h"

namespace yonder::graph {
namespace {

void check_vocabulary(const Vocabulary& vocabulary, const Where& where, Library& library) {
  for (const Fact& fact : vocabulary.facts)
    require(fact.read || (fact.offset && fact.parameters.empty()), "a fact can be read");
  for (const Leaf& leaf : vocabulary.leaves) {
    require(leaf.tick && leaf.parameters.size() <= max_parameters,
            "a leaf has a tick, and no more than max_parameters");
    if (find_kind(leaf.name))
      library.error(where, fmt::format("the server registers a leaf called '{}', but a built-in "
                                       "node has that name; rename the leaf",
                                       leaf.name));
  }
}

// `part` is the file's graph, or one of its subgraphs.
Graph compile_graph(Library& library, const GraphSource& file, const GraphSource& part) {
  const std::size_t errors_before = library.errors.size();
  Build build{library};
  Scope file_scope{.outer = &library.globals, .file = &file, .graph = &file};
  declare_variables(build, file_scope);
  Scope part_scope{.outer = &file_scope, .file = &file, .graph = &part};
  if (&part != &file) declare_variables(build, part_scope);

  build.add_nodes(1, 0);
  build_node(build, {.scope = &part == &file ? &file_scope : &part_scope}, *part.root);
  link_machines(build);
  if (build.program.events.size() > max_events_per_graph)
    library.error(part.where, fmt::format("the graph uses more than {} events and signals",
                                          max_events_per_graph));
  if (library.errors.size() > errors_before || build.abandoned) return {};
  library.warnings.insert(library.warnings.end(), build.warnings.begin(), build.warnings.end());
  return Graph(build.finish());
}

// A task is compiled where a plan reaches it, so this gives a plan to each that none does. With
// subgraphs about, a task may rely on their parameters, and can only be checked there.
void check_unused_tasks(Library& library, const GraphSource& file, const Graph& graph) {
  if (!file.subgraphs.empty() || graph.nodes().empty()) return;
  for (const NodeSource& task : file.tasks) {
    if (std::ranges::any_of(graph.nodes(), [&](const NodeInfo& node) {
          return node.path.ends_with("/" + task.name);
        }))
      continue;
    GraphSource trial = file;
    trial.root = NodeSource{"plan", task.where, {{"goal", task.name, task.where}}};
    compile_graph(library, trial, trial);
  }
}

std::vector<Problem> without_repeats(std::vector<Problem> problems) {
  std::ranges::sort(problems);
  problems.erase(std::ranges::unique(problems).begin(), problems.end());
  return problems;
}

}  // namespace

Compiled compile(std::span<const GraphSource> sources, const Vocabulary& vocabulary) {
  Compiled compiled;
  if (sources.empty()) return compiled;
  Library library(sources, vocabulary);
  check_vocabulary(vocabulary, sources.front().where, library);
  for (const GraphSource& source : sources) {
    const GraphSource& file = library.graphs.at(source.name);
    compiled.graphs.push_back(file.unreadable ? Graph{} : compile_graph(library, file, file));
    check_unused_tasks(library, file, compiled.graphs.back());
    // On their own too, so that one which nothing uses yet is checked.
    for (const GraphSource& part : file.subgraphs)
      if (!file.unreadable && !part.declares_by_use) compile_graph(library, file, part);
  }
  compiled.errors = without_repeats(std::move(library.errors));
  compiled.warnings = without_repeats(std::move(library.warnings));
  return compiled;
}

}  // namespace yonder::graph
