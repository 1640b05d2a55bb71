// Everybody on a map at one moment, near or far, for drawing. It wakes nobody, and its cost is
// bounded however many records the sector has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

struct Marker {
  RecordId id;
  std::uint32_t guise = 0;  // changes with its kind or its roles
  Vec3 position{};
  Vec3 m_per_s{};  // by the wall clock
  Vec3 facing{0, 0, 1};
  float health = 1;  // the fraction of full
  BodyState state = BodyState::idle;
  bool near = false;
  bool in_combat = false;
  bool hidden = false;
  bool wanted = false;
};

struct OverviewLimits {
  std::size_t markers = 10'000;
  std::int64_t steps = 50'000;  // one for each cell, leg or far record that is looked at
};

struct Overview {
  std::vector<Marker> markers;  // bodies first
  bool truncated = false;
  std::int64_t steps = 0;
};

// Of the bodies, the living and the containers whose x and z are within the box, at a
// `viewing_time`.
Overview overview_of(const SectorState& state, MapRef map, const Box& within, GameTime time,
                     OverviewLimits limits = {});

}  // namespace yonder::inspect
