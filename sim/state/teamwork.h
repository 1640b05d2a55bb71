// What a sector keeps above its bodies, and the part of that which one brain may consult.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/director.h"
#include "sim/state/influence.h"
#include "sim/state/neighbours.h"
#include "sim/state/spaces.h"
#include "sim/state/squad.h"
#include "sim/state/world.h"

namespace yonder {

// What the senses have cost since the sector was loaded. No rule reads it.
struct SenseWork {
  std::int64_t looks = 0;
  std::int64_t weighed = 0;  // bodies
  std::int64_t sight_lines = 0;
  std::int64_t noises = 0;
  std::int64_t noises_dropped = 0;
};

struct Teamwork {
  InfluenceMaps influence;
  Squads squads;
  Director director;
  SenseWork sense_work;

  // Each is null for a body that has none.
  const InfluenceMap* influence_for(const World& world, const Body& body) const;
  const Squad* squad_of(const Body& body) const;
  const Companion* companion_of(const Body& body) const;
};

constexpr std::int64_t query_steps_per_tick = 20'000;

// The ground, and what a body's own side shares. It gives away no other body.
class Vicinity {
 public:
  // For a far fight, which has only the ground.
  explicit Vicinity(Spaces& spaces);
  Vicinity(Spaces& spaces, const Teamwork& teamwork, const Neighbours& neighbours,
           const Bodies& bodies)
      : spaces_(&spaces), teamwork_(&teamwork), neighbours_(&neighbours), bodies_(&bodies) {}

  Space& space(MapRef map) const { return (*spaces_)[map]; }
  const Teamwork& teamwork() const { return *teamwork_; }
  // What those within range of the centre have reserved, if they are no enemies of the asker.
  std::vector<HeldPoint> reserved_around(const World& world, Tick now, const Body& asker,
                                         Vec3 centre, float range_m) const;

  // Point queries take their steps off this. Once it is spent, they wait for a later tick.
  std::int64_t query_steps_left = query_steps_per_tick;

 private:
  Spaces* spaces_;
  const Teamwork* teamwork_;
  const Neighbours* neighbours_ = nullptr;
  const Bodies* bodies_ = nullptr;
};

}  // namespace yonder
