// People's days, asked of the same planner that sends them about.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "sim/state/errand.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

struct Errands {
  std::vector<Errand> all;
  std::int64_t cost = 0;  // how often the planner was asked
};

// From one time to another, cut to fit, with those joined that differ only in their spot.
Errands errands_between(const SectorState& state, const PersonRecord& person, GameTime from,
                        GameTime to);

// Visits the living whose ids are above `after`, in order of id. Each visit says what it cost, and
// once `budget` is spent the last one's id is returned. None is, when there is nobody left.
RecordId scan_people(const SectorState& state, RecordId after, std::int64_t budget,
                     const std::function<std::int64_t(const PersonRecord&)>& visit);

// How long walks take, between the middles of places. It searches for paths on spaces of its own,
// so it needs no sector.
class WalkingTimes {
 public:
  explicit WalkingTimes(const World& world) : world_(world) {}

  // As far as there is a way.
  GameSpan between(PlaceRef from, PlaceRef to, KindRef walker);

 private:
  float measure_m(PlaceRef from, PlaceRef to);

  const World& world_;
  std::map<MapRef, std::unique_ptr<Space>> spaces_;
  std::map<std::pair<PlaceRef, PlaceRef>, float> metres_;
};

}  // namespace yonder::inspect
