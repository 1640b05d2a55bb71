// Bodies with no brains on one map, moved as a sector moves them, and the worst that befell them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/movement/crowd/crowd.h"
#include "tests/stage/sketch.h"

namespace yonder::test {

// Its kinds run at 3 m/s with a radius of 0.4 m: `walker`, `noble` who has right of way, `oaf` who
// avoids nobody, and `tethered` who may go 3 m from home. The map `sky` is for `ship`.
std::shared_ptr<const World> yard_world(const std::vector<std::string>& rows);

class Yard {
 public:
  // `ground`, if given, stands in for the map's.
  explicit Yard(std::shared_ptr<const World> loaded, const Terrain* ground = nullptr);

  // Returns its index.
  std::size_t add(const std::string& kind, Vec3 at, RecordType type = RecordType::monster);
  std::size_t add(const std::string& kind, Vec3 at, Vec3 goal);
  void send(std::size_t who, Vec3 goal);
  void tick();
  // Until nobody moves, or the time is up. Returns the seconds that it took.
  double run(double most_seconds);
  Vec3 at(std::size_t who) { return bodies[who].location.position; }

  std::shared_ptr<const World> world;
  Moment now;
  Spaces spaces;
  Bodies bodies;
  Events events;
  std::shared_ptr<movement::Crowd> crowd;

  float closest = INFINITY;  // of any two, as a share of the distance at which they touch
  float fastest = 0;         // of any step, as a share of its body's run
  int off_ground = 0;        // ticks of bodies
  int squeezes = 0;          // likewise
  int arrivals = 0;          // within half a metre of the goal
  std::vector<float> walked_m;

 private:
  void measure_gaps();
};

}  // namespace yonder::test
