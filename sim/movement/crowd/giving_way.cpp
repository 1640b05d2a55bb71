#include "sim/movement/crowd/giving_way.h"

#include "sim/movement/crowd/orca.h"

namespace yonder::movement {
namespace {

struct Duty {
  float share = 0;            // of the avoiding; with none, only contact stops it
  bool heeds_wishes = false;  // it clears the way that the other wants, and not the one it takes
};

Duty duty_of_stander(const Mover& self, const Neighbour& neighbour, Bodies& bodies) {
  const Mover& other = *neighbour.mover;
  const bool overlaps = neighbour.overlaps();
  // Nobody sidesteps a foe, or a fight would drift about.
  if (self.quarry == other.body || other.quarry == self.body)
    return {overlaps && self.quarry == other.body ? 1.0F : 0.0F};
  if (other.bearing == Bearing::heedless)
    return {overlaps || other.velocity != Vec3{} ? 1.0F : 0.0F};
  if (other.right_of_way < self.right_of_way && !other.insists) return {};
  const bool is_asked = other.bearing == Bearing::going &&
                        (other.insists || other.right_of_way > self.right_of_way) &&
                        !are_fellow_attackers(self, other);
  if (is_asked && !holds_goal_of(self, other, bodies)) return {1, true};
  return {overlaps ? 0.5F : 0.0F};
}

Duty duty_of_walker(const Mover& self, const Neighbour& neighbour) {
  const Mover& other = *neighbour.mover;
  if (self.quarry == other.body) return {};
  if (other.bearing == Bearing::heedless) return {1};
  if (self.right_of_way > other.right_of_way) return {};
  if (other.bearing == Bearing::standing) return {1};
  if (self.right_of_way < other.right_of_way) return {1, true};
  return {0.5F};
}

}  // namespace

bool holds_goal_of(const Mover& stander, const Mover& walker, Bodies& bodies) {
  const std::vector<Vec3>& path = bodies[walker.body].motion.path;
  if (path.empty()) return false;
  const Vec3 goal = path.front();
  const float contact_m = stander.radius_m + walker.radius_m;
  const bool covers_it = within(stander.position, goal, contact_m);
  if (stander.bearing == Bearing::heedless && covers_it) return true;
  const Body& body = bodies[stander.body];
  if (body.state != BodyState::idle || !within(body.motion.goal, goal, contact_m)) return false;
  return covers_it ||
         (path.size() == 1 && within(stander.position, goal, glm::distance(walker.position, goal)));
}

void add_courtesies(const Mover& self, std::span<const Neighbour> neighbours, Bodies& bodies,
                    std::vector<Limit>& limits) {
  for (const Neighbour& neighbour : neighbours) {
    const Mover& other = *neighbour.mover;
    const Duty duty = self.bearing == Bearing::going ? duty_of_walker(self, neighbour)
                                                     : duty_of_stander(self, neighbour, bodies);
    if (duty.share > 0)
      limits.push_back(orca_limit(self, neighbour,
                                  duty.heeds_wishes ? other.wanted : other.velocity, duty.share));
  }
}

}  // namespace yonder::movement
