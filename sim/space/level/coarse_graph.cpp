#include "sim/space/level/coarse_graph.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace yonder {
namespace {

constexpr std::uint32_t no_district = std::numeric_limits<std::uint32_t>::max();

void for_polygons_beside(const dtMeshTile& patch, const dtPoly& polygon, auto&& visit) {
  for (unsigned at = polygon.firstLink; at != DT_NULL_LINK; at = patch.links[at].next)
    visit(patch.links[at].ref);
}

}  // namespace

Vec3 corner_of(const dtMeshTile& patch, const dtPoly& polygon, int nth) {
  const float* corner = &patch.verts[std::size_t{3} * polygon.verts[nth]];
  return {corner[0], corner[1], corner[2]};
}

Vec3 middle_of(const dtNavMesh& mesh, dtPolyRef polygon) {
  const dtMeshTile* patch = nullptr;
  const dtPoly* baked = nullptr;
  mesh.getTileAndPolyByRefUnsafe(polygon, &patch, &baked);
  Vec3 sum{};
  for (int nth = 0; nth < baked->vertCount; ++nth) sum += corner_of(*patch, *baked, nth);
  return sum / static_cast<float>(baked->vertCount);
}

CoarseGraph::CoarseGraph(const dtNavMesh& mesh) : mesh_(mesh), by_polygon_(mesh.getMaxTiles()) {
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& patch = *mesh.getTile(index);
    by_polygon_[index].assign(patch.header->polyCount, no_district);
    for (int nth = 0; nth < patch.header->polyCount; ++nth)
      if (by_polygon_[index][nth] == no_district)
        found_district(patch, mesh.getPolyRefBase(&patch) | nth);
  }
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& patch = *mesh.getTile(index);
    for (int nth = 0; nth < patch.header->polyCount; ++nth) {
      const std::uint32_t own = by_polygon_[index][nth];
      std::vector<std::uint32_t>& onward = districts_[own].onward;
      for_polygons_beside(patch, patch.polys[nth], [&](dtPolyRef next) {
        const std::uint32_t other = district_of(next);
        if (other != own && std::ranges::count(onward, other) == 0) onward.push_back(other);
      });
    }
  }
}

std::uint32_t CoarseGraph::district_of(dtPolyRef polygon) const {
  return by_polygon_[mesh_.decodePolyIdTile(polygon)][mesh_.decodePolyIdPoly(polygon)];
}

void CoarseGraph::found_district(const dtMeshTile& patch, dtPolyRef first) {
  const unsigned patch_index = mesh_.decodePolyIdTile(first);
  const auto baked = [&](dtPolyRef it) -> const dtPoly& {
    return patch.polys[mesh_.decodePolyIdPoly(it)];
  };
  std::vector<dtPolyRef> members;
  Vec3 sum{};
  const auto admit = [&](dtPolyRef it) {
    by_polygon_[patch_index][mesh_.decodePolyIdPoly(it)] =
        static_cast<std::uint32_t>(districts_.size());
    members.push_back(it);
    sum += middle_of(mesh_, it);
  };
  admit(first);
  const dtPoly& founder = baked(first);
  const bool is_link = founder.getType() == DT_POLYTYPE_OFFMESH_CONNECTION;
  for (std::size_t at = 0; at < members.size() && !is_link; ++at) {
    for_polygons_beside(patch, baked(members[at]), [&](dtPolyRef next) {
      if (mesh_.decodePolyIdTile(next) == patch_index && district_of(next) == no_district &&
          baked(next).flags == founder.flags && baked(next).areaAndtype == founder.areaAndtype)
        admit(next);
    });
  }
  const Vec3 mean = sum / static_cast<float>(members.size());
  const dtPolyRef central = std::ranges::min(
      members, {}, [&](dtPolyRef it) { return glm::distance(middle_of(mesh_, it), mean); });
  districts_.push_back({central, middle_of(mesh_, central), founder.flags, is_link,
                        static_cast<AreaKind>(founder.getArea())});
}

std::vector<dtPolyRef> CoarseGraph::polygons_in(const District& district) const {
  const unsigned index = mesh_.decodePolyIdTile(district.polygon);
  const dtPolyRef base = mesh_.getPolyRefBase(mesh_.getTile(static_cast<int>(index)));
  std::vector<dtPolyRef> polygons;
  for (unsigned nth = 0; nth < by_polygon_[index].size(); ++nth)
    if (by_polygon_[index][nth] == district_of(district.polygon)) polygons.push_back(base | nth);
  return polygons;
}

CoarseGraph::Route CoarseGraph::route(dtPolyRef from, dtPolyRef to, Vec3 goal,
                                      const Cost& cost) const {
  struct Visit {
    float cost = INFINITY;
    std::uint32_t before = no_district;
    bool done = false;
  };
  using Open = std::pair<float, std::uint32_t>;
  std::vector<Visit> visits(districts_.size());
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  const auto left_m = [&](std::uint32_t it) { return glm::distance(districts_[it].middle, goal); };

  Route route;
  std::uint32_t nearest = district_of(from);
  visits[nearest].cost = 0;
  open.emplace(0.0F, nearest);
  while (!open.empty() && !route.arrives) {
    const std::uint32_t at = open.top().second;
    open.pop();
    if (std::exchange(visits[at].done, true)) continue;
    ++route.steps;
    const District& here = districts_[at];
    route.arrives = at == district_of(to);
    if (route.arrives || (!here.is_link && left_m(at) < left_m(nearest))) nearest = at;
    for (const std::uint32_t next : here.onward) {
      const District& there = districts_[next];
      const float per_m = (cost(here) + cost(there)) / 2;
      if (visits[next].done || std::isinf(per_m)) continue;
      const float total = visits[at].cost + per_m * glm::distance(here.middle, there.middle);
      if (total >= visits[next].cost) continue;
      visits[next] = {total, at};
      open.emplace(total + left_m(next), next);
    }
  }
  for (std::uint32_t at = nearest; at != no_district; at = visits[at].before)
    route.districts.push_back(&districts_[at]);
  std::ranges::reverse(route.districts);
  return route;
}

}  // namespace yonder
