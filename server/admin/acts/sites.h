#pragma once

#include <string>

#include "sim/state/orders.h"
#include "sim/state/world.h"
#include "yonder/v1/geometry.pb.h"

namespace yonder::admin {

// Throws a Rejection unless it is a place, or else a position on a map. `position` may be null.
Site read_site(const World& world, const std::string& place, const std::string& map,
               const v1::Vec3* position, float radius_m);

Site read_site(const World& world, const auto& request, float radius_m) {
  return read_site(world, request.place(), request.map(),
                   request.has_position() ? &request.position() : nullptr, radius_m);
}

SectorRef sector_of(const World& world, const Site& site);

}  // namespace yonder::admin
