// Bodies are moved over whole, so that handles hold and no member can be left behind. Then what
// each has from content is derived again.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/far/containers.h"
#include "sim/far/fights.h"
#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/far/routine.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/far/wardrobe.h"
#include "sim/sector/adoption/handover.h"
#include "sim/state/leash.h"

namespace yonder::adoption {
namespace {

// None for an old body that cannot go on.
KindRef next_kind_of(Handover& handover, const Body& body) {
  const SectorState& next = handover.next;
  if (!body.is_player() && !handover.map_here(body.location.map)) return {};
  if (KindRef kind = body.kind; body.is_minion()) {
    handover.names.translate(kind);
    return kind;
  }
  if (!next.records.has(body.id) || far::is_alive(next, body.id) != body.alive()) return {};
  const auto* monster = next.records.find<MonsterRecord>(body.id);
  if (monster && monster->spawn && monster->slot >= next.now.world.spawns[monster->spawn].count)
    return {};
  return far::kind_of(next, body.id);
}

void see_off(Handover& handover, const Body& body) {
  SectorState& next = handover.next;
  if (const auto* player = handover.old.records.find<PlayerRecord>(body.id);
      player && player->online && !next.records.has(body.id))
    next.frame.gone.push_back({body.id, player->login, body.attendance.last_sequence});
  if (body.scenarios_due != 0) next.events.unbodied.push_back(body.id);
  // One who was sent on to another sector has been said to leave already.
  const auto is_its_leaving = [&](const Happening& it) {
    return it.source == body.id && it.topic == topic::left;
  };
  if (body.alive() && !next.records.has(body.id) &&
      std::ranges::none_of(next.events.raised, is_its_leaving))
    next.events.raised.push_back({.source = body.id, .topic = topic::left});
}

void fit_pace(Motion& motion, const KindDef& was, const KindDef& kind) {
  if (motion.m_per_s == was.run_m_per_s)
    motion.m_per_s = kind.run_m_per_s;
  else if (motion.m_per_s == was.walk_m_per_s)
    motion.m_per_s = kind.walk_m_per_s;
}

void rejoin_monster(Handover& handover, const MonsterRecord& monster, Body& body) {
  SectorState& old = handover.old;
  SectorState& next = handover.next;
  far::forget(next, body.id);
  if (far::is_on_patrol(next.now.world, monster)) return;
  const Vec3 lair = far::lair_of(next.now, next.spaces, monster);
  if (lair != far::lair_of(old.now, old.spaces, old.records.get<MonsterRecord>(body.id)))
    body.home = lair;
}

void rejoin_person(SectorState& state, const PersonRecord& person, Body& body) {
  far::withdraw(state, body.id);
  far::outfit(state, body.id);
  if (!body.in_combat) body.dressed_for = far::dress(state, body.id);
  body.spared = far::is_protected(state, body.id);
  // Only a world with tasks sets these again.
  body.routine.intention = 0;
  body.routine.nerve = {};
  const bool was_at_it = static_cast<bool>(body.activity);
  body.activity = {};
  far::embody_person(state, person, body);
  if (!was_at_it) body.activity = {};
}

void carry_body(Handover& handover, Body& body, KindRef kind) {
  SectorState& next = handover.next;
  const World& world = next.now.world;
  const KindDef& was = handover.old.now.world.kinds[body.kind];
  const bool is_stranded = !handover.map_here(body.location.map);
  handover.names.translate(body);
  body.kind = kind;
  body.attendance.last_heard = next.now.tick;
  body.heeds_talk &= world.scenarios.size() > 0;
  carry_vitals(handover, body);
  fit_pace(body.motion, was, world.kinds[kind]);

  if (is_stranded) {
    const Location start = next.records.get<PlayerRecord>(body.id).location;
    body.location = {start.map, far::on_open_ground(next, start, kind)};
    if (body.alive()) far::relocate(next, body.handle, body.location);
    return;
  }
  if (handover.is_edited(body.location.map) || was.areas != world.kinds[kind].areas)
    find_footing(next, body);
  if (!body.alive()) return;
  if (const auto* monster = next.records.find<MonsterRecord>(body.id))
    rejoin_monster(handover, *monster, body);
  if (const auto* person = next.records.find<PersonRecord>(body.id))
    rejoin_person(next, *person, body);
  // Its leash has moved or shrunk, and would hold it where it stands for good. This sends it home.
  if (!body.is_player() && past_hard_limit(world, body, body.engagement.held_at))
    body.engagement.held = false;
}

}  // namespace

void carry_bodies(Handover& handover) {
  SectorState& next = handover.next;
  Bodies& bodies = handover.old.bodies;
  std::vector<KindRef> kinds;
  kinds.reserve(bodies.size());
  for (const Body& body : bodies) kinds.push_back(next_kind_of(handover, body));
  carry_brains(handover, kinds);

  std::vector<std::pair<BodyHandle, KindRef>> staying;
  std::vector<BodyHandle> going;
  for (std::size_t nth = 0; nth < kinds.size(); ++nth) {
    if (kinds[nth])
      staying.emplace_back(bodies[nth].handle, kinds[nth]);
    else
      going.push_back(bodies[nth].handle);
  }
  for (const BodyHandle handle : going) {
    see_off(handover, *bodies.find(handle));
    bodies.remove(handle);
  }
  if (!going.empty())
    next.reports.push_back(
        fmt::format("the new content has no place for {} of this sector's bodies, which are gone",
                    going.size()));

  // The load gave the players bodies, which make way for those that they had.
  const Bodies loaded = std::exchange(next.bodies, std::move(bodies));
  for (const auto& [handle, kind] : staying) carry_body(handover, *next.bodies.find(handle), kind);
  for (const Body& body : loaded)
    if (!next.bodies.find(body.id)) far::wake(next, body.id);
  next.neighbours.rebuild(next.now.world, next.bodies);
}

}  // namespace yonder::adoption
