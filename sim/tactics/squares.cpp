#include "sim/tactics/squares.h"

#include <algorithm>
#include <cmath>

namespace yonder::tactics {
namespace {

constexpr std::size_t usual_steps = 256;

}  // namespace

SquareWalk::SquareWalk(Space& space, const InfluenceMap& map, AreaMask areas, Vec3 start, Cost cost,
                       std::optional<Vec3> goal)
    : space_(space), map_(map), areas_(areas), cost_(std::move(cost)), goal_(goal) {
  steps_.reserve(usual_steps);
  steps_.push_back({map.square_at(start), start});
  best_to(steps_.front().square) = 1;
  open_.emplace(0.0F, 0);
}

std::optional<SquareWalk::Step> SquareWalk::next() {
  while (!open_.empty()) {
    const std::size_t at = open_.top().second;
    open_.pop();
    const Step step = steps_[at];
    if (best_to(step.square) != at + 1) continue;
    for (std::int32_t down = -1; down <= 1; ++down)
      for (std::int32_t across = -1; across <= 1; ++across)
        reach(at, {step.square.x + across, step.square.z + down});
    return step;
  }
  return std::nullopt;
}

void SquareWalk::reach(std::size_t from, Square square) {
  const Step before = steps_[from];
  const Vec3 middle{(static_cast<float>(square.x) + 0.5F) * map_.square_m, before.point.y,
                    (static_cast<float>(square.z) + 0.5F) * map_.square_m};
  std::optional<Vec3> point;
  if (map_.has_storeys) {
    point = space_.nearest_open(middle, map_.square_m / 2, areas_);
    if (!point) return;
    square.storey = map_.square_at(*point).storey;
  }
  std::uint32_t& best = best_to(square);
  const Step* known = best == 0 ? nullptr : &steps_[best - 1];
  if (known && known->cost <= before.cost) return;
  if (known)
    point = known->point;
  else if (!point)
    point = space_.nearest_open(middle, map_.square_m / 2, areas_);
  if (!point) return;
  const float cost = before.cost + cost_(before.point, *point);
  if (std::isinf(cost) || (known && known->cost <= cost) ||
      !can_step(space_, before.point, *point, areas_))
    return;
  best = static_cast<std::uint32_t>(steps_.size() + 1);
  open_.emplace(cost + (goal_ ? glm::distance(*point, *goal_) : 0), steps_.size());
  steps_.push_back({square, *point, cost, from});
}

std::uint32_t& SquareWalk::best_to(Square square) {
  const auto line = [](std::int32_t at) { return static_cast<std::uint32_t>(at) % window_side; };
  std::uint32_t& best = window_[line(square.z) * window_side + line(square.x)];
  return best == 0 || steps_[best - 1].square == square ? best : overflow_[square];
}

std::vector<Vec3> SquareWalk::way_to(const Step& step) const {
  std::vector<Vec3> way{step.point};
  for (std::size_t at = step.from; at != 0; at = steps_[at].from) way.push_back(steps_[at].point);
  way.push_back(steps_.front().point);
  std::ranges::reverse(way);
  return way;
}

bool can_step(Space& space, Vec3 from, Vec3 to, AreaMask areas) {
  constexpr float rounding_m = 0.01F;
  return within(space.move(from, to, areas), to, rounding_m);
}

}  // namespace yonder::tactics
