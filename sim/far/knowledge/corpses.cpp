#include "sim/far/knowledge/corpses.h"

#include <algorithm>

#include "sim/far/containers.h"
#include "sim/far/incidents.h"
#include "sim/far/knowledge/inquest.h"
#include "sim/far/spoils.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/space/nearest.h"

namespace yonder::far {
namespace {

void let_decay(SectorState& state, RecordId container) {
  std::erase_if(state.records.change<InquestRecord>(inquest_in(state)->id).unfound,
                [&](const UnfoundCorpse& it) { return it.container == container; });
  if (!state.records.has(container)) return;
  state.records.change<ContainerRecord>(container).ends_at =
      state.now.time + state.now.world.knowledge.found_corpse_lasts;
  place_container(state, container);
}

// Somebody who is in the same place is taken to look round its corners sooner or later.
bool finds(SectorState& state, const Bystander& who, Location corpse) {
  const Atlas& atlas = state.now.world.atlas;
  if (!who.aware || who.location.map != corpse.map) return false;
  const PlaceRef place = place_at(atlas, corpse);
  return can_see(state, who, corpse) || (place && place == place_at(atlas, who.location));
}

void look_for(SectorState& state, UnfoundCorpse corpse, std::span<const Bystander> bystanders) {
  const auto* container = state.records.find<ContainerRecord>(corpse.container);
  RecordId finder;
  corpse.news.at = state.now.time;
  for (const Bystander& it : bystanders) {
    if (!container || it.id == corpse.killer || !finds(state, it, container->location)) continue;
    finder = it.id;
    if (it.id.type() == RecordType::person)
      society::learn(state.now, state.records, it.id, corpse.news);
  }
  if (finder)
    note(state, {.type = IncidentType::crime,
                 .subject = finder,
                 .detail = "found the body of " + corpse.news.victim});
  if (finder || !container) let_decay(state, corpse.container);
}

}  // namespace

void lay_out(SectorState& state, const Death& death) {
  give_up_on_corpses(state, max_unfound - 1);
  const RecordId container = keep_corpse(state, death);
  state.records.change<InquestRecord>(inquest_in(state)->id)
      .unfound.push_back({container,
                          death.victim,
                          death.killer,
                          {death.id, death.at, locality_of(state.now.world.atlas, death.location),
                           death.victim_name}});
}

void look_for_corpses(SectorState& state, std::span<const Bystander> bystanders) {
  for (UnfoundCorpse& corpse : std::vector(inquest_in(state)->unfound))
    look_for(state, std::move(corpse), bystanders);
}

void stumble_on_corpses(SectorState& state) {
  const InquestRecord* inquest = inquest_in(state);
  if (!inquest || inquest->unfound.empty() || state.now.tick % ticks_per_second != 0) return;
  std::vector<Bystander> near;
  for (const Body& body : state.bodies)
    if (body.alive() && (body.is_player() || body.id.type() == RecordType::person))
      near.push_back(bystander(state, body.id));
  if (!near.empty()) look_for_corpses(state, near);
}

void give_up_on_corpses(SectorState& state, std::size_t left) {
  while (inquest_in(state)->unfound.size() > left)
    let_decay(state, inquest_in(state)->unfound.front().container);
}

bool lies_unfound(const SectorState& state, RecordId victim) {
  const InquestRecord* inquest = inquest_in(state);
  return inquest && std::ranges::count(inquest->unfound, victim, &UnfoundCorpse::victim) > 0;
}

}  // namespace yonder::far
