// What a record has only while its cell is near. None of it is stored.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/cache.h"
#include "sim/state/attendance.h"
#include "sim/state/dealings.h"
#include "sim/state/driving.h"
#include "sim/state/engagement.h"
#include "sim/state/intent.h"
#include "sim/state/jostle.h"
#include "sim/state/motion.h"
#include "sim/state/records.h"

namespace yonder {

// What every tick reads of every body comes first, here and in its parts, so that a pass over all
// of them loads few cache lines of each.
struct alignas(cache_line_bytes) Body {
  BodyHandle handle;
  RecordId id;
  KindRef kind;
  Location location;
  Vec3 facing{0, 0, 1};
  SpawnRef spawn;  // of a monster
  BodyState state = BodyState::idle;
  bool in_combat = false;  // derived from everyone's threat at each tick
  bool spared = false;     // no blow takes the last of its health
  bool beaten = false;     // one would have, so it is out of all fights until its health is full
  BodyHandle target;

  Health health;
  Vec3 home{};  // what the leash is measured from
  ActivityRef activity;
  std::vector<Threat> threat;  // players keep none
  BodyHandle told_target;      // the target that scenarios last heard of

  Engagement engagement;
  std::vector<Contribution> contributions;
  Vitals vitals;
  Cast cast;            // while casting
  Tick state_ends = 0;  // when a cast lands, it recovers, an evade is cut short, or a corpse goes
  Tick scenarios_due = 0;  // when its scenarios are next looked up; zero until they first are
  GameTime told_news_at;   // when the latest news that it has had reached the sector
  Motion motion;           // while moving or evading
  Jostle jostle;
  RoleRef dressed_for;      // the role whose items a person has out; may be none
  bool heeds_talk = false;  // one of its scenarios answers when it is spoken to

  graph::State brain;
  std::vector<Percept> memory;
  std::optional<Intent> intent;     // written by the brain, and not yet tried, or deferred
  Refusal refusal = Refusal::none;  // the answer to the last one
  HeldPoint reservation;
  Routine routine;  // people only
  Driving driving;  // vehicles only

  Attendance attendance;  // players only
  Tick lead_ticks = 0;    // likewise: how early the last command with a tick came
  float stress = 0;       // likewise: the share of its health that it has lately lost

  bool is_player() const { return id.type() == RecordType::player; }
  bool is_minion() const { return id.type() == RecordType::minion; }
  float full_health() const { return vitals.stats[stat::health]; }
  float health_fraction() const { return health.points / full_health(); }
  bool has(Trait trait) const { return vitals.traits.has(trait); }
  bool alive() const { return state != BodyState::dead; }
  bool reels() const { return state == BodyState::staggered || state == BodyState::down; }
  bool holds_reservation(Tick now) const {
    return reservation.radius_m > 0 && alive() &&
           (now < reservation.until ||
            within(location.position, reservation.point, reservation.radius_m));
  }

  // Leaves nothing of the old state behind.
  void enter(BodyState next, Tick ends = 0) {
    state = next;
    state_ends = ends;
    motion.path.clear();
    motion.portal = {};
    motion.way.rough = 0;
    cast = {};
    driving.on_course = false;
    activity = {};
  }

  void face(Vec3 point) {
    const Vec3 way = point - location.position;
    if (glm::dot(way, way) > 1e-6F) facing = glm::normalize(way);
  }

  const Percept* recall(BodyHandle who) const {
    for (const Percept& percept : memory)
      if (percept.who == who) return &percept;
    return nullptr;
  }
  const Percept* recall(const Threat& of) const {
    if (of.recalled_at < memory.size() && memory[of.recalled_at].who == of.who)
      return &memory[of.recalled_at];
    const Percept* percept = recall(of.who);
    if (percept) of.recalled_at = static_cast<std::uint16_t>(percept - memory.data());
    return percept;
  }
};

}  // namespace yonder
