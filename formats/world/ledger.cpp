// What the ledger keeps, and the tallies of it that conditions can read.
#include <fmt/core.h>

#include "formats/world/parts.h"
#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

template <class Definition>
std::string known_name(Loading& loading, Value written, const Catalog<Definition>& catalog,
                       std::string_view sort) {
  const Ref<Definition> ref = loading.find(written, catalog, sort);
  return ref ? catalog[ref].name : "";
}

void read_tally(Loading& loading, Value written, TallyDef& tally) {
  const World& world = loading.world;
  Fields fields(written);
  DeathFilter& filter = tally.filter;
  filter.victim = find_person(loading, fields.optional("victim"));
  const std::vector<std::string> sorts = sort_names();
  if (const auto sort = fields.optional("sort").one_of("sort", sorts))
    filter.sort = sort_named(sorts[*sort]);
  filter.kind = known_name(loading, fields.optional("kind"), world.kinds, "kind");
  filter.role = known_name(loading, fields.optional("role"), world.roles, "role");
  filter.map = known_name(loading, fields.optional("map"), world.atlas.maps, "map");
  filter.place = known_name(loading, fields.optional("place"), world.atlas.places, "place");
  filter.killer_name = fields.optional("killer_name").name().value_or("");
  filter.cause = fields.optional("cause").text().value_or("");
  if (const std::optional<bool> near = fields.optional("near").boolean())
    filter.fidelity = *near ? Fidelity::near : Fidelity::far;
  const Value within = fields.optional("within");
  tally.within = loading.span_of(within, within ? game_day : GameSpan{});
  if (tally.within == GameSpan{}) within.refuse("above zero");
}

}  // namespace

std::vector<Value> name_tallies(Loading& loading) {
  std::vector<Value> definitions = loading.yaml_definitions("tallies.yaml", "tally");
  for (const Value definition : definitions) loading.world.tallies.add({definition.node().key});
  if (definitions.size() > max_tallies)
    definitions[max_tallies].error(fmt::format("a world may have {} tallies at most", max_tallies));
  return definitions;
}

void load_ledger(Loading& loading, Value section, const std::vector<Value>& tallies) {
  World& world = loading.world;
  for (const Value written : tallies)
    read_tally(loading, written, world.tallies[world.tallies.find(written.node().key)]);

  Retention& retention = world.retention;
  Fields fields(section);
  const Value keep = fields.optional("keep_monsters");
  retention.keep_monsters = loading.span_of(keep, retention.keep_monsters);
  if (retention.keep_monsters < game_minute) keep.refuse("1 game minute or more");
  const std::vector<KindRef> kept =
      loading.find_all(fields.optional("keep_kinds"), world.kinds, "kind");
  retention.keep_kinds.reserve(kept.size());
  for (const KindRef kind : kept) retention.keep_kinds.push_back(world.kinds[kind].name);
}

}  // namespace yonder::formats
