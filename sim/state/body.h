// What a record has only while its cell is near. None of it is stored.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/state/attendance.h"
#include "sim/state/dealings.h"
#include "sim/state/driving.h"
#include "sim/state/engagement.h"
#include "sim/state/intent.h"
#include "sim/state/jostle.h"
#include "sim/state/motion.h"
#include "sim/state/records.h"

namespace yonder {

struct Body {
  BodyHandle handle;
  RecordId id;
  KindRef kind;
  Location location;
  Vec3 facing{0, 0, 1};
  Health health;
  Vitals vitals;
  SpawnRef spawn;  // of a monster

  BodyState state = BodyState::idle;
  Tick state_ends = 0;  // when a cast lands, it recovers, an evade is cut short, or a corpse goes
  Motion motion;        // while moving or evading
  Cast cast;            // while casting
  Driving driving;      // vehicles only
  HeldPoint reservation;
  Jostle jostle;

  std::vector<Threat> threat;  // players keep none
  BodyHandle target;
  bool in_combat = false;  // derived from everyone's threat at each tick
  Vec3 home{};             // what the leash is measured from
  Engagement engagement;
  std::vector<Contribution> contributions;

  std::vector<Percept> memory;
  GameTime told_news_at;  // when the latest news that it has had reached the sector
  graph::State brain;
  std::optional<Intent> intent;     // written by the brain, and not yet tried, or deferred
  Refusal refusal = Refusal::none;  // the answer to the last one
  ActivityRef activity;
  Routine routine;      // people only
  RoleRef dressed_for;  // the role whose items a person has out; may be none
  bool spared = false;  // no blow takes the last of its health
  bool beaten = false;  // one would have, so it is out of all fights until its health is full

  Tick scenarios_due = 0;   // when its scenarios are next looked up; zero until they first are
  BodyHandle told_target;   // the target that scenarios last heard of
  bool heeds_talk = false;  // one of its scenarios answers when it is spoken to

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
};

}  // namespace yonder
