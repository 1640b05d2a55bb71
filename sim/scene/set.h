// A scene's own copy of the world, running on the driver, and who plays whom in it.
#pragma once

#include <string>
#include <vector>

#include "sim/driver/driver.h"
#include "sim/scene/scene.h"
#include "sim/state/sector_state.h"

namespace yonder::scene {

class Set {
 public:
  // Players are in the world, and not yet logged in.
  Set(const World& whole, const Scene& script, std::uint64_t seed);
  Set(const Set&) = delete;

  // None for a role that nobody holds.
  RecordId id_of(ActorRef actor) const;
  // The sector that has the record in hand; null while it is in the mail.
  const SectorState* state_of(RecordId id) const;
  const Body* body_of(RecordId id) const;
  std::optional<Location> location_of(const Mark& mark) const;
  // The names of the actors that it plays, or else its own.
  std::vector<std::string> names_of(RecordId id) const;

  const Scene& scene;
  const std::vector<RecordId> ids;  // by actor; none for a holder
  const World world;
  Driver driver;
};

}  // namespace yonder::scene
