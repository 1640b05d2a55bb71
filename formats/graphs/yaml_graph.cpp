#include "formats/graphs/yaml_graph.h"

#include <algorithm>
#include <array>

#include "formats/value.h"

namespace yonder::formats {
namespace {

using graph::NodeSource;
using graph::Setting;

// A setting that holds parts of some kind, and no nodes: in a list, or each under its name.
struct Parts {
  std::string_view owner;
  std::string_view key;
  std::string_view kind;
  bool named = false;
};

constexpr auto all_parts = std::to_array<Parts>({
    {"rule", "draw", "option"},
    {"machine", "states", "state", true},
    {"machine", "transitions", "transition"},
    {"state", "transitions", "transition"},
    {"desires", "among", "desire", true},
    {"interruptible", "on", "handler", true},
    {"task", "methods", "method"},
});

graph::Where where(const Value& value) {
  return {value.node().origin.file, value.node().origin.line};
}

bool has_key(const Value& mapping, std::string_view key) {
  return static_cast<bool>(mapping.peek(key));
}

NodeSource read_node(const Value& value);
NodeSource read_part(std::string_view kind, const Value& value);

std::vector<NodeSource> read_nodes(const Value& value) {
  if (!value.is(Shape::list)) return {read_node(value)};
  std::vector<NodeSource> nodes;
  for (const Value& item : value.items()) nodes.push_back(read_node(item));
  return nodes;
}

std::vector<NodeSource> read_parts(std::string_view kind, bool named, const Value& value) {
  std::vector<NodeSource> parts;
  for (const Value& item : named ? value.entries() : value.items()) {
    if (kind == "handler")
      parts.push_back({"handler", where(item), {}, read_nodes(item)});
    else
      parts.push_back(read_part(kind, item));
    if (named) parts.back().name = item.node().key;
  }
  return parts;
}

Setting read_text(const Value& value) {
  if (!value.is(Shape::scalar)) value.refuse("a single value");
  return {value.node().key, value.node().text, where(value)};
}

std::vector<Setting> read_texts(const Value& mapping) {
  std::vector<Setting> texts;
  for (const Value& entry : mapping.entries()) texts.push_back(read_text(entry));
  return texts;
}

Setting read_setting(std::string_view owner, const Value& value) {
  Setting setting{value.node().key, "", where(value)};
  // An override's `change` may be about any kind of part.
  const auto owns = [&](std::string_view kind) {
    return owner == kind || (owner == "change" && !value.is(Shape::scalar));
  };
  const auto* const parts = std::ranges::find_if(
      all_parts, [&](const Parts& each) { return each.key == setting.key && owns(each.owner); });
  if (parts != all_parts.end())
    setting.nodes = read_parts(parts->kind, parts->named, value);
  else if (setting.key == "effects" && owns("task"))
    setting.nodes.push_back({"set", setting.where, read_texts(value)});
  else if (value.is(Shape::list) || value.is(Shape::mapping))
    setting.nodes = read_nodes(value);
  else
    setting = read_text(value);
  return setting;
}

// A state's `states` are short for a machine as its action, and its `regions` for several at once.
void read_inside_of_state(const Value& mapping, NodeSource& state) {
  NodeSource machine{"machine", state.where};
  for (const Value& entry : mapping.entries()) {
    const std::string& key = entry.node().key;
    if (key == "states" || key == "initial" || key == "history")
      machine.settings.push_back(read_setting("machine", entry));
    if (key == "regions")
      state.children.push_back({"parallel", where(entry), {}, read_parts("machine", true, entry)});
  }
  if (!machine.settings.empty()) state.children.push_back(std::move(machine));
  if (has_key(mapping, "do") + has_key(mapping, "states") + has_key(mapping, "regions") > 1)
    mapping.error("a state has one of 'do', 'states' and 'regions', and no more");
}

void read_settings(const Value& mapping, bool has_name, NodeSource& node) {
  const bool is_state = node.kind == "state";
  for (const Value& entry : mapping.entries()) {
    const std::string& key = entry.node().key;
    if (is_state && (key == "states" || key == "initial" || key == "history" || key == "regions"))
      continue;
    if (key == "do")
      node.children = read_nodes(entry);
    else if (key == "name" && has_name)
      node.name = entry.name().value_or("");
    else
      node.settings.push_back(read_setting(node.kind, entry));
  }
  if (is_state && mapping.is(Shape::mapping)) read_inside_of_state(mapping, node);
}

NodeSource read_part(std::string_view kind, const Value& value) {
  NodeSource part{std::string(kind), where(value)};
  if (value.is(Shape::scalar) || value.is(Shape::list))
    value.error("this " + part.kind + " must be a mapping, such as {do: attack}");
  else
    read_settings(value, true, part);
  return part;
}

// What follows the kind: its children, its settings, or the value of its first setting.
void read_body(const Value& body, NodeSource& node) {
  constexpr std::array<std::string_view, 4> wrappers{"invert", "force_success", "force_failure",
                                                     "once"};
  const bool wraps = std::ranges::count(wrappers, node.kind) > 0 && !has_key(body, "do");
  if (body.is(Shape::nothing)) return;
  if (node.kind == "rules" || node.kind == "random")
    node.children = read_parts(node.kind == "rules" ? "rule" : "option", false, body);
  else if (body.is(Shape::list) || wraps)
    node.children = read_nodes(body);
  else if (body.is(Shape::mapping))
    read_settings(body, false, node);
  else
    node.settings.push_back({"", body.node().text, where(body)});
}

NodeSource read_node(const Value& value) {
  NodeSource node{"sequence", where(value)};
  if (value.is(Shape::list)) {
    node.children = read_nodes(value);
  } else if (value.is(Shape::scalar)) {
    node.kind = value.name().value_or("");
  } else if (value.node().children.size() == (has_key(value, "name") ? 2U : 1U)) {
    for (const Value& entry : value.entries()) {
      if (entry.node().key == "name") {
        node.name = entry.name().value_or("");
      } else {
        node.kind = entry.node().key;
        read_body(entry, node);
      }
    }
  } else if (value.node().children.size() > 1) {
    value.error(
        "a node has one kind, and perhaps a 'name'; indent its settings under the kind, as "
        "in {wait: {for: 3s}}");
    node.kind.clear();
  } else {
    value.refuse("a node, such as 'attack' or {wait: 3s}");
    node.kind.clear();
  }
  return node;
}

std::vector<graph::Declaration> read_declarations(const Value& mapping) {
  std::vector<graph::Declaration> declarations;
  for (const Value& entry : mapping.entries()) {
    graph::Declaration& declaration = declarations.emplace_back();
    declaration.name = entry.node().key;
    declaration.where = where(entry);
    if (!entry.is(Shape::mapping)) {
      declaration.initial = read_text(entry);
      continue;
    }
    Fields fields(entry);
    declaration.type = fields.required("type").name().value_or("");
    if (const Value initial = fields.optional("default"))
      declaration.initial = read_setting("", initial);
  }
  return declarations;
}

// What a file and its subgraphs both have.
void read_common(Fields& fields, const Value& root, graph::GraphSource& source) {
  source.parameters = read_declarations(fields.optional("parameters"));
  source.blackboard = read_declarations(fields.optional("blackboard"));
  source.beliefs = read_texts(fields.optional("beliefs"));
  if (root) source.root = read_node(root);
}

void read_shared(Fields& fields, graph::GraphSource& source) {
  source.sector = read_declarations(fields.optional("sector"));
  source.flags = read_declarations(fields.optional("flags"));
  for (const Value& signal : fields.optional("signals").items())
    source.signals.push_back(read_text(signal));
  for (const Value& set : fields.optional("sets").entries()) {
    source.sets.push_back({{set.node().key}, where(set)});
    for (const Value& member : set.items())
      source.sets.back().set.members.push_back(member.name().value_or(""));
  }
}

void read_file(const Value& file, graph::GraphSource& source) {
  Fields fields(file);
  fields.optional("version").integer(1, 1);
  const Value extends = fields.optional("extends");
  if (extends) source.extends = read_text(extends);
  read_common(fields, extends ? fields.optional("root") : fields.required("root"), source);
  read_shared(fields, source);
  source.tasks = read_parts("task", true, fields.optional("tasks"));
  for (const Value& entry : fields.optional("subgraphs").entries()) {
    Fields inner(entry);
    source.subgraphs.push_back({entry.node().key, where(entry)});
    read_common(inner, inner.required("root"), source.subgraphs.back());
  }
  const Value overrides = fields.optional("overrides");
  if (!extends)
    overrides.error("'overrides' changes the graph that 'extends' names, and there is none");
  for (const Value& entry : overrides.entries())
    source.overrides.push_back({entry.node().key, "", where(entry), {read_node(entry)}});
}

}  // namespace

graph::GraphSource read_yaml_graph(const Node& tree, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  graph::GraphSource source;
  read_file(Value(tree, diagnostics), source);
  const auto rootless = [](const graph::GraphSource& graph) {
    return !graph.root && !graph.extends;
  };
  source.unreadable = rootless(source) || std::ranges::any_of(source.subgraphs, rootless);
  require(!source.unreadable || diagnostics.error_count() > errors_before, "an error says why");
  return source;
}

}  // namespace yonder::formats
