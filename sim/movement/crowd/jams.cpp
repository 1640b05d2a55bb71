#include "sim/movement/crowd/jams.h"

#include <algorithm>

#include "sim/movement/crowd/giving_way.h"
#include "sim/movement/crowd/orca.h"

namespace yonder::movement {
namespace {

// The first three are shares of the distance at which two touch.
constexpr float queue_gap = 0.1F;
constexpr float queue_range = 0.3F;
constexpr float sweep_range = 0.5F;
constexpr float queue_closing_s = 0.15F;
constexpr float opposed_cosine = -0.5F;
constexpr float sweep_cosine = -0.3F;
constexpr float in_front_cosine = 0.2F;
constexpr Tick ticks_to_sweep = 20;

bool are_opposed(const Mover& one, const Mover& other, float cosine = opposed_cosine) {
  return glm::dot(one.wanted, other.wanted) < cosine * one.top_m_per_s * other.top_m_per_s;
}

// By their headings alone, so that whole crowds agree on it.
bool has_precedence(const Mover& first, const Mover& second) {
  constexpr Vec3 favoured_way{0.8F, 0.5F, 0.3F};  // along no wall that anybody would draw
  if (first.right_of_way != second.right_of_way) return first.right_of_way > second.right_of_way;
  return glm::dot(first.wanted - second.wanted, favoured_way) > 0;
}

// Of two who both go. It holds for one of them at most.
bool goes_second(const Mover& self, const Neighbour& neighbour) {
  const Mover& other = *neighbour.mover;
  if (other.bearing != Bearing::going || self.quarry == other.body ||
      neighbour.gap_m() > queue_range * neighbour.contact_m)
    return false;
  if (self.swept != other.swept) return glm::dot(neighbour.toward, self.wanted + other.wanted) > 0;
  if (self.right_of_way != other.right_of_way || are_opposed(self, other))
    return has_precedence(other, self);
  return glm::dot(neighbour.toward, self.wanted + other.wanted) > 0;
}

Limit queuing_limit(const Neighbour& ahead) {
  const float spare_m = ahead.gap_m() - queue_gap * ahead.contact_m;
  return {-ahead.toward,
          -spare_m / queue_closing_s - glm::dot(ahead.mover->velocity, ahead.toward)};
}

bool is_in_the_way(const Sweep& sweep, const Neighbour& neighbour, Bodies& bodies) {
  const Mover& by = *sweep.by;
  const Mover& other = *neighbour.mover;
  if (other.bearing == Bearing::heedless || other.swept || other.squeezing ||
      other.body == by.quarry || other.quarry == by.body ||
      neighbour.gap_m() > sweep_range * neighbour.contact_m ||
      glm::dot(neighbour.toward, sweep.front->wanted) <=
          in_front_cosine * glm::length(sweep.front->wanted))
    return false;
  if (other.bearing == Bearing::standing)
    return !are_fellow_attackers(by, other) && !holds_goal_of(other, by, bodies);
  return are_opposed(by, other, sweep_cosine) && has_precedence(by, other);
}

}  // namespace

void add_queuing(const Mover& self, std::span<const Neighbour> neighbours,
                 std::vector<Limit>& limits) {
  for (const Neighbour& neighbour : neighbours) {
    const Mover& other = *neighbour.mover;
    if (goes_second(self, neighbour))
      limits.push_back(queuing_limit(neighbour));
    else if (other.bearing == Bearing::heedless && other.velocity != Vec3{} &&
             self.quarry != other.body)
      limits.push_back(orca_limit(self, neighbour, other.velocity, 1));
  }
}

void sweep_back(std::span<Mover> movers, Bodies& bodies, Proximity& proximity,
                std::vector<Sweep>& sweeps) {
  for (const Mover& first : movers) {
    if (!first.insists || first.swept || first.wanted == Vec3{} ||
        bodies[first.body].jostle.balked_ticks < ticks_to_sweep)
      continue;
    const Vec3 way = glm::normalize(first.wanted);
    sweeps.assign(1, {&first, &first});
    for (std::size_t next = 0; next < sweeps.size(); ++next) {
      const Sweep sweep = sweeps[next];
      for (const Neighbour& neighbour : proximity.around(*sweep.front)) {
        if (!is_in_the_way(sweep, neighbour, bodies)) continue;
        Mover& other = movers[neighbour.mover - movers.data()];
        // Outwards too, so that where there is room they part, and are not driven on and on.
        other.wanted =
            glm::normalize(way + neighbour.toward) * std::min(other.top_m_per_s, first.top_m_per_s);
        other.swept = true;
        other.insists = other.bearing == Bearing::going;
        sweeps.push_back({&first, &other});
      }
    }
  }
}

}  // namespace yonder::movement
