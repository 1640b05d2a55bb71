// One body, moved by the sector's own rules of movement, with nobody else about and no brain.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::motion {

class ProvingGround {
 public:
  // `everywhere`, if given, stands in for the map's ground.
  ProvingGround(const World& world, KindRef kind, Location start,
                const Terrain* everywhere = nullptr);

  Body& body() { return bodies_[0]; }
  GameTime time() const { return now_.time; }
  // Only GoTo, Steer and Halt.
  void order(const Intent& intent);
  // Returns the step that the body took.
  Vec3 tick();

 private:
  Moment now_;
  Spaces spaces_;
  Bodies bodies_;
};

}  // namespace yonder::motion
