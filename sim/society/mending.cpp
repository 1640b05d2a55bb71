#include "sim/society/mending.h"

#include <algorithm>

#include "sim/society/people.h"

namespace yonder::society {
namespace {

template <class Definition>
void fill(Ref<Definition>& ref, Ref<Definition> with) {
  if (!ref) ref = with;
}

void fill_from_pool(const World& world, PersonRecord& person, PoolRef pool) {
  if (!pool) return;
  fill(person.kind, world.pools[pool].kinds.front().kind);
  fill(person.home, world.pools[pool].entry);
}

bool mend_person(const World& world, PersonRecord& person) {
  if (const auto founder = world.society.founders.find(person.id);
      founder != world.society.founders.end()) {
    fill(person.kind, world.people[founder->second].kind);
    fill(person.home, world.people[founder->second].home);
  }
  fill_from_pool(world, person, person.pool);
  for (const Appointment& appointment : person.appointments) {
    fill(person.kind, world.roles[appointment.role].kind);
    for (const PoolRef pool : world.roles[appointment.role].chain.pools)
      fill_from_pool(world, person, pool);
  }
  if (!person.kind || !person.home) return false;
  const PlaceDef& home = world.atlas.places[person.home];
  if (!person.location.map) person.location = {home.map, home.spots.front()};
  return true;
}

}  // namespace

bool mend(const World& world, Record& record) {
  if (auto* player = std::get_if<PlayerRecord>(&record)) {
    fill(player->kind, world.players.kind);
    if (!player->location.map) player->location = world.players.start;
    return true;
  }
  // A slot's next life is of a kind that content has.
  if (const auto* monster = std::get_if<MonsterRecord>(&record))
    return monster->location.map && (monster->spawn || monster->kind);
  if (auto* container = std::get_if<ContainerRecord>(&record)) {
    const ContainerRef moved = world.containers.find(container->name);
    if (!moved || container->ends_at != never) return false;
    container->location = world.containers[moved].location;
    return true;
  }
  auto* person = std::get_if<PersonRecord>(&record);
  return person && mend_person(world, *person);
}

void remember_kind(PlayerRecord& player, const std::string& kind) {
  if (std::ranges::count(player.custom, lost_kind_field, &NamedDatum::name) == 0)
    player.custom.push_back({std::string(lost_kind_field), kind});
}

bool restore_kind(const World& world, PlayerRecord& player) {
  const auto lost = std::ranges::find(player.custom, lost_kind_field, &NamedDatum::name);
  const auto* name = lost == player.custom.end() ? nullptr : std::get_if<std::string>(&lost->value);
  if (!name || !world.kinds.find(*name)) return false;
  player.kind = world.kinds.find(*name);
  player.custom.erase(lost);
  return true;
}

}  // namespace yonder::society
