// The geography of a world: its sectors, their maps, and the places and portals on those.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/core/catalog.h"
#include "sim/core/geometry.h"
#include "sim/space/space.h"

namespace yonder {

using SectorRef = Ref<struct SectorDef>;
using MapRef = Ref<struct MapDef>;
using PlaceRef = Ref<struct PlaceDef>;
using PortalRef = Ref<struct PortalDef>;

struct Location {
  MapRef map;
  Vec3 position{};
  bool operator==(const Location&) const = default;
};

struct SectorDef {
  std::string name;
  std::vector<MapRef> maps;
};

// Something on a level that closes, such as a portcullis. A world flag works it.
struct BarrierDef {
  std::string name;
  std::uint32_t flag_slot = 0;
  bool closed_when = true;  // the flag has this value
};

struct MapDef {
  std::string name;
  SectorRef sector;
  std::shared_ptr<const Terrain> terrain;
  float cell_m = 32;
  float view_m = 40;  // how far players see
  // How many times larger than a walker's its distances are. It multiplies each margin and reach
  // that the rules fix.
  float scale = 1;
  bool open_space = false;  // bodies fly
  bool has_floors = false;  // it is a level; on a map that is neither, y is zero
  std::vector<BarrierDef> barriers;
  std::vector<PlaceRef> places;
  std::vector<PortalRef> portals;  // those that lead out
};

struct PlaceDef {
  std::string name;
  MapRef map;
  Box region;
  // Where people stand: at least one, all on dry land and joined to the first, the most central.
  std::vector<Vec3> spots;
  std::vector<Vec3> outline;  // of a polygon, which `region` bounds; empty for a rectangle
  float radius_m = 0;         // in open space, of the ball that `region` bounds
  bool has_height = false;    // on a level, where it holds only the floors that `region` does

  bool covers(Vec3 point) const;
  // Zero inside. A place on a Tiled map is seen from above.
  float metres_outside(Vec3 point) const;
};

// One way. It is a door when both maps are in one sector, and otherwise a gate.
struct PortalDef {
  std::string name;   // "<map>#<object id>"
  std::string label;  // what the designer called it; may be empty
  MapRef map;
  Box region;
  Vec3 entry{};  // the dry land nearest the region's centre
  Location arrival;
  float reach_m = 1.5F;  // how close to the region or the entry a body must be to pass
};

struct Atlas {
  Catalog<SectorDef> sectors;
  Catalog<MapDef> maps;
  Catalog<PlaceDef> places;
  Catalog<PortalDef> portals;

  SectorRef sector_of(MapRef map) const { return maps[map].sector; }
  // A distance that suits a walker, at the scale of the map.
  float scaled(MapRef map, float metres) const { return metres * maps[map].scale; }
  // The same at the largest scale of any map, for limits on what belongs to no one map.
  double scaled_for_any(double metres) const;
  bool is_gate(const PortalDef& portal) const {
    return sector_of(portal.map) != sector_of(portal.arrival.map);
  }
};

}  // namespace yonder
