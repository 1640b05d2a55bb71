// A gateway's copy of one sector's near cells. It is kept once, however many players look at it.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/state/frame.h"

namespace yonder {

class CarryOver;

// Where a body stands and faces, as coarsely as clients are told.
struct Pose {
  glm::ivec3 position_cm{};
  std::uint8_t heading = 0;  // in 256ths of a turn, from +z toward +x
  std::int8_t pitch = 0;     // likewise, from level toward +y

  bool operator==(const Pose&) const = default;
};

// What decides whether a player may know of a body.
struct Whereabouts {
  RecordId id;
  Location location;  // on no map when the mirror does not have it
  bool hidden = false;
};

// What is the same of a body for all who see it, apart from its pose. A change makes a new one, so
// a view that holds the same one has nothing to compare.
struct SharedCondition {
  Appearance appearance;  // with no pose and no target
  std::string title;
  mutable std::string encoded;  // once a view has needed it
};

// Or a container. What every survey reads comes first.
struct MirroredBody {
  Whereabouts whereabouts;
  Pose pose;
  RecordId target;
  std::shared_ptr<const SharedCondition> condition;
  // See Mirror::target_of.
  mutable const MirroredBody* found_target = nullptr;
  mutable std::uint64_t target_found_in = 0;

  Appearance appearance;
  CellKey cell;
  std::string name;
  std::string looks;
  std::optional<ContainerSort> sort;
};

struct PlacedStrike {
  Strike strike;
  Whereabouts attacker;
  Whereabouts target;
};

class Mirror {
 public:
  void apply(const Frame& frame);
  void adopt(const CarryOver& carry);

  const MirroredBody* find(RecordId id) const;
  // Null when it has none, or the mirror lacks it. It is looked up once for all who ask.
  const MirroredBody* target_of(const MirroredBody& body) const {
    if (!body.target) return nullptr;
    if (std::exchange(body.target_found_in, revision_) != revision_)
      body.found_target = find(body.target);
    return body.found_target;
  }
  std::span<const MirroredBody* const> bodies_in(CellKey cell) const;
  // Those of the last frame, by their target's cell.
  std::span<const PlacedStrike> strikes_in(CellKey cell) const;
  bool has_strikes() const { return !strikes_.empty(); }

 private:
  void forget(CellKey cell);
  void remove(RecordId id);
  void add(CellKey cell, const Entrant& entrant);
  void place(const Strike& strike);
  const MirroredBody* find_or_departed(RecordId id) const;

  std::uint64_t revision_ = 1;
  absl::node_hash_map<RecordId, MirroredBody> bodies_;
  absl::flat_hash_map<CellKey, std::vector<const MirroredBody*>> cells_;
  absl::flat_hash_map<CellKey, std::vector<PlacedStrike>> strikes_;
  // A blow may fell a body that leaves in the same frame.
  absl::flat_hash_map<RecordId, MirroredBody> departed_;
};

}  // namespace yonder
