#include "formats/graphs/yaml_graph.h"

#include "formats/value.h"

namespace yonder::formats {
namespace {

using graph::NodeSource;

graph::Where where(const Value& value) {
  return {value.node().origin.file, value.node().origin.line};
}

NodeSource read_node(const Value& value);

void read_settings(const Value& mapping, NodeSource& node) {
  for (const Value& entry : mapping.entries()) {
    if (entry.node().key == "do")
      node.children.push_back(read_node(entry));
    else
      node.settings.push_back({entry.node().key, entry.node().text, where(entry)});
  }
}

NodeSource read_node(const Value& value) {
  NodeSource node{.where = where(value)};
  if (value.is(Shape::scalar)) {
    node.kind = value.node().text;
    return node;
  }
  if (!value.is(Shape::mapping) || value.node().children.size() != 1) {
    value.refuse("a node, such as 'attack' or '{wait: {for: 3s}}'");
    node.kind = "sequence";
    return node;
  }
  const Value body(value.node().children.front(), value.diagnostics());
  node.kind = body.node().key;
  if (body.is(Shape::mapping)) {
    read_settings(body, node);
  } else if (node.kind == "condition") {
    node.settings.push_back({"when", body.node().text, where(body)});
  } else if (!body.is(Shape::nothing)) {
    for (const Value& item : body.items()) {
      if (node.kind == "rules")
        read_settings(item, node.children.emplace_back(NodeSource{"rule", where(item)}));
      else
        node.children.push_back(read_node(item));
    }
  }
  return node;
}

}  // namespace

graph::GraphSource read_yaml_graph(const Node& tree, Diagnostics& diagnostics) {
  graph::GraphSource source;
  Fields fields(Value(tree, diagnostics));
  if (const Value root = fields.required("root")) source.root.push_back(read_node(root));
  return source;
}

}  // namespace yonder::formats
