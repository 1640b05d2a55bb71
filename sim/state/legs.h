// The paths of far people. All who walk from one place to another share one leg, which holds the
// corners on the way; only its ends differ, by the spots that each leaves and makes for. Each cell
// lists the legs that touch it, and each leg its walkers, which is how waking finds people.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/core/cache.h"
#include "sim/state/cell_key.h"
#include "sim/state/schedule_definitions.h"

namespace yonder {

using LegRef = Ref<struct SharedLeg>;
constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

struct LegEnd {
  const PlaceSpots* spots = nullptr;  // null when it is the same for everyone
  Vec3 point{};                       // with spots, the first of them

  Vec3 at(SpotNumber spot) const { return spots ? spots->points[spot] : point; }
};

struct alignas(cache_line_bytes) SharedLeg {
  enum class Fit : std::uint8_t {
    sound,
    no_way,     // its walkers wait where they are
    too_tight,  // not every spot has a straight way to it, so nobody walks it
  };

  std::uint64_t key = 0;
  LegEnd from;
  LegEnd to;
  std::vector<Vec3> corners;
  float corners_m = 0;  // from the first to the last
  MapRef map;
  PortalRef portal;  // what to pass at its end; none on the last leg
  Fit fit = Fit::sound;
  bool lasting = false;  // worth keeping while nobody is on it

  std::uint32_t newest = nobody;  // its walkers' list, which Itineraries keeps
  GameTime busy_until;            // by when they have all arrived

  // What the last to leave it did next. Others mostly do the same, but it is only a guess: that leg
  // may have gone, and another have its place.
  LegRef sequel;
};

class Legs {
 public:
  struct Passage {
    LegRef leg;
    bool ends_here = false;
  };

  explicit Legs(const Atlas& atlas) : atlas_(&atlas) {}

  // The guess, which may be none, saves a search when it is right.
  LegRef find(std::uint64_t key, LegRef guess = {}) const;
  LegRef add(SharedLeg leg);
  void remove(LegRef ref);
  // Removes all that nobody is on.
  void sweep();

  SharedLeg& operator[](LegRef ref) { return legs_[ref.index]; }
  const SharedLeg& operator[](LegRef ref) const { return legs_[ref.index]; }
  std::size_t size() const { return by_key_.size(); }
  std::span<const Passage> through(CellKey cell) const;

 private:
  void release(LegRef ref);

  const Atlas* atlas_;
  std::vector<SharedLeg> legs_;
  std::vector<LegRef> free_;
  absl::flat_hash_map<std::uint64_t, LegRef> by_key_;
  absl::flat_hash_map<CellKey, std::vector<Passage>> by_cell_;
};

}  // namespace yonder
