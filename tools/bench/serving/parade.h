// What a sector would publish of bodies that all run in circles. Where each one is depends on the
// tick alone, so a client in another process can check what it is told.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/state/frame.h"
#include "sim/state/world.h"

namespace yonder::bench::serving {

constexpr int movers_in_view = 100;

// Its members are numbered from zero, the players first.
class Parade {
 public:
  Parade(int players, bool melee);

  static std::shared_ptr<const World> load_world();

  int players() const { return players_; }
  int members() const { return static_cast<int>(centres_.size()); }
  // By then every client has been told of all that it sees.
  Tick warm_up_ticks() const;
  RecordId id_of(int member) const;
  static std::string name_of(int member) { return std::to_string(member); }
  Vec3 position_of(int member, Tick tick) const;
  // The first tick is 1.
  Frame frame(const World& world, Tick tick) const;

 private:
  Vec3 spoke_of(int member, Tick tick) const;
  int foe_of(int member) const { return (member + players_) % members(); }
  Appearance appearance_of(int member, Tick tick) const;

  int players_;
  bool melee_;
  std::vector<Vec3> centres_;  // of each one's circle
  std::vector<Vec3> spokes_;   // one for each tick of a lap
};

}  // namespace yonder::bench::serving
