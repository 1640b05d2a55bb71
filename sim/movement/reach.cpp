#include "sim/movement/reach.h"

#include "sim/state/leash.h"

namespace yonder::movement {
namespace {

constexpr Tick review_ticks = ticks_per_second;

// By its basic attack, since the rest of its skills may not be ready for a long while.
bool can_strike(const World& world, Spaces& spaces, const Body& body, Vec3 from, Vec3 enemy) {
  const std::vector<SkillRef>& skills = world.kinds[body.kind].prowess.skills;
  return !skills.empty() && within(from, enemy, world.skills[skills.front()].reach_m()) &&
         spaces[body.location.map].in_sight(from, enemy);
}

Reach reach_of(const World& world, Spaces& spaces, const Body& body, Vec3 enemy, const Path& path) {
  const bool gets_there =
      path.status == PathStatus::complete ||
      can_strike(world, spaces, body, body.location.position, enemy) ||
      (!path.points.empty() && can_strike(world, spaces, body, path.points.back(), enemy));
  if (!gets_there) return Reach::none;
  return is_sheltered_from(world, spaces, body, enemy) ? Reach::sheltered : Reach::open;
}

void review(const Moment& now, Spaces& spaces, Body& body) {
  const bool balked = body.engagement.fight.unreachable_since != 0;
  Threat* stalest = nullptr;
  Vec3 goal{};
  for (Threat& threat : body.threat) {
    const Percept* enemy =
        balked || threat.reach != Reach::open ? body.recall(threat.who) : nullptr;
    if (!enemy) continue;
    // One who has come up to it needs no search.
    if (threat.reach == Reach::none)
      threat.reach = reach_of(now.world, spaces, body, enemy->position, {});
    if (stalest && stalest->searched_at <= threat.searched_at) continue;
    stalest = &threat;
    goal = enemy->position;
  }
  if (!stalest || now.tick - stalest->searched_at < review_ticks || !spaces.may_search()) return;
  const Path path = spaces[body.location.map].begin_path(body.location.position, goal,
                                                         now.world.kinds[body.kind].areas);
  spaces.charge(path);
  stalest->reach = reach_of(now.world, spaces, body, goal, path);
  stalest->searched_at = now.tick;
  if (stalest->reach == Reach::open && stalest->claim != Claim::unseen)
    body.engagement.fight.unreachable_since = 0;
}

}  // namespace

void note_reach(const Moment& now, Spaces& spaces, Body& body, Vec3 goal, const Path& path) {
  Tick& since = body.engagement.fight.unreachable_since;
  for (Threat& threat : body.threat) {
    const Percept* enemy = body.recall(threat.who);
    if (!enemy || !within(enemy->position, goal, Space::tolerance_m)) continue;
    threat.reach = reach_of(now.world, spaces, body, goal, path);
    threat.searched_at = now.tick;
    if (threat.reach == Reach::open)
      since = 0;
    else if (since == 0)
      since = now.tick;
  }
}

void review_reach(const Moment& now, Spaces& spaces, Bodies& bodies) {
  for (Body& body : bodies)
    if (!body.threat.empty()) review(now, spaces, body);
}

}  // namespace yonder::movement
