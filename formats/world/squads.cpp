// squads.yaml.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/graphs/load_graphs.h"
#include "formats/world/fighting.h"
#include "formats/world/parts.h"
#include "sim/graph/mentions.h"
#include "sim/verbs/squad_verbs.h"

namespace yonder::formats {
namespace {

constexpr const char* no_name = "none";

// What is wrong with them is reported when the squad is read.
std::span<const Node> children_at(Value definition, std::string_view key) {
  const Value found = definition.peek(key);
  if (!found) return {};
  return found.is(Shape::scalar) ? std::span(&found.node(), 1) : found.node().children;
}

bool is_for_squads(const graph::NodeInfo& node) {
  return std::ranges::count(verbs::squad_leaves, node.kind) > 0;
}

GraphRef read_graph(Loading& loading, Value name, const graph::Vocabulary& vocabulary) {
  const GraphRef ref = read_brain(loading, name, "a squad's graph");
  if (!ref) return ref;
  for (const graph::NodeInfo& node : loading.world.graphs[ref].graph.nodes()) {
    if (!vocabulary.leaves.find(node.kind) || is_for_squads(node)) continue;
    name.error(
        fmt::format("a squad has no body, so its graph cannot use '{}' ({}:{}); give an "
                    "order, and have the members' graphs obey it",
                    node.kind, node.where.file, node.where.line));
    break;
  }
  return ref;
}

SquadRole read_role(Loading& loading, Value written, const graph::Vocabulary& named) {
  const World& world = loading.world;
  SquadRole role{.role = world.tactics.squad_roles.find(written.node().key)};
  if (written.node().key == no_name) written.error("'none' is the role of those who have none");
  Fields fields(written);
  role.kinds = loading.find_all(fields.optional("kinds"), world.kinds, "kind");
  role.count = fields.optional("count").integer_or(1, max_squad_size, 0);
  role.fit = read_score(fields.optional("fit"), named);
  role.takes_turns = fields.optional("takes_turns").boolean().value_or(true);
  return role;
}

void check_orders(const World& world, Value definition, GraphRef graph,
                  const std::set<std::string>& declared) {
  for (const auto& [where, order] : arguments_to(world.graphs[graph].graph, "give_order")) {
    if (!order) continue;
    const std::string& name = world.tactics.squad_orders[{static_cast<std::uint32_t>(*order)}].name;
    if (!declared.contains(name))
      definition.error(fmt::format("its graph gives the order {} ({}:{}), which 'orders' lacks",
                                   quote(name), where.file, where.line));
  }
}

void read_squad(Loading& loading, Value definition, const graph::Vocabulary& named,
                SquadDef& squad) {
  const std::array<std::string, 3> formations{"file", "abreast", "wedge"};
  Fields fields(definition);
  squad.graph = read_graph(loading, fields.required("graph"), named);
  for (const Value role : fields.optional("roles").entries())
    squad.roles.push_back(read_role(loading, role, named));
  const Value orders = fields.optional("orders");
  std::set<std::string> declared{no_name};
  for (const Value order : orders.items()) declared.insert(order.name().value_or(""));
  if (squad.graph) check_orders(loading.world, definition, squad.graph, declared);
  squad.attackers = fields.optional("attackers").integer_or(1, max_squad_size, 0);
  squad.turn_ticks = read_period(loading, fields.optional("turn"), squad.turn_ticks);
  if (const auto at = fields.optional("formation").one_of("formation", formations))
    squad.formation = static_cast<Formation>(*at + 1);
  squad.spacing_m = fields.optional("spacing")
                        .number(0.5, loading.world.atlas.scaled_for_any(20))
                        .value_or(squad.spacing_m);
}

void warn_of_squad_leaves_in_bodies(const Loading& loading) {
  const World& world = loading.world;
  for (const Value definition : loading.kind_definitions) {
    const KindDef& kind = world.kinds[world.kinds.find(definition.node().key)];
    for (const std::string_view leaf : verbs::squad_leaves)
      if (runs_leaf(world, kind, leaf))
        definition.warning(
            fmt::format("this kind's graph uses '{}', which fails in any graph but a "
                        "squad's",
                        leaf));
  }
}

}  // namespace

std::vector<Value> name_squads(Loading& loading) {
  Tactics& tactics = loading.world.tactics;
  tactics.squad_roles.add({no_name});
  tactics.squad_orders.add({no_name});
  std::vector<Value> definitions = loading.yaml_definitions("squads.yaml", "squad");
  if (loading.incomplete.contains("squad"))
    loading.incomplete.insert({"squad_role", "squad_order"});
  for (const Value definition : definitions) {
    tactics.squads.add({.name = definition.node().key});
    for (const Node& role : children_at(definition, "roles")) tactics.squad_roles.add({role.key});
    for (const Node& order : children_at(definition, "orders"))
      tactics.squad_orders.add({order.text});
  }
  return definitions;
}

void load_squads(Loading& loading, const std::vector<Value>& definitions,
                 const graph::Vocabulary& vocabulary) {
  Catalog<SquadDef>& squads = loading.world.tactics.squads;
  const graph::Vocabulary named = with_names(vocabulary, loading.world);
  for (const Value it : definitions)
    read_squad(loading, it, named, squads[squads.find(it.node().key)]);
  warn_of_squad_leaves_in_bodies(loading);
}

}  // namespace yonder::formats
