// What a record has only while its cell is near. None of it is stored.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/state/intent.h"
#include "sim/state/records.h"

namespace yonder {

// Another body, as it was when last perceived.
struct Percept {
  BodyHandle who;
  Vec3 position{};
  float health = 1;  // the fraction of full
  Tick at = 0;
  bool in_sight = false;
  bool fair_game = false;  // an enemy, on ground that the perceiver may enter
};

struct Threat {
  BodyHandle who;
  float amount = 0;
};

struct Motion {
  std::vector<Vec3> path;  // the corners still ahead, the next one last; empty when steering
  Vec3 goal{};
  float stop_within_m = 0;
  float m_per_s = 0;
  PortalRef portal;  // to pass at the path's end
};

struct Cast {
  SkillRef skill;
  BodyHandle target;
};

struct Body {
  BodyHandle handle;
  RecordId id;
  KindRef kind;
  Location location;
  Vec3 facing{0, 0, 1};
  Health health;

  BodyState state = BodyState::idle;
  Tick state_ends = 0;  // when a cast lands, an evade is cut short, or a corpse goes
  Motion motion;        // while moving or evading
  Cast cast;            // while casting
  std::array<Tick, max_skills_per_kind> ready_at{};  // in the order of the kind's skills

  std::vector<Threat> threat;  // players keep none
  BodyHandle target;
  bool in_combat = false;  // derived from everyone's threat at each tick
  Vec3 home{};             // what the leash is measured from
  std::optional<Tick> unreachable_since;

  std::vector<Percept> memory;
  graph::State brain;
  std::optional<Intent> intent;     // written by the brain, and not yet tried
  Refusal refusal = Refusal::none;  // the answer to the last one
  ActivityRef activity;

  // Players only.
  std::uint64_t last_sequence = 0;
  Tick last_heard = 0;

  bool is_player() const { return id.type() == RecordType::player; }
  bool alive() const { return state != BodyState::dead; }

  // Leaves nothing of the old state behind.
  void enter(BodyState next, Tick ends = 0) {
    state = next;
    state_ends = ends;
    motion.path.clear();
    motion.portal = {};
    cast = {};
    activity = {};
  }

  void face(Vec3 point) {
    const Vec3 way{point.x - location.position.x, 0, point.z - location.position.z};
    if (glm::dot(way, way) > 1e-6F) facing = glm::normalize(way);
  }

  const Percept* recall(BodyHandle who) const {
    for (const Percept& percept : memory)
      if (percept.who == who) return &percept;
    return nullptr;
  }
};

}  // namespace yonder
