// The itineraries of a sector's living people, and when each next needs attention. A turn reaches
// its itinerary and its record with no search, which is most of what makes far people cheap.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/state/claims.h"
#include "sim/state/itinerary.h"
#include "sim/state/packed_id.h"
#include "sim/state/turns.h"

namespace yonder {

class Itineraries {
 public:
  explicit Itineraries(const Atlas& atlas) : legs(atlas) {}

  // Adding one moves the others.
  Itinerary& find_or_add(RecordId id);
  Itinerary* find(RecordId id);
  const Itinerary* find(RecordId id) const;
  // Whether they have one, and no body.
  bool contains(RecordId id) const;
  void erase(Itinerary& itinerary);
  // With gaps, which have no id.
  std::span<Itinerary> all() { return slots_; }
  std::span<const Itinerary> all() const { return slots_; }
  std::size_t size() const { return by_id_.size(); }

  // Takes it off the leg that it was on. The new one may be none.
  void put_on(Itinerary& itinerary, LegRef leg);

  // Replaces its turn; `never` leaves it with none.
  void set_turn(Itinerary& itinerary, GameTime time);
  GameTime next_turn() const { return turns_.size() == 0 ? never : turns_.first().time; }
  // Whose turn will come after about so many others; null if that is not known yet.
  const Itinerary* ahead(std::size_t others) const {
    const Turn* turn = turns_.ahead(others);
    return turn ? &slots_[turn->slot] : nullptr;
  }
  Itinerary& take_turn();
  std::int64_t turns_taken() const { return turns_taken_; }

  Legs legs;
  Claims claims;
  std::vector<float> flags;  // as they were when these were planned

 private:
  std::uint32_t slot_of(const Itinerary& itinerary) const;
  bool is_void(const Turn& turn) const { return slots_[turn.slot].stamp != turn.stamp; }
  void drop_void_turns();

  std::vector<Itinerary> slots_;
  std::vector<std::uint32_t> free_;
  absl::flat_hash_map<PackedId, std::uint32_t> by_id_;
  Turns turns_;  // whose first is never void
  std::int64_t turns_taken_ = 0;
};

}  // namespace yonder
