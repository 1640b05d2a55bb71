// A level's navmesh for one size of body. It is immutable, and shared by every thread.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/space/level/coarse_graph.h"
#include "sim/space/level/scenery.h"
#include "sim/space/survey.h"

namespace yonder {

struct LevelMesh {
  // Throws std::runtime_error, naming the cause.
  LevelMesh(const Scenery& given, const AgentSize& for_size, std::span<const std::string> patches);

  // With the same references, for a sector to close barriers on.
  std::unique_ptr<dtNavMesh> copy() const;
  std::vector<NavmeshPolygon> polygons() const;

  const Scenery& scenery;
  AgentSize size;
  std::unique_ptr<const dtNavMesh> detour;
  CoarseGraph coarse;
  std::int32_t polygon_count = 0;
  // Scaled so that the cheapest kind of floor that it has costs 1, which suits a search best.
  AreaCosts costs{};
  std::vector<std::vector<dtPolyRef>> by_barrier;
  std::vector<NavmeshLink> links;                  // those whose ends both found a floor
  std::multimap<float, std::size_t> links_by_end;  // by its x

 private:
  void note_links(const dtMeshTile& patch);
};

}  // namespace yonder
