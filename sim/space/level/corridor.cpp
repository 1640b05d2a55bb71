#include "sim/space/level/corridor.h"

#include <algorithm>

namespace yonder {
namespace {

constexpr float drape_every_voxels = 2;
constexpr float drape_error_m = 0.1F;
constexpr float on_polygon_m = 0.03F;
constexpr std::int32_t samples_per_step = 4;

struct StraightRun {
  Vec3 from{};
  Vec3 to{};
  std::vector<dtPolyRef> polygons;
};

// There is no link in the corridor.
std::vector<StraightRun> pull_tight(const Floors& floors, std::span<const dtPolyRef> corridor,
                                    Vec3 from, Vec3 to) {
  std::vector<Vec3> corners(corridor.size() + 2);
  std::vector<dtPolyRef> entered(corners.size());
  int count = 0;
  floors.query().findStraightPath(&from.x, &to.x, corridor.data(),
                                  static_cast<int>(corridor.size()), &corners.front().x, nullptr,
                                  entered.data(), &count, static_cast<int>(corners.size()));
  std::vector<StraightRun> runs;
  auto first = corridor.begin();
  for (int corner = 1; corner < count - 1; ++corner) {
    const auto next = std::find(first, corridor.end(), entered[corner]);
    if (next == corridor.end() || next == first) continue;
    runs.push_back({from, corners[corner], {first, next}});
    from = corners[corner];
    first = next;
  }
  runs.push_back({from, to, {first, corridor.end()}});
  return runs;
}

// Detour goes by the middles of edges, so its way may bend at a corner that stands in the open.
bool join_runs(const Floors& floors, StraightRun& run, const StraightRun& next, AreaMask areas) {
  const auto cost = [&](dtPolyRef it) { return floors.cost_of(it); };
  FloorWalk cut = floors.walk({run.polygons.front(), run.from}, next.to, areas);
  if (!cut.is_clear || !within(cut.end.point, next.to, Space::tolerance_m)) return false;
  const float dearest = cost(std::ranges::max(cut.polygons, {}, cost));
  if (dearest > cost(std::ranges::min(run.polygons, {}, cost)) ||
      dearest > cost(std::ranges::min(next.polygons, {}, cost)))
    return false;
  run.to = next.to;
  run.polygons = std::move(cut.polygons);
  return true;
}

// The floor along it, ending with its end.
std::vector<Vec3> sample_floor(const Floors& floors, const StraightRun& run) {
  const float every_m = drape_every_voxels * floors.mesh().scenery.level.voxel_m;
  const auto count = static_cast<int>(metres_across(run.from, run.to) / every_m);
  std::vector<Vec3> samples;
  auto under = run.polygons.begin();
  for (int nth = 1; nth < count; ++nth) {
    const Vec3 point =
        run.from + (run.to - run.from) * (static_cast<float>(nth) / static_cast<float>(count));
    for (auto polygon = under; polygon != run.polygons.end(); ++polygon) {
      const Vec3 floor = floors.nearest_on(*polygon, point).point;
      if (metres_across(floor, point) > on_polygon_m) continue;
      samples.push_back(floor);
      under = polygon;
      break;
    }
  }
  samples.push_back(run.to);
  return samples;
}

// Keeps a sample only where no line from the last that was kept passes near all since.
void drape(const Floors& floors, const StraightRun& run, Path& path) {
  const std::vector<Vec3> samples = sample_floor(floors, run);
  path.steps += 1 + static_cast<std::int32_t>(samples.size()) / samples_per_step;
  float least_slope = -INFINITY;
  float most_slope = INFINITY;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    const auto slope = [&](float above_m) {
      const Vec3 kept = path.points.back();
      return (samples[at].y + above_m - kept.y) /
             std::max(metres_across(samples[at], kept), on_polygon_m);
    };
    if (slope(0) < least_slope || slope(0) > most_slope) {
      path.points.push_back(samples[at - 1]);
      least_slope = -INFINITY;
      most_slope = INFINITY;
    }
    least_slope = std::max(least_slope, slope(-drape_error_m));
    most_slope = std::min(most_slope, slope(drape_error_m));
  }
  if (path.points.back() != run.to) path.points.push_back(run.to);
}

void cross_floor(const Floors& floors, std::span<const dtPolyRef> corridor, Vec3 end,
                 AreaMask areas, Path& path) {
  std::vector<StraightRun> runs;
  for (StraightRun& run : pull_tight(floors, corridor, path.points.back(), end)) {
    while (!runs.empty() && join_runs(floors, runs.back(), run, areas)) {
      run = std::move(runs.back());
      runs.pop_back();
    }
    runs.push_back(std::move(run));
  }
  for (const StraightRun& run : runs) drape(floors, run, path);
}

}  // namespace

void follow_corridor(const Floors& floors, std::span<const dtPolyRef> corridor, Vec3 end,
                     AreaMask areas, Path& path) {
  std::size_t first = 0;
  for (std::size_t at = 1; at < corridor.size(); ++at) {
    if (floors.baked(corridor[at]).getType() != DT_POLYTYPE_OFFMESH_CONNECTION) continue;
    Vec3 entry{};
    Vec3 landing{};
    floors.mesh().detour->getOffMeshConnectionPolyEndPoints(corridor[at - 1], corridor[at],
                                                            &entry.x, &landing.x);
    cross_floor(floors, corridor.subspan(first, at - first), entry, areas, path);
    path.points.push_back(landing);
    first = at + 1;
  }
  cross_floor(floors, corridor.subspan(first), end, areas, path);
}

}  // namespace yonder
