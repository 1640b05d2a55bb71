// What the ledger keeps, and the tallies of it that conditions can read.
#include <fmt/core.h>

#include <algorithm>

#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "sim/core/text.h"
#include "sim/far/burial.h"

namespace yonder::formats {
namespace {

template <class Definition>
std::string known_name(Loading& loading, Value written, const Catalog<Definition>& catalog,
                       std::string_view sort) {
  const Ref<Definition> ref = loading.find(written, catalog, sort);
  return ref ? catalog[ref].name : "";
}

bool may_be_a_persons(const World& world, KindRef kind) {
  const auto brings_it = [&](const PoolDef& pool) {
    return std::ranges::count(pool.kinds, kind, &PoolKind::kind) > 0;
  };
  return std::ranges::count(world.people, kind, &PersonDef::kind) > 0 ||
         std::ranges::count(world.roles, kind, &RoleDef::kind) > 0 ||
         std::ranges::any_of(world.pools, brings_it);
}

// Empty when some death could match.
std::string contradiction_in(const World& world, const DeathFilter& filter) {
  const bool needs_person = filter.victim || !filter.role.empty();
  if (needs_person && filter.sort != RecordType::none && filter.sort != RecordType::person)
    return "'victim' and 'role' are for the sort 'person'";
  if (const KindRef kind = world.kinds.find(filter.kind);
      kind && (needs_person || filter.sort == RecordType::person) && !may_be_a_persons(world, kind))
    return "no person is of the kind " + quote(filter.kind);
  const RoleRef role = world.roles.find(filter.role);
  const auto holds_it = [&](const PersonDef& it) { return std::ranges::count(it.roles, role) > 0; };
  if (role && std::ranges::none_of(world.people, holds_it))
    return "nobody has the role " + quote(filter.role);
  const PlaceRef place = world.atlas.places.find(filter.place);
  if (const MapRef map = world.atlas.maps.find(filter.map);
      map && place && world.atlas.places[place].map != map)
    return quote(filter.place) + " is not on the map " + quote(filter.map);
  return "";
}

// An operator may give any cause and a player have any name, so only a near miss is suspect.
void warn_of_slip(Value written, const std::vector<std::string>& known) {
  if (!written || std::ranges::count(known, written.node().text) > 0) return;
  if (const std::string hint = suggestion(written.node().text, known); !hint.empty())
    written.warning(fmt::format("nothing in the world gives the {} {}{}", quote(written.node().key),
                                quote(written.node().text), hint));
}

std::vector<std::string> causes_in(const World& world) {
  std::vector<std::string> causes = world.skills.names();
  for (const StatusDef& status : world.statuses) causes.push_back(status.name);
  for (const EventDef& event : world.events) causes.push_back(event.strikes.cause);
  causes.emplace_back(far::cause_of_old_age);
  return causes;
}

std::vector<std::string> killers_in(const World& world) {
  std::vector<std::string> names = world.kinds.names();
  for (const PersonDef& person : world.people) names.push_back(person.display_name);
  return names;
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
  if (loading.diagnostics.error_count() > 0) return;
  if (const std::string why = contradiction_in(world, filter); !why.empty())
    written.warning("no death can match this tally: " + why);
  if (!filter.cause.empty()) warn_of_slip(fields.optional("cause"), causes_in(world));
  if (!filter.killer_name.empty()) warn_of_slip(fields.optional("killer_name"), killers_in(world));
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
