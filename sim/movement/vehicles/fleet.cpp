#include "sim/movement/vehicles/fleet.h"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>

#include "sim/movement/movement.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"
#include "sim/movement/vehicles/traffic.h"
#include "sim/movement/vehicles/trips.h"

namespace yonder::movement {
namespace {

constexpr std::int32_t blocked_ticks_to_search = 10;
constexpr std::int32_t blocked_ticks_to_give_up = 40;

// Null unless it is on a course now.
const LapPlan* lap_plan_of(const World& world, const Body& body) {
  return body.driving.on_course && body.spawn ? world.spawns[body.spawn].round.lap.get() : nullptr;
}

// Takes in what the rest of the rules, or a change of content, did to the body since its last step.
void take_bearings(const World& world, Body& body) {
  Driving& driving = body.driving;
  const bool flown = world.atlas.maps[body.location.map].open_space;
  const Vec3 level = as_travelled(body.facing, flown);
  const Vec3 facing = glm::dot(level, level) > 1e-6F ? glm::normalize(level) : Vec3{0, 0, 1};
  if (driving.heading == Vec3{} || (!flown && driving.heading.y != 0)) {
    driving.heading = driving.wish = facing;
    driving.turn_rad_per_s = driving.steering = Vec3{};
    driving.steering_loop = {.target = facing};
  } else if (body.facing != driving.heading) {
    driving.wish = facing;
  }

  if (const LapPlan* plan = lap_plan_of(world, body)) {
    driving.lane = std::min(driving.lane, plan->course->lanes - 1);
    driving.along_m = along_anywhere(*plan->course, body.location.position, driving.along_m);
  } else if (driving.on_course) {
    body.enter(BodyState::idle);
  }
}

// One vehicle's tick.
class VehicleTick {
 public:
  VehicleTick(const World& world, Space& space, Body& body)
      : world_(world),
        space_(space),
        body_(body),
        driving_(body.driving),
        vehicle_(*world.kinds[body.kind].vehicle),
        flown_(world.atlas.maps[body.location.map].open_space) {}

  void run(std::span<Body* const> nearby, Events& events) {
    const bool moves = body_.state == BodyState::moving || body_.state == BodyState::evading;
    if (const LapPlan* plan = lap_plan_of(world_, body_))
      lap(*plan, nearby);
    else if (moves && !body_.motion.path.empty())
      follow_path(events);
    else if (body_.state == BodyState::moving)
      go({driving_.wish, cruise_m_per_s()});
    else
      stand();
    body_.facing = driving_.heading;
  }

 private:
  float cruise_m_per_s() const { return body_.motion.m_per_s * speed_of(body_); }

  void stand() {
    driving_.shunting = driving_.m_per_s == 0 && !within(driving_.wish, driving_.heading, 1e-3F);
    // It brakes in a straight line, unless it has been asked to face some way since.
    if (body_.facing == driving_.heading && driving_.throttle > -1 && driving_.m_per_s > 0)
      driving_.wish = driving_.heading;
    if (driving_.m_per_s > 0 || driving_.shunting) go({driving_.wish, 0});
  }

  void go(const Wanted& wanted) {
    if (speed_of(body_) == 0 && driving_.m_per_s == 0) return;
    const Vec3 step = pursue(vehicle_, wanted, vehicle_.top_m_per_s * speed_of(body_), driving_);
    if (move_by(step)) {
      if (driving_.m_per_s > wanted.m_per_s / 3) driving_.blocked_ticks = 0;
      return;
    }
    driving_.m_per_s = 0;
    driving_.shunting = glm::dot(driving_.heading, wanted.way) < 0.99F;
    driving_.blocked_ticks = std::min(driving_.blocked_ticks + 1, blocked_ticks_to_give_up);
  }

  // False when something has stopped it. What it only grazes, it slides along.
  bool move_by(Vec3 step) {
    if (step == Vec3{}) return true;
    Vec3& position = body_.location.position;
    const Vec3 wanted = position + step;
    position = space_.move(position, wanted, world_.kinds[body_.kind].areas);
    return glm::length(as_travelled(wanted - position, flown_)) < 0.95F * glm::length(step) + 1e-4F;
  }

  void follow_path(Events& events) {
    Motion& motion = body_.motion;
    const Vec3 position = body_.location.position;
    pass_corners(vehicle_, position, driving_, flown_, motion);
    const Vec3 offset = as_travelled(motion.path.back() - position, flown_);
    const float left_m = std::max(glm::length(offset) - motion.stop_within_m, 0.0F);
    // A shunt or a heavy start would pass for being stuck, which `find_way_again` sees to.
    motion.way.stalled_ticks = 0;
    if (motion.way.on_link) {
      give_up();
    } else if (motion.path.size() > 1 || !may_dock(vehicle_, driving_, left_m)) {
      go(keep_to_path(vehicle_, position, motion, cruise_m_per_s(), flown_, driving_));
    } else {
      const std::int32_t blocked_ticks = driving_.blocked_ticks;
      const float step_m = dock(vehicle_, left_m, cruise_m_per_s(), driving_);
      if (step_m > 0 && !move_by(glm::normalize(offset) * step_m))
        driving_.blocked_ticks = blocked_ticks + 1;
      else if (step_m == left_m)
        end_path(events);
    }
    driving_.wish = driving_.heading;
    if (!motion.path.empty()) find_way_again();
  }

  void give_up() {
    driving_.blocked_ticks = 0;
    body_.motion.path.clear();
    body_.motion.way = {};
    body_.refusal = Refusal::unreachable;
    if (body_.state == BodyState::moving) body_.enter(BodyState::idle);
  }

