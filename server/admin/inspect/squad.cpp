#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/brain.h"
#include "server/admin/inspect/wire.h"
#include "sim/inspect/squads.h"

namespace yonder::admin::inspection {
namespace {

static_assert(static_cast<int>(inspect::Turn::waits) + 1 == v1::SQUAD_TURN_WAITS);

void add_member(v1::SquadMemberView& out, const SectorState& state, const Squad& squad,
                const Body& body) {
  const SquadMember& member = *squad.member(body.handle);
  const inspect::TurnReport turn = inspect::report_turn(state, squad, body);
  fill(*out.mutable_who(), state, body.id);
  if (member.role.index != 0) out.set_role(state.now.world.tactics.squad_roles[member.role].name);
  out.set_health(body.health_fraction());
  if (body.target) fill(*out.mutable_target(), state, body.target);
  out.set_turn(static_cast<v1::SquadTurn>(static_cast<int>(turn.turn) + 1));
  out.set_turn_reason(turn.reason);
  fill(*out.mutable_station(), member.station);
  out.set_off_station_m(glm::distance(member.station, body.location.position));
}

}  // namespace

v1::ExplainSquadResponse explain_squad(Visit& visit, const v1::ExplainSquadRequest& request) {
  const SectorState& state = visit.sector().state();
  const World& world = state.now.world;
  const RecordId id = entity_in(state, request.entity_id());
  v1::ExplainSquadResponse out;
  fill(*out.mutable_entity(), state, id);
  out.set_tick(state.now.tick);
  const Body* body = state.bodies.find(id);
  const Squad* squad = body && body->alive() ? state.teamwork.squad_of(*body) : nullptr;
  if (!squad) {
    out.set_summary(inspect::why_in_no_squad(state, id));
    return out;
  }

  const SquadDef& definition = inspect::squad_definition_of(world, *body);
  out.set_summary(inspect::squad_in_words(state, *squad, *body));
  out.set_squad(definition.name);
  out.set_spawn(world.spawns[body->spawn].name);
  // A squad learns of a death only in the next tick.
  for (const SquadMember& member : squad->members)
    if (const Body* living = state.bodies.find(member.who); living && living->alive())
      add_member(*out.add_members(), state, *squad, *living);
  *out.mutable_leader() = out.members(0).who();
  if (squad->order.index != 0) out.set_order(world.tactics.squad_orders[squad->order].name);
  out.set_health(squad->health);
  out.set_in_combat(squad->in_combat);
  out.set_attackers(definition.attackers);
  add_run(*out.mutable_brain(), inspect::squad_run(world, *squad, *body), request.with_diagram());
  add_steps(*out.mutable_log(), squad->trace.log);
  return out;
}

}  // namespace yonder::admin::inspection
