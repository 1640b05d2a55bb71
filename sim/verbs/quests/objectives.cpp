#include "sim/verbs/quests/objectives.h"

#include <algorithm>

#include "sim/society/quests/casting.h"
#include "sim/society/roles.h"

namespace yonder::verbs {
namespace {

using Aim = ObjectiveDef::Sort;

// Long enough for one of two to follow the other through a door or a gate.
constexpr double escorts_grace_s = 20;

// Each is looked at as it comes, since an earlier one may end the stage. Those of a stage that
// begins meanwhile are left for the next deed.
void for_pending(Undertaking& undertaking, const auto& visit) {
  const StageRef stage = undertaking.stage();
  for (const ObjectiveDef& objective : undertaking.quest.objectives)
    if (objective.stage == stage && undertaking.is_pending(objective)) visit(objective);
}

// Whether it is about parts, and each has been dealt with or is gone for good.
bool has_nobody_left(const Undertaking& undertaking, const ObjectiveDef& objective) {
  const JournalEntry& entry = *undertaking.entry();
  const Headway* made = society::headway_of(entry, objective.name);
  const bool counts_each = made && (objective.sort == Aim::talk || objective.sort == Aim::kill);
  return !objective.whom.parts.empty() &&
         std::ranges::all_of(objective.whom.parts, [&](PartRef part) {
           const Performer* it = society::performer_of(undertaking.quest, entry.cast, part);
           return !it || (counts_each && std::ranges::count(made->people, it->person) > 0) ||
                  (it->is_dead() &&
                   undertaking.quest.parts[part].if_dead == PartDef::IfDead::carry_on);
         });
}

// Says whether they had not been counted yet. A monster's slot counts at each of its lives.
bool count_once(Undertaking& undertaking, const ObjectiveDef& objective, RecordId who) {
  const Headway* before = society::headway_of(*undertaking.entry(), objective.name);
  if (before && std::ranges::count(before->people, who) > 0) return false;
  Headway& made = undertaking.headway(objective);
  if (!objective.kind) made.people.push_back(who);
  ++made.count;
  if (objective.whom.parts.empty() ? made.count >= objective.count
                                   : has_nobody_left(undertaking, objective))
    undertaking.complete(objective);
  return true;
}

bool is_in(const World& world, PlaceRef place, const Body& body) {
  return society::is_by(world.atlas.places[place], body.location, Space::tolerance_m);
}

void set_out(Undertaking& undertaking, const ObjectiveDef& objective, const Body& player) {
  const SectorState& state = undertaking.state;
  const World& world = state.now.world;
  if (!is_in(world, objective.from, player)) return;
  RecordId chosen;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, player.location, objective.within_m, [&](const Body& other) {
        const auto* person = other.alive() ? state.records.find<PersonRecord>(other.id) : nullptr;
        if (person && is_in(world, objective.from, other) &&
            society::is_among(undertaking.standpoint(), objective.whom, *person))
          chosen = std::max(chosen, other.id);
      });
  if (chosen) undertaking.headway(objective) = {.objective = objective.name, .people = {chosen}};
}

// The player keeps up with somebody who is going there anyway, so nobody is pulled two ways.
void escort(Undertaking& undertaking, const ObjectiveDef& objective, const Body& player) {
  const Moment& now = undertaking.state.now;
  const Headway* made = society::headway_of(*undertaking.entry(), objective.name);
  if (!made || made->people.empty()) {
    set_out(undertaking, objective, player);
    return;
  }
  const Body* other = undertaking.state.bodies.find(made->people.front());
  const bool together =
      other && other->alive() && other->location.map == player.location.map &&
      within(other->location.position, player.location.position, objective.within_m);
  if (made->apart_since != never &&
      made->apart_since + now.world.calendar.span_of(escorts_grace_s) <= now.time)
    undertaking.headway(objective) = {objective.name};
  else if (together && is_in(now.world, objective.place, *other))
    undertaking.complete(objective);
  else if (together != (made->apart_since == never))
    undertaking.headway(objective).apart_since = together ? never : now.time;
}

}  // namespace

bool count_talk(Undertaking& undertaking) {
  const auto& person = undertaking.state.records.get<PersonRecord>(undertaking.speaker->id);
  bool counted = false;
  for_pending(undertaking, [&](const ObjectiveDef& objective) {
    if (!society::is_among(undertaking.standpoint(), objective.whom, person)) return;
    if (objective.sort == Aim::talk) counted |= count_once(undertaking, objective, person.id);
    if (const Upshot handover{.takes = objective.items};
        objective.sort == Aim::bring && undertaking.can_meet(handover)) {
      undertaking.apply(handover);
      undertaking.complete(objective);
      counted = true;
    }
  });
  return counted;
}

void count_kill(Undertaking& undertaking, const Slain& slain) {
  for_pending(undertaking, [&](const ObjectiveDef& objective) {
    if (objective.sort != Aim::kill) return;
    const std::vector<const Performer*> marked =
        society::performers_of(undertaking.quest, undertaking.entry()->cast, objective.whom.parts);
    if (objective.kind == slain.kind || std::ranges::count(slain.roles, objective.whom.role) > 0 ||
        std::ranges::count(marked, slain.victim, &Performer::person) > 0)
      count_once(undertaking, objective, slain.victim);
  });
}

void count_steps(Undertaking& undertaking, const Body& player) {
  for_pending(undertaking, [&](const ObjectiveDef& objective) {
    if (objective.sort == Aim::escort) escort(undertaking, objective, player);
    if (objective.sort == Aim::reach && is_in(undertaking.state.now.world, objective.place, player))
      undertaking.complete(objective);
  });
}

void waive_the_dead(Undertaking& undertaking) {
  for_pending(undertaking, [&](const ObjectiveDef& objective) {
    if (has_nobody_left(undertaking, objective)) undertaking.complete(objective);
  });
}

}  // namespace yonder::verbs