  void end_path(Events& events) {
    const float climb_m = std::abs(body_.motion.path.back().y - body_.location.position.y);
    if (!flown_ && climb_m > world_.kinds[body_.kind].height_m + body_.motion.stop_within_m) {
      give_up();
      return;
    }
    if (body_.motion.portal) events.reached_portals.push_back({body_.handle, body_.motion.portal});
    body_.motion.path.clear();
    if (body_.state == BodyState::moving) body_.enter(BodyState::idle);
  }

  // It may have swung wide, to behind something that the path went past.
  void find_way_again() {
    std::vector<Vec3>& corners = body_.motion.path;
    if (driving_.blocked_ticks == blocked_ticks_to_search) {
      ++driving_.blocked_ticks;
      const Path path = space_.find_path(body_.location.position, corners.front(),
                                         world_.kinds[body_.kind].areas);
      if (path.status != PathStatus::complete) return;
      corners.assign(path.points.rbegin(), path.points.rend());
      body_.motion.way.rough = 0;
    } else if (driving_.blocked_ticks >= blocked_ticks_to_give_up) {
      give_up();
    }
  }

  // None for one that is not on this road, or follows another course.
  std::optional<RoadUser> seen_on(const CourseDef& course, const Body& other) const {
    const LapPlan* plan = lap_plan_of(world_, other);
    if (plan && plan->course.get() != &course) return std::nullopt;
    const Vec3 position = other.location.position;
    const float along_m =
        plan ? other.driving.along_m : along_near(course, position, driving_.along_m);
    if (&other != &body_ && !is_by_course(course, position, along_m)) return std::nullopt;
    const CoursePoint point = point_on(course, along_m);
    const float aside_m = glm::dot(position - point.at, point.right);
    float ahead_m = lead_of(along_m, driving_.along_m, course.length_m());
    // Of two that are in one place, one must go first.
    if (&other != &body_ && std::abs(ahead_m) < 1e-3F)
      ahead_m = other.id < body_.id ? 1e-3F : -1e-3F;
    return RoadUser{
        world_.kinds[other.kind].vehicle.get(), ahead_m, aside_m,
        plan ? course.aside_m(other.driving.lane) : aside_m,
        std::max(other.driving.m_per_s * glm::dot(other.driving.heading, point.ahead), 0.0F)};
  }

  void lap(const LapPlan& plan, std::span<Body* const> nearby) {
    const CourseDef& course = *plan.course;
    std::vector<RoadUser> others;
    for (const Body* other : nearby)
      if (const auto seen = other == &body_ ? std::nullopt : seen_on(course, *other))
        others.push_back(*seen);
    RoadUser self = *seen_on(course, body_);
    self.m_per_s = driving_.m_per_s;

    Wanted wanted = keep_to_lane(plan, vehicle_, body_.location.position, driving_);
    wanted.m_per_s =
        std::min(wanted.m_per_s * haste_of(plan, driving_), vehicle_.top_m_per_s) * speed_of(body_);
    driving_.lane = choose_lane(course, self, driving_.lane, wanted.m_per_s, others);
    self.bound_for_m = course.aside_m(driving_.lane);
    keep_distance(course, self, others, wanted);
    if (glm::dot(driving_.heading, wanted.way) < 0.3F) driving_.shunting = true;
    go(wanted);

    driving_.along_m = along_near(course, body_.location.position, driving_.along_m);
    driving_.due_s += tick_seconds;
    driving_.wish = driving_.heading;
    body_.motion.m_per_s = driving_.m_per_s;
  }

  const World& world_;
  Space& space_;
  Body& body_;
  Driving& driving_;
  const VehicleDef& vehicle_;
  bool flown_;
};

// They are in order of x, so each one's neighbours are a run of them.
void drive_on_one_map(const World& world, Space& space, std::span<Body* const> vehicles,
                      Events& events) {
  float range_m = 0;
  for (const Body* body : vehicles)
    range_m = std::max(range_m, horizon_m(*world.kinds[body->kind].vehicle));
  std::vector<Body*> nearby;
  auto first = vehicles.begin();
  for (Body* body : vehicles) {
    const Vec3 here = body->location.position;
    while ((*first)->location.position.x < here.x - range_m) ++first;
    nearby.clear();
    for (auto other = first; body->driving.on_course && other != vehicles.end() &&
                             (*other)->location.position.x <= here.x + range_m;
         ++other)
      if (within(here, (*other)->location.position, range_m)) nearby.push_back(*other);
    VehicleTick(world, space, *body).run(nearby, events);
  }
}

}  // namespace

void drive_vehicles(const World& world, Spaces& spaces, std::vector<Body*> vehicles,
                    Events& events) {
  for (Body* body : vehicles) {
    if (body->alive())
      take_bearings(world, *body);
    else
      body->driving = {};
  }
  std::erase_if(vehicles, [](const Body* body) { return !body->alive(); });
  std::ranges::sort(vehicles, {}, [](const Body* body) {
    return std::tuple(body->location.map, body->location.position.x, body->id);
  });
  for (auto first = vehicles.begin(); first != vehicles.end();) {
    const MapRef map = (*first)->location.map;
    const auto end = std::find_if(first, vehicles.end(),
                                  [&](const Body* body) { return body->location.map != map; });
    drive_on_one_map(world, spaces[map], {first, end}, events);
    first = end;
  }
}

}  // namespace yonder::movement
