#include "sim/scene/observing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/wanted.h"
#include "sim/far/wardrobe.h"
#include "sim/inspect/brains.h"
#include "sim/inspect/entities.h"
#include "sim/items/stacks.h"
#include "sim/society/tasks.h"
#include "sim/state/standing.h"
#include "sim/verbs/director/pacing.h"

namespace yonder::scene {
namespace {

template <class Definition>
std::string name_or_none(const Catalog<Definition>& catalog, Ref<Definition> ref) {
  return ref ? catalog[ref].name : "none";
}

// What is running, and what began and ended within the last turn.
void add_last_turn(const graph::Explanation& brain, std::vector<Detail>& details) {
  for (const std::string& path : brain.active) details.push_back({"running", path});
  Tick last = 0;
  for (const auto& [path, trace] : brain.nodes) last = std::max(last, trace.tick);
  for (const auto& [path, trace] : brain.nodes) {
    const bool ended = trace.status && *trace.status != graph::Status::running;
    if (ended && trace.tick == last && trace.condition.value_or(true))
      details.push_back({"running", path});
  }
}

void add_body(const Set& set, const SectorState& state, const Body& body,
              std::vector<Detail>& details) {
  const World& world = set.world;
  const std::string& intention = world.commons().intentions[graph::intention_of(body.brain)];
  details.push_back({"state", state_names().at(static_cast<std::size_t>(body.state))});
  details.push_back({"in_combat", body.in_combat ? "true" : "false"});
  details.push_back({"activity", name_or_none(world.activities, body.activity)});
  details.push_back({"intention", intention.empty() ? "none" : intention});
  details.push_back({"casting", name_or_none(world.skills, body.cast.skill)});
  for (const HeldStatus& held : body.vitals.statuses)
    details.push_back({"status", world.statuses[held.status].name});
  if (body.vitals.statuses.empty()) details.push_back({"status", "none"});
  const Body* target = state.bodies.find(body.target);
  for (std::string& name : target ? set.names_of(target->id) : std::vector<std::string>{"none"})
    details.push_back({"target", std::move(name)});
}

void add_task(const World& world, const PersonRecord& person, Details& details) {
  const auto pursuit = society::pursuit_of(world, person);
  details.push_back({"task", pursuit ? society::task_names(world)[*pursuit] : "none"});
  if (!pursuit || details.back().value == "retreat") return;
  if (const Action* action = society::assignment_of(world, person).action)
    details.push_back({"action", society::action_names()[static_cast<std::size_t>(action->verb)]});
}

std::vector<std::string> worn_by(const Set& set, const SectorState& state, RecordId id) {
  const auto* person = state.records.find<PersonRecord>(id);
  if (person && person->health.alive() && !state.bodies.find(id))
    return far::attire_on_waking(state, *person, set.driver.time());
  const Belongings* belongings = far::belongings_of(state, id);
  return belongings ? belongings->worn : std::vector<std::string>();
}

Details all_details(const Set& set, RecordId id) {
  Details details = outward_details(set, id);
  const SectorState* state = set.state_of(id);
  if (!state) return details;
  std::vector<graph::Argument> variables = inspect::shared_variables(*state);
  if (const std::optional<graph::Explanation> brain = inspect::explain_brain(*state, id)) {
    variables = brain->variables;
    add_last_turn(*brain, details);
  }
  for (const auto& [name, value] : variables) details.push_back({"$" + name, value});
  return details;
}

bool is_of_a_body(const Measure& measure) {
  using enum Measure::Of;
  return measure.of == shield || measure.of == energy || measure.of == minions ||
         measure.of == stacks || measure.of == threat;
}

// Zero for a stat that the body lacks.
float fraction_of(const Body& body, float amount, StatRef full) {
  return body.vitals.stats[full] > 0 ? amount / body.vitals.stats[full] : 0;
}

std::int32_t stacks_on(const Body& body, StatusRef status) {
  std::int32_t stacks = 0;
  for (const HeldStatus& held : body.vitals.statuses)
    if (held.status == status) stacks += held.stacks;
  return stacks;
}

// In whole points, so that an exact amount can be written. Zero for someone not on the table.
double threat_of(const SectorState& state, const Body& body, RecordId enemy) {
  const Body* other = state.bodies.find(enemy);
  const Threat* threat = other ? threat_from(body, other->handle) : nullptr;
  return threat ? std::round(threat->amount) : 0;
}

std::int64_t count_in(const Belongings* belongings, const std::string& item) {
  return belongings ? items::count_of(belongings->items, item) : 0;
}

// The actor has a body, if the measure needs one.
double value_of(const Set& set, const SectorState& state, RecordId id, const Measure& measure) {
  const World& world = set.world;
  const Body* body = state.bodies.find(id);
  const auto* player = state.records.find<PlayerRecord>(id);
  const KindRef kind = far::kind_of(state, id);
  const std::int32_t level = player ? player->level : world.kinds[kind].prowess.level;
  switch (measure.of) {
    case Measure::Of::health:
      if (body) return body->health_fraction();
      return far::health_of(state, id, set.driver.time()).points /
             inspect::stats_from_record(state, id)[stat::health];
    case Measure::Of::shield: return fraction_of(*body, body->vitals.shield, stat::shield);
    case Measure::Of::energy: return fraction_of(*body, body->vitals.energy, stat::energy);
    case Measure::Of::level: return level;
    case Measure::Of::experience: return player ? static_cast<double>(player->experience) : 0;
    case Measure::Of::minions: return body->vitals.minions;
    case Measure::Of::item:
      return static_cast<double>(count_in(far::belongings_of(state, id), measure.name));
    case Measure::Of::stacks: return stacks_on(*body, world.statuses.find(measure.name));
    case Measure::Of::threat:
      return threat_of(state, *body, set.id_of(set.scene.actors.find(measure.name)));
  }
  return 0;
}

bool has_field(const SectorState& state, RecordId id, const NamedDatum& wanted) {
  const auto* player = state.records.find<PlayerRecord>(id);
  const auto field =
      std::ranges::find(state.now.world.players.fields, wanted.name, &FieldDef::name);
  return player && yonder::value_of(*field, player->custom) == wanted.value;
}

bool is_at_distance(const Set& set, const Check& check) {
  const std::optional<Location> here = set.location_of(check.actor);
  const std::optional<Location> there = set.location_of(*check.from);
  return here && there && here->map == there->map &&
         check.distance_m.holds(glm::distance(here->position, there->position));
}

void add_quests(const PlayerRecord& player, Details& details) {
  for (const JournalEntry& entry : player.journal) {
    const std::string ending = entry.ending.empty() ? "abandoned" : entry.ending;
    details.push_back({"quest " + entry.quest, entry.is_open() ? entry.stage : ending});
    for (const std::string& clue : entry.clues)
      details.push_back({"clue", entry.quest + "." + clue});
  }
}

void add_roles_and_patron(const Set& set, const PersonRecord& person, Details& details) {
  for (const Appointment& appointment : person.appointments)
    if (appointment.arrived) details.push_back({"role", set.world.roles[appointment.role].name});
  const RecordId patron = person.patron();
  for (std::string& name : patron ? set.names_of(patron) : std::vector<std::string>{"none"})
    details.push_back({"patron", std::move(name)});
}

}  // namespace

bool has_all(const Details& found, const Details& wanted) {
  return std::ranges::all_of(wanted, [&](const Detail& one) {
    return std::ranges::any_of(found, [&](const Detail& it) {
      // A node is running when it lies on the path to one that is.
      if (one.key == "running" && it.key == one.key)
        return ("/" + it.value + "/").find("/" + one.value + "/") != std::string::npos;
      return it == one;
    });
  });
}

std::string spell(const Details& details) {
  std::string text;
  for (const auto& [key, value] : details)
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", key, value);
  return text;
}

Details outward_details(const Set& set, RecordId id) {
  const SectorState* state = set.state_of(id);
  const bool is_buried = !state && id.type() == RecordType::person &&
                         std::ranges::count(set.driver.ledger(), id, &Death::victim) > 0;
  if (!state) return id && !is_buried ? Details{} : Details{{"alive", "false"}};
  const Atlas& atlas = set.world.atlas;
  const Body* body = state->bodies.find(id);
  const Location here = far::location_of(*state, id, set.driver.time());
  const AreaKind area = set.spaces[here.map].area_at(here.position);
  Details details{{"alive", far::is_alive(*state, id) ? "true" : "false"},
                  {"near", body ? "true" : "false"},
                  {"wanted", far::wanted_until(*state, id) > set.driver.time() ? "true" : "false"},
                  {"kind", set.world.kinds[far::kind_of(*state, id)].name},
                  {"area", area_names().at(static_cast<std::size_t>(area))},
                  {"map", atlas.maps[here.map].name}};
  for (const PlaceRef place : atlas.maps[here.map].places)
    if (atlas.places[place].covers(here.position))
      details.push_back({"place", atlas.places[place].name});
  const auto* person = state->records.find<PersonRecord>(id);
  if (person) add_roles_and_patron(set, *person, details);
  const auto* player = state->records.find<PlayerRecord>(id);
  if (player) details.push_back({"queued", player->queued_at != never ? "true" : "false"});
  if (player) add_quests(*player, details);
  details.push_back({"phase", verbs::pressure_names().at(static_cast<std::size_t>(
                                  state->teamwork.director.pacing.phase))});
  for (std::string& item : worn_by(set, *state, id)) details.push_back({"wears", std::move(item)});
  if (person && set.world.schedules.tasks) add_task(set.world, *person, details);
  if (body) add_body(set, *state, *body, details);
  return details;
}

bool holds_for_actor(const Set& set, const Check& check) {
  const RecordId id = set.id_of(check.actor);
  if (!can_judge(set, check) || (check.from && !is_at_distance(set, check))) return false;
  // Explaining a brain is slow, so it is left out where it cannot matter.
  const bool asks_brain = std::ranges::any_of(check.details, [](const Detail& detail) {
    return detail.key == "running" || detail.key.starts_with('$');
  });
  if (!has_all(asks_brain ? all_details(set, id) : outward_details(set, id), check.details))
    return false;
  const SectorState* state = set.state_of(id);
  const auto is_met = [&](const Measure& measure) {
    return state && measure.range.holds(value_of(set, *state, id, measure));
  };
  const auto is_set = [&](const NamedDatum& field) {
    return state && has_field(*state, id, field);
  };
  return std::ranges::all_of(check.measures, is_met) && std::ranges::all_of(check.fields, is_set) &&
         (!check.condition || inspect::holds_for(*state, *set.body_of(id), *check.condition));
}

bool can_judge(const Set& set, const Check& check) {
  const auto of_a_body = [](const Detail& detail) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"state", "in_combat", "target", "activity", "intention", "running", "casting", "status"});
    return std::ranges::count(keys, detail.key) > 0;
  };
  const bool needs_body = check.condition || std::ranges::any_of(check.details, of_a_body) ||
                          std::ranges::any_of(check.measures, is_of_a_body);
  return !check.actor || !needs_body || set.body_of(set.id_of(check.actor)) != nullptr;
}

}  // namespace yonder::scene
