// `extends` and `overrides`: a graph starts as a copy of its base, and then changes named parts.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/core/text.h"
#include "sim/graph/compiler/library.h"

namespace yonder::graph {
namespace {

constexpr std::size_t max_bases = 16;

template <class Item, class Key>
void merge(std::vector<Item>& inherited, const std::vector<Item>& own, Key key) {
  for (const Item& item : own) {
    const auto same = std::ranges::find(inherited, item.*key, key);
    if (same == inherited.end())
      inherited.push_back(item);
    else
      *same = item;
  }
}

// `radius: 10` changes a default, and keeps the type.
void keep_type(const Declaration& base, Declaration& own, Library& library) {
  own.type = base.type;
  if (base.type == node_type || !own.initial) return;
  const std::optional<Variable> variable = library.read_declaration(base);
  if (!variable) return;
  own.type = type_name(variable->type);
  // Now, or each use of it in the base would be blamed too.
  library.read_declaration(own);
}

void merge_declarations(std::vector<Declaration>& inherited, std::vector<Declaration> own,
                        Library& library) {
  for (Declaration& declaration : own) {
    const auto same = std::ranges::find(inherited, declaration.name, &Declaration::name);
    if (same != inherited.end() && declaration.type.empty()) keep_type(*same, declaration, library);
  }
  merge(inherited, own, &Declaration::name);
}

void collect_named(NodeSource& node, std::vector<NodeSource*>& named) {
  if (!node.name.empty()) named.push_back(&node);
  for (NodeSource& child : node.children) collect_named(child, named);
  for (Setting& setting : node.settings)
    for (NodeSource& inner : setting.nodes) collect_named(inner, named);
}

std::vector<NodeSource*> named_parts(GraphSource& graph) {
  std::vector<NodeSource*> named;
  collect_named(*graph.root, named);
  for (NodeSource& task : graph.tasks) collect_named(task, named);
  for (GraphSource& subgraph : graph.subgraphs) collect_named(*subgraph.root, named);
  return named;
}

// The things that have an action, and are not one.
bool holds_an_action(const NodeSource& node) {
  constexpr auto kinds = std::to_array<std::string_view>(
      {"rule", "option", "state", "transition", "desire", "task", "handler"});
  return std::ranges::count(kinds, node.kind) > 0;
}

void override_part(NodeSource& part, const NodeSource& with) {
  if (with.kind == "change") {
    merge(part.settings, with.settings, &Setting::key);
    if (!with.children.empty()) part.children = with.children;
  } else if (holds_an_action(part)) {
    std::erase_if(part.settings, [](const Setting& setting) {
      return setting.key == "draw" || setting.key == "methods";
    });
    part.children = {with};
  } else if (part.kind == "method") {
    merge(part.settings, {{"steps", "", with.where, {with}}}, &Setting::key);
  } else {
    std::string name = std::move(part.name);
    part = with;
    part.name = std::move(name);
  }
}

void apply_override(const Setting& change, GraphSource& graph, Library& library) {
  std::vector<std::string> names;
  std::vector<NodeSource*> found;
  for (NodeSource* part : named_parts(graph)) {
    names.push_back(part->name);
    if (part->name == change.key) found.push_back(part);
  }
  if (found.size() == 1)
    override_part(*found.front(), change.nodes.front());
  else if (found.empty())
    library.error(change.where, fmt::format("the graph that this extends has no part named '{}'{}",
                                            change.key, suggestion(change.key, names)));
  else
    library.error(change.where,
                  fmt::format("{} parts are named '{}'; give the one to override a name of its own",
                              found.size(), change.key));
}

void warn_of_near_misses(const GraphSource& base, const GraphSource& own, Library& library) {
  std::vector<std::string> inherited(base.parameters.size());
  std::ranges::transform(base.parameters, inherited.begin(), &Declaration::name);
  for (const Declaration& parameter : own.parameters) {
    const std::string hint = suggestion(parameter.name, inherited);
    if (!hint.empty() && std::ranges::count(inherited, parameter.name) == 0)
      library.warnings.push_back(
          {parameter.where, fmt::format("'{}' is a new parameter, which '{}' does not read{}",
                                        parameter.name, base.name, hint)});
  }
}

GraphSource extend(GraphSource graph, const GraphSource& own, Library& library) {
  warn_of_near_misses(graph, own, library);
  const std::size_t errors_before = library.errors.size();
  graph.name = own.name;
  graph.where = own.where;
  merge_declarations(graph.parameters, own.parameters, library);
  merge_declarations(graph.blackboard, own.blackboard, library);
  merge(graph.beliefs, own.beliefs, &Setting::key);
  merge(graph.tasks, own.tasks, &NodeSource::name);
  merge(graph.subgraphs, own.subgraphs, &GraphSource::name);
  if (own.root) graph.root = own.root;
  for (const Setting& change : own.overrides) apply_override(change, graph, library);
  graph.unreadable = library.errors.size() > errors_before;
  return graph;
}

// The graph, its base, that one's base, and so on; or nothing when the line is broken.
std::vector<const GraphSource*> lineage(const GraphSource& graph,
                                        std::span<const GraphSource> sources, Library& library) {
  std::vector<const GraphSource*> line{&graph};
  std::vector<std::string> names{graph.name};
  while (!line.back()->unreadable && line.back()->extends) {
    const Setting& extends = *line.back()->extends;
    const auto base = std::ranges::find(sources, extends.text, &GraphSource::name);
    names.push_back(extends.text);
    if (base == sources.end()) {
      std::vector<std::string> known;
      for (const GraphSource& source : sources) known.push_back(source.name);
      library.error(extends.where, fmt::format("unknown graph '{}'{}", extends.text,
                                               suggestion(extends.text, known)));
      return {};
    }
    const bool cycle = std::ranges::find(line, &*base) != line.end();
    if (cycle || line.size() > max_bases) {
      library.error(graph.extends->where,
                    cycle ? fmt::format("'extends' goes in a cycle: {}", fmt::join(names, " -> "))
                          : fmt::format("a graph has at most {} bases", max_bases));
      return {};
    }
    line.push_back(&*base);
  }
  if (line.back()->unreadable) return {};
  return line;
}

}  // namespace

void resolve_inheritance(std::span<const GraphSource> sources, Library& library) {
  for (const GraphSource& source : sources) {
    std::vector<const GraphSource*> line = lineage(source, sources, library);
    GraphSource graph = line.empty() ? GraphSource{.unreadable = true} : *line.back();
    require(graph.unreadable || graph.root, "a graph that extends none has a root");
    for (std::size_t at = line.size(); at > 1 && !graph.unreadable; --at)
      graph = extend(std::move(graph), *line[at - 2], library);
    require(library.graphs.emplace(source.name, std::move(graph)).second, "graphs' names differ");
  }
}

}  // namespace yonder::graph
