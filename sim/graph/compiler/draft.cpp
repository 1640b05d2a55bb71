#include "sim/graph/compiler/draft.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/core/text.h"
#include "sim/graph/compiler/kinds.h"

namespace yonder::graph {
namespace {

NodeSource as_one(std::vector<NodeSource> nodes, const Where& where) {
  if (nodes.empty()) return nothing(where);
  if (nodes.size() == 1) return std::move(nodes.front());
  return {.kind = "sequence", .where = where, .children = std::move(nodes)};
}

}  // namespace

Draft::Draft(Build& graph, const Place& place, const NodeSource& written, std::string full_path)
    : build(graph),
      source(written),
      scope(*place.scope),
      id(place.id),
      node(graph.nodes[place.id]),
      path(std::move(full_path)),
      in_selector(place.in_selector) {
  NodeInfo& info = build.program.infos[id];
  info = {source.kind, path, source.where, info.parent};
  Caption& caption = build.program.captions[id];
  caption.name = source.name;
  for (const Setting& given : source.settings)
    if (given.nodes.empty()) caption.settings.push_back({given.key, given.text});
}

Draft::~Draft() {
  for (const Setting& given : source.settings) {
    if (given.key.empty() ? !asked_.empty() : std::ranges::find(asked_, given.key) != asked_.end())
      continue;
    std::string hint = suggestion(given.key, asked_);
    if (hint.empty() && !asked_.empty()) hint = fmt::format("; it has {}", fmt::join(asked_, ", "));
    build.library.error(
        given.where, given.key.empty()
                         ? fmt::format("'{}' takes no value", source.kind)
                         : fmt::format("'{}' has no setting '{}'{}", source.kind, given.key, hint));
  }
  if (!asked_for_children_ && !source.children.empty())
    error(fmt::format("'{}' takes no children", source.kind));
}

void Draft::warn(std::string message) const {
  if (warns()) build.warnings.push_back({source.where, std::move(message)});
}

std::optional<Setting> Draft::setting(std::string_view key) {
  const Setting* given = source.find(key);
  if (!given && asked_.empty()) given = source.find("");
  asked_.emplace_back(key);
  if (!given) return std::nullopt;
  Setting found = *given;
  found.key = key;
  return found;
}

std::optional<Setting> Draft::required(std::string_view key, std::string_view what) {
  std::optional<Setting> given = setting(key);
  if (!given) error(fmt::format("'{}' needs '{}', which is {}", source.kind, key, what));
  return given;
}

Expression Draft::value(std::string_view key, const ValueType& type,
                        std::optional<float> fallback) {
  const std::optional<Setting> given = fallback ? setting(key) : required(key, describe(type));
  return given ? parse(*given, type) : Expression{.type = type, .constant = fallback.value_or(0)};
}

Expression Draft::parse(const Setting& given, const ValueType& type) {
  return build.library.parse(given, scope, type).value_or(Expression{.type = type});
}

std::size_t Draft::choice(std::string_view key, std::initializer_list<std::string_view> choices) {
  const std::optional<Setting> given = setting(key);
  if (!given) return 0;
  const auto* const found = std::ranges::find(choices, given->text);
  if (found != choices.end()) return found - choices.begin();
  build.library.error(given->where, fmt::format("'{}' must be one of {}, not '{}'", key,
                                                fmt::join(choices, ", "), given->text));
  return 0;
}

std::uint32_t Draft::count(std::string_view key, std::uint32_t least, std::uint32_t most,
                           std::uint32_t fallback) {
  const std::optional<Setting> given = setting(key);
  const std::optional<Expression> parsed =
      given ? build.library.parse(*given, scope, ValueType{}) : std::nullopt;
  if (!parsed) return fallback;
  const double number = parsed->constant;
  if (parsed->op == Op::constant && number >= least && number <= most &&
      number == std::floor(number))
    return static_cast<std::uint32_t>(number);
  build.library.error(given->where,
                      fmt::format("'{}' must be a whole number from {} to {}, not '{}'", key, least,
                                  most, given->text));
  return fallback;
}

NodeSource Draft::action(std::string_view key) {
  const std::optional<Setting> given = setting(key);
  return given ? as_node(*given) : nothing(source.where);
}

std::vector<NodeSource> Draft::list(std::string_view key) {
  std::optional<Setting> given = setting(key);
  if (!given) return {};
  if (given->nodes.empty() && !given->text.empty()) return {as_node(*given)};
  return std::move(given->nodes);
}

NodeSource Draft::body() {
  if (source.children.empty()) error(fmt::format("'{}' needs a node to 'do'", source.kind));
  return optional_body();
}

NodeSource Draft::optional_body() {
  asked_for_children_ = true;
  asked_.emplace_back("do");
  return as_one(source.children, source.where);
}

const std::vector<NodeSource>& Draft::children(std::size_t most) {
  asked_for_children_ = true;
  if (source.children.empty()) error(fmt::format("'{}' is empty", source.kind));
  if (source.children.size() > most)
    error(fmt::format("'{}' has {} children; the limit is {}", source.kind, source.children.size(),
                      most));
  return source.children;
}

void Draft::add_children(std::size_t count) {
  node.first_child = build.add_nodes(count, id) - id;
  node.child_count = static_cast<std::uint32_t>(count);
}

Place Draft::place_of(std::size_t position, const std::string& label) const {
  return {static_cast<std::uint32_t>(id + node.first_child + position), &scope, path + "/",
          label.empty() ? "" : label + "/", source.kind == "selector"};
}

void Draft::build_child(std::size_t position, const NodeSource& child, const std::string& label) {
  const Place place = place_of(position, label);
  if (label != std::to_string(position)) build.program.captions[place.id].part = label;
  build_node(build, place, child);
}

Draft Draft::part(std::size_t position, const NodeSource& child, const std::string& label) {
  const std::string unnamed = label.empty() ? std::to_string(position) : label;
  if (child.kind == "condition") build.program.captions[place_of(position).id].part = label;
  return {build, place_of(position), child,
          path + "/" + (child.name.empty() ? unnamed : child.name)};
}

NodeSource nothing(const Where& where) {
  return {"", where};
}

NodeSource as_node(const Setting& setting) {
  return setting.nodes.empty() ? NodeSource{setting.text, setting.where}
                               : as_one(setting.nodes, setting.where);
}

Expression all_of(Expression first, Expression second) {
  if (first == truth(true)) return second;
  if (second == truth(true)) return first;
  return combine(Op::both, {std::move(first), std::move(second)});
}

}  // namespace yonder::graph
