#include "sim/far/mortality.h"

#include "sim/combat/skills.h"
#include "sim/far/burial.h"
#include "sim/far/knowledge/corpses.h"
#include "sim/far/knowledge/witnesses.h"
#include "sim/far/levels.h"
#include "sim/far/presence.h"
#include "sim/far/quests/gazette.h"
#include "sim/far/spawns.h"
#include "sim/far/spoils.h"
#include "sim/far/thinking.h"
#include "sim/far/tidings.h"
#include "sim/far/travel.h"
#include "sim/far/wardrobe.h"
#include "sim/society/appointments.h"
#include "sim/society/knowledge/recall.h"
#include "sim/space/nearest.h"
#include "sim/state/receipts.h"

namespace yonder::far {
namespace {

void end_life(auto& record, std::int64_t life, Death& death) {
  death.id = RecordId::from_hash(RecordType::death, hash_of(record.id.value, life));
  record.location = death.location;
  record.health = {0, death.at};
  record.wanted_until = {};
}

void kill_player(SectorState& state, Death& death) {
  auto& player = state.records.change<PlayerRecord>(death.victim);
  end_life(player, player.deaths++, death);
  receipts::issue(state.changes, player, death.at,
                  receipt::Died{death.id, death.killer, death.cause});
  pay_for_death(state, death);
}

void kill_person(SectorState& state, Death& death) {
  dress_for_burial(state, death.victim);
  await_burial(state, death.victim);
  auto& person = state.records.change<PersonRecord>(death.victim);
  end_life(person, 0, death);
  person.located_at = death.at;
  for (const Appointment& appointment : person.appointments)
    if (appointment.arrived) death.roles.push_back(appointment.role);
  note_obituary(state, death, person);
  person.affairs.reset();
  society::give_up_everything(state.now, state.changes, person);
}

void kill_monster(SectorState& state, Death& death) {
  auto& monster = state.records.change<MonsterRecord>(death.victim);
  end_life(monster, monster.deaths++, death);
  monster.scenarios.clear();
  await_respawn(state, monster.id);
}

}  // namespace

bool is_alive(const SectorState& state, RecordId id) {
  if (const auto* player = state.records.find<PlayerRecord>(id)) return player->health.alive();
  if (const auto* person = state.records.find<PersonRecord>(id)) return person->health.alive();
  const auto* monster = state.records.find<MonsterRecord>(id);
  return monster && monster->health.alive();
}

RecordId kill(SectorState& state, RecordId victim, RecordId killer, std::string cause) {
  require(is_alive(state, victim), "only the living die");
  Death death{.at = state.now.time,
              .victim = victim,
              .victim_name = std::string(name_of(state, victim)),
              .kind = kind_of(state, victim),
              .killer = killer,
              .killer_name = state.records.has(killer) || state.bodies.find(killer)
                                 ? std::string(name_of(state, killer))
                                 : "",
              .cause = std::move(cause),
              .location = location_of(state, victim, state.now.time)};
  death.place = place_at(state.now.world.atlas, death.location);
  const bool leaves_traces =
      victim.type() == RecordType::person && society::keeps_rounds(state.now);
  const bool is_crime = leaves_traces && is_murder(state, victim, killer);
  std::vector<Contribution> contributions;
  if (Body* body = state.bodies.find(victim)) {
    contributions = std::exchange(body->contributions, {});
    halt_brain(state, *body);
    combat::fall(state.now, *body);
    death.near = true;
  }
  forget(state, victim);

  if (victim.type() == RecordType::player) kill_player(state, death);
  if (victim.type() == RecordType::person) kill_person(state, death);
  if (victim.type() == RecordType::monster) kill_monster(state, death);
  if (state.records.find<PlayerRecord>(killer)) {
    receipts::issue(state.changes, state.records.change<PlayerRecord>(killer), death.at,
                    receipt::Killed{death.id, victim, death.victim_name});
  }
  share_spoils(state, death, contributions);
  if (leaves_traces) lay_out(state, death);
  if (is_crime) witness_murder(state, death);
  tally_death(state, death);
  state.events.raised.push_back({.source = victim,
                                 .topic = topic::died,
                                 .other = killer,
                                 .values = {{"name", death.victim_name},
                                            {"kind", state.now.world.kinds[death.kind].name},
                                            {"cause", death.cause}}});
  return state.changes.deaths.emplace_back(std::move(death)).id;
}

RecordId kill_without_spoils(SectorState& state, RecordId victim, RecordId killer,
                             std::string cause) {
  if (Body* body = state.bodies.find(victim)) body->contributions.clear();
  return kill(state, victim, killer, std::move(cause));
}

}  // namespace yonder::far
