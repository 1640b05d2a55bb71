#include "tests/sim/crowds/yard.h"

#include <algorithm>
#include <utility>

#include "sim/movement/movement.h"

namespace yonder::test {

std::shared_ptr<const World> yard_world(const std::vector<std::string>& rows) {
  const ScratchDir folder;
  const auto column = rows.front().find('.');
  folder.write("world.yaml",
               "format: 1\nname: yard\navoidance: true\ncombat: {leash: 10000}\n"
               "players: {kind: walker, start: {map: yard, z: 0, x: " +
                   std::to_string(column) + "}}\n");
  folder.write("kinds.yaml", R"(
walker: {run_speed: 3}
noble: {run_speed: 3, right_of_way: 1}
oaf: {run_speed: 3, avoidance: false}
tethered: {run_speed: 3, leash: 2, chase_beyond: 1}
ship: {run_speed: 300, radius: 40}
)");
  folder.write("maps/yard.tmx", tiled_map(rows));
  folder.write("space/sky.yaml", "size: [8000, 8000, 8000]\n");
  return load_folder(folder.path());
}

Yard::Yard(std::shared_ptr<const World> loaded, const Terrain* ground)
    : world(std::move(loaded)), now{*world}, spaces(world->atlas, ground) {}

std::size_t Yard::add(const std::string& kind, Vec3 at, RecordType type) {
  bodies.add({.id = RecordId::from_hash(type, scramble(bodies.size() + 1)),
              .kind = world->kinds.find(kind),
              .location = {world->atlas.maps.find(kind == "ship" ? "sky" : "yard"), at},
              .home = at});
  walked_m.push_back(0);
  return bodies.size() - 1;
}

std::size_t Yard::add(const std::string& kind, Vec3 at, Vec3 goal) {
  const std::size_t who = add(kind, at);
  send(who, goal);
  return who;
}

void Yard::send(std::size_t who, Vec3 goal) {
  const Refusal refusal = movement::start(now, spaces, bodies[who], intent::GoTo{goal});
  require(refusal == Refusal::none, "the goal can be reached");
}

void Yard::tick() {
  std::vector<std::pair<Vec3, BodyState>> before;
  for (const Body& body : bodies) before.emplace_back(body.location.position, body.state);
  ++now.tick;
  spaces.allow_searches(50'000);
  movement::avoid(now, spaces, bodies, events, crowd);
  movement::advance(*world, spaces, bodies, events);
  for (std::size_t who = 0; who < bodies.size(); ++who) {
    const Body& body = bodies[who];
    const float step_m = glm::distance(before[who].first, at(who));
    walked_m[who] += step_m;
    fastest = std::max(fastest, step_m / tick_seconds / world->kinds[body.kind].run_m_per_s);
    off_ground += spaces[body.location.map].area_at(at(who)) != AreaKind::ground;
    squeezes += body.jostle.squeezing;
    arrivals += body.state != before[who].second && within(at(who), body.motion.goal, 0.5F);
  }
  measure_gaps();
}

double Yard::run(double most_seconds) {
  const auto moves = [](const Body& body) { return body.state == BodyState::moving; };
  Tick ticks = 0;
  for (; ticks < ticks_in(most_seconds) && std::ranges::any_of(bodies, moves); ++ticks) tick();
  return static_cast<double>(ticks) / ticks_per_second;
}

void Yard::measure_gaps() {
  std::vector<Vec3> points;
  for (const Body& body : bodies) points.push_back(body.location.position);
  std::ranges::sort(points, [](const Vec3& one, const Vec3& other) { return one.x < other.x; });
  const float contact_m = 2 * world->kinds[bodies[0].kind].radius_m;
  const Vec3* end = points.data() + points.size();
  for (const Vec3* one = points.data(); one != end; ++one)
    for (const Vec3* other = one + 1; other != end && other->x < one->x + contact_m; ++other)
      if (std::abs(other->z - one->z) < contact_m)
        closest = std::min(closest, glm::distance(*one, *other) / contact_m);
}

}  // namespace yonder::test
