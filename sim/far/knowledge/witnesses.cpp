#include "sim/far/knowledge/witnesses.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/far/incidents.h"
#include "sim/far/knowledge/corpses.h"
#include "sim/far/knowledge/inquest.h"
#include "sim/far/locks.h"
#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/far/wanted.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/society/roles.h"
#include "sim/space/nearest.h"

namespace yonder::far {
namespace {

constexpr std::size_t informers_of_a_murder = 3;
constexpr GameSpan informers_patience = 6 * game_hour;
constexpr GameSpan killers_alibi = game_hour;  // either side of the deed
constexpr float earshot_m = 6;
constexpr const char* witness_lock = "witness";

struct Guards {
  std::vector<RecordId> ids;
  std::vector<Location> locations;
};

Guards guards_in(const SectorState& state) {
  Guards guards;
  for (const PersonRecord& person : state.records.all<PersonRecord>()) {
    if (std::ranges::any_of(state.now.world.knowledge.guards,
                            [&](RoleRef role) { return society::holds(person, role); }))
      guards.ids.push_back(person.id);
  }
  std::ranges::sort(guards.ids);
  for (const RecordId id : guards.ids)
    guards.locations.push_back(location_of(state, id, state.now.time));
  return guards;
}

bool is_by_a_guard(const Atlas& atlas, Location here, const Guards& guards) {
  const PlaceRef place = place_at(atlas, here);
  return std::ranges::any_of(guards.locations, [&](Location there) {
    return here.map == there.map &&
           (within(here.position, there.position, atlas.scaled(here.map, earshot_m)) ||
            (place && atlas.places[place].covers(there.position)));
  });
}

bool would_report(const SectorState& state, RecordId id) {
  const auto* person = state.records.find<PersonRecord>(id);
  return person && person->health.alive() && society::has_crime_to_report(state.now, *person);
}

void report(SectorState& state, RecordId witness) {
  const Warrant warrant{state.now.time + state.now.world.knowledge.wanted_for};
  std::vector<Acquaintance> culprits;
  for (Rumour& rumour : society::change_affairs(state.records, witness).rumours)
    if (rumour.culprit.id && rumour.retellings == 0 && !std::exchange(rumour.reported, true))
      culprits.push_back(rumour.culprit);
  for (const auto& [culprit, name] : culprits) {
    note(state, {.type = IncidentType::crime,
                 .subject = witness,
                 .other = culprit,
                 .detail = fmt::format("named {} to a guard", name)});
    if (state.records.has(culprit))
      serve_warrant(state, culprit, warrant);
    else
      state.changes.send(culprit, state.now.time, warrant);
  }
}

void send_to_guard(SectorState& state, const Informer& informer, Location here,
                   const Guards& guards) {
  const Atlas& atlas = state.now.world.atlas;
  const auto nearest =
      std::ranges::find(guards.locations, nearest_of(atlas, here, guards.locations));
  const Itinerary* guard = state.itineraries.find(guards.ids[nearest - guards.locations.begin()]);
  const Lock errand{.place = guard ? atlas.places[guard->place].name : "",
                    .until = informer.gives_up_at,
                    .owner = witness_lock,
                    .priority = witness_priority};
  const std::vector<Lock>& locks = state.records.get<PersonRecord>(informer.person).affairs->locks;
  const bool is_on_it = std::ranges::any_of(locks, [&](const Lock& it) {
    return it.owner == errand.owner && it.place == errand.place && it.until == errand.until;
  });
  if (guard && !is_on_it) lock(state, informer.person, errand);
}

// Says whether they are still on their way.
bool guide(SectorState& state, const Informer& informer, const Guards& guards) {
  if (would_report(state, informer.person) && state.now.time < informer.gives_up_at &&
      !guards.ids.empty()) {
    const Location here = location_of(state, informer.person, state.now.time);
    if (!is_by_a_guard(state.now.world.atlas, here, guards)) {
      send_to_guard(state, informer, here, guards);
      return true;
    }
    report(state, informer.person);
  }
  lock(state, informer.person, {.owner = witness_lock, .priority = witness_priority});
  return false;
}

// Where the killer could be seen, and each companion who fought the victim for them.
std::vector<Location> hands_seen_in(const SectorState& state, const Death& death) {
  std::vector<Location> hands;
  const Body* killer = state.bodies.find(death.killer);
  if (!killer || !killer->has(Trait::stealthed))
    hands.push_back(location_of(state, death.killer, death.at));
  const Body* victim = state.bodies.find(death.victim);
  for (const auto& [person, companion] : state.teamwork.director.companions) {
    const Body* body = companion.patron == death.killer ? state.bodies.find(person) : nullptr;
    if (body && victim && body->target == victim->handle) hands.push_back(body->location);
  }
  return hands;
}

}  // namespace

bool is_murder(const SectorState& state, RecordId victim, RecordId killer) {
  const bool is_answerable =
      killer.type() == RecordType::player || killer.type() == RecordType::person;
  if (victim.type() != RecordType::person || !is_answerable || killer == victim ||
      !state.records.has(killer) || is_wanted(state, victim))
    return false;
  const World& world = state.now.world;
  const FactionRef theirs = world.kinds[kind_of(state, victim)].faction;
  const FactionRef killers = world.kinds[kind_of(state, killer)].faction;
  return std::ranges::count(world.factions[theirs].enemies, killers) == 0 &&
         std::ranges::count(world.factions[killers].enemies, theirs) == 0;
}

void witness_murder(SectorState& state, const Death& death) {
  const Atlas& atlas = state.now.world.atlas;
  const std::vector<Location> hands = hands_seen_in(state, death);
  const Rumour news{death.id,
                    death.at,
                    locality_of(atlas, death.location),
                    death.victim_name,
                    {death.killer, death.killer_name}};
  const std::vector<Bystander> everybody = bystanders_in(state);
  std::vector<std::pair<float, RecordId>> witnesses;
  for (const Bystander& it : everybody) {
    if (it.id.type() != RecordType::person || it.id == death.killer ||
        state.records.get<PersonRecord>(it.id).patron() == death.killer ||
        !can_see(state, it, death.location) ||
        std::ranges::none_of(hands, [&](Location hand) { return can_see(state, it, hand); }))
      continue;
    society::learn(state.now, state.records, it.id, news);
    witnesses.emplace_back(glm::distance(it.location.position, death.location.position), it.id);
  }
  note(state,
       {.type = IncidentType::crime,
        .subject = death.killer,
        .other = death.victim,
        .detail = fmt::format("murdered {}; witnesses: {}", death.victim_name, witnesses.size())});
  look_for_corpses(state, everybody);
  if (const auto* person = state.records.find<PersonRecord>(death.killer))
    give_alibi(
        state, person->id,
        {death.at - killers_alibi, death.at + killers_alibi, atlas.places[person->home].name});

  std::ranges::sort(witnesses);
  witnesses.resize(std::min(witnesses.size(), informers_of_a_murder));
  auto& inquest = state.records.change<InquestRecord>(inquest_in(state)->id);
  for (const auto& [distance, witness] : witnesses) {
    if (inquest.informers.size() < max_informers &&
        std::ranges::count(inquest.informers, witness, &Informer::person) == 0)
      inquest.informers.push_back({witness, death.at + informers_patience});
  }
  state.due.set(inquest.id, state.now.time);
}

void hear_witnesses(SectorState& state, std::span<const Bystander> bystanders) {
  std::optional<Guards> guards;
  for (const Bystander& it : bystanders) {
    if (!it.aware || !would_report(state, it.id)) continue;
    if (!guards) guards = guards_in(state);
    if (is_by_a_guard(state.now.world.atlas, it.location, *guards)) report(state, it.id);
  }
}

void guide_informers(SectorState& state) {
  std::vector<Informer> informers = inquest_in(state)->informers;
  if (informers.empty()) return;
  const Guards guards = guards_in(state);
  if (std::erase_if(informers, [&](const Informer& it) { return !guide(state, it, guards); }) > 0)
    state.records.change<InquestRecord>(inquest_in(state)->id).informers = std::move(informers);
}

void serve_warrant(SectorState& state, RecordId culprit, const Warrant& warrant) {
  if (!is_alive(state, culprit) || wanted_until(state, culprit) >= warrant.until) return;
  if (Body* body = state.bodies.find(culprit)) {
    body->engagement.wanted_until = warrant.until;
    record_crimes(state, *body);
  } else if (culprit.type() == RecordType::player) {
    state.records.change<PlayerRecord>(culprit).wanted_until = warrant.until;
  } else {
    // So that far guards take notice of them afresh.
    change_roles(state, culprit,
                 [&](PersonRecord& person) { person.wanted_until = warrant.until; });
  }
}

}  // namespace yonder::far
