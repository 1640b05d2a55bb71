#include "formats/schemas/graph_schema.h"

#include <algorithm>
#include <array>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/language/expression.h"

namespace yonder::formats {
namespace {

using nlohmann::json;

json reference_to(const std::string& definition) {
  return {{"$ref", "#/definitions/" + definition}};
}

bool is_part_of_a_node(const graph::NodeSource& source) {
  constexpr std::array<std::string_view, 7> parts{"rule",   "option",  "state", "transition",
                                                  "desire", "handler", "method"};
  return std::ranges::count(parts, source.kind) > 0;
}

json holder_of(const graph::NodeSource& held) {
  if (!is_part_of_a_node(held)) return reference_to("node");
  const bool is_handler = held.kind == "handler";
  const bool is_named = is_handler || held.kind == "state" || held.kind == "desire";
  return {
      {is_named ? "additionalProperties" : "items", reference_to(is_handler ? "node" : held.kind)}};
}

}  // namespace

GraphSchema::GraphSchema(const graph::Vocabulary& vocabulary) {
  json node{{"items", reference_to("node")}, {"properties", {{"name", json::object()}}}};
  for (const std::string& kind : graph::kind_names()) {
    node["properties"][kind] = reference_to(kind);
    definitions_[kind] = {{"items", reference_to("node")}};
  }
  for (const char* wrapper : {"invert", "force_success", "force_failure", "once"})
    definitions_[wrapper] = {{"allOf", json::array({reference_to("node")})}};
  for (const graph::Leaf& leaf : vocabulary.leaves) {
    node["examples"].push_back(leaf.name);
    json& written = node["properties"][leaf.name] = json::object();
    for (const graph::Parameter& parameter : leaf.parameters)
      written["properties"][parameter.name]["description"] =
          graph::describe(graph::ValueType{parameter.type, parameter.names});
  }
  definitions_["node"] = std::move(node);
  for (const char* key : {"states", "initial", "history"})
    definitions_["state"]["properties"][key] =
        reference_to(std::string("machine/properties/") + key);
  for (const char* key : {"states", "initial", "history"})
    definitions_["machine"]["properties"][key] = json::object();
  definitions_["state"]["properties"]["regions"]["additionalProperties"] = reference_to("machine");
  definitions_["task"] = json::object();
}

void GraphSchema::learn_from(const graph::GraphSource& source) {
  if (source.root) learn_from(*source.root, false);
  for (const graph::NodeSource& task : source.tasks) learn_from(task, true);
  for (const graph::GraphSource& subgraph : source.subgraphs) learn_from(subgraph);
  for (const graph::Setting& change : source.overrides)
    for (const graph::NodeSource& node : change.nodes) learn_from(node, false);
}

void GraphSchema::learn_from(const graph::NodeSource& node, bool is_part) {
  // The settings of `set` are variables, and those of a leaf or a subgraph are parameters.
  if (is_part || (graph::find_kind(node.kind) && node.kind != "set")) {
    json& keys = definitions_[node.kind]["properties"];
    if (keys.is_null()) keys = json::object();
    if (is_part) keys["name"] = json::object();
    for (const graph::Setting& setting : node.settings) {
      if (setting.key.empty()) continue;
      if (!setting.nodes.empty())
        keys[setting.key] = holder_of(setting.nodes.front());
      else if (!keys.contains(setting.key))
        keys[setting.key] = json::object();
    }
    if (!node.children.empty() && is_part_of_a_node(node.children.front()))
      definitions_[node.kind]["items"] = reference_to(node.children.front().kind);
    else if (!node.children.empty())
      keys["do"] = reference_to("node");
  }
  for (const graph::Setting& setting : node.settings)
    for (const graph::NodeSource& held : setting.nodes) learn_from(held, is_part_of_a_node(held));
  for (const graph::NodeSource& child : node.children) learn_from(child, is_part_of_a_node(child));
}

void GraphSchema::complete(json& schema) const {
  schema["definitions"] = definitions_;
  json& keys = schema["properties"];
  keys["root"] = reference_to("node");
  keys["overrides"] = {{"additionalProperties", reference_to("node")}};
  keys["tasks"] = {{"additionalProperties", reference_to("task")}};
  keys["subgraphs"]["additionalProperties"]["properties"]["root"] = reference_to("node");
}

}  // namespace yonder::formats
