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
  const PlayerRecord* player(RecordId id) const;
  std::optional<Location> location_of(const Mark& mark) const;
  // The names of the actors that it plays, or else its own.
  std::vector<std::string> names_of(RecordId id) const;
  // The nearest on the player's map; none when there is none.
  RecordId find(const Source& source, RecordId player) const;

  const Scene& scene;
  const std::vector<RecordId> ids;  // by actor; none for a holder
  const World world;
  Driver driver;
  mutable Spaces spaces{world.atlas};  // for looking at the ground
  std::vector<Transfer> kits;  // what the scene handed out, as the item ledger would have it

 private:
  RecordId performer_id(const Actor& actor) const;
};

}  // namespace yonder::scene
