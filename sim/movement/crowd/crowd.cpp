#include "sim/movement/crowd/crowd.h"

#include <algorithm>
#include <utility>

#include "sim/core/lookahead.h"
#include "sim/movement/crowd/following.h"
#include "sim/movement/crowd/jams.h"
#include "sim/movement/crowd/proximity.h"
#include "sim/movement/crowd/stepping.h"
#include "sim/movement/movement.h"

namespace yonder::movement {

struct Crowd {
  std::vector<std::vector<Mover>> by_map;
  std::vector<MapRef> maps;  // those that have movers
  Proximity proximity;
  std::vector<Sweep> sweeps;
  std::vector<Limit> limits;
  std::vector<NearWall> walls;
};

namespace {

constexpr Tick ticks_to_insist = 5;
constexpr float leap_ratio = 2;  // times its run: anything faster was a dash, a blow or a portal

// Giving way to the unseen would give them away.
bool takes_up_room(const Body& body) {
  return body.alive() && !body.vitals.traits.unseen();
}

// A client predicts its player's steps, so nothing may turn them.
Bearing bearing_of(const KindDef& kind, const Body& body, float speed) {
  if (!kind.manners.avoids || body.is_player() || speed <= 0) return Bearing::heedless;
  // Neither can step aside.
  if (kind.vehicle || body.motion.way.on_link) return Bearing::heedless;
  if (body.state == BodyState::moving)
    return body.motion.m_per_s > 0 ? Bearing::going : Bearing::heedless;
  return body.state == BodyState::idle && !body.activity ? Bearing::standing : Bearing::heedless;
}

void note_quarry(const World& world, Bodies& bodies, const Body& body, Mover& mover) {
  const Body* target = body.target && !body.is_player() ? bodies.find(body.target) : nullptr;
  if (!target || target->location.map != body.location.map) return;
  const std::vector<SkillRef>& skills = world.kinds[body.kind].prowess.skills;
  if (skills.empty()) return;
  mover.quarry = static_cast<std::uint32_t>(target - &bodies[0]);
  mover.reach_m = world.skills[skills.front()].reach_m();
}

Mover mover_of(const World& world, Bodies& bodies, Body& body, Vec3 last_step) {
  const KindDef& kind = world.kinds[body.kind];
  const bool flies = world.atlas.maps[body.location.map].open_space;
  const float speed = speed_of(body);
  Mover mover{.position = body.location.position,
              .radius_m = kind.radius_m,
              .height_m = kind.height_m,
              .top_m_per_s = kind.run_m_per_s * speed,
              .body = static_cast<std::uint32_t>(&body - &bodies[0]),
              .right_of_way = static_cast<std::int16_t>(kind.manners.right_of_way),
              .bearing = bearing_of(kind, body, speed)};
  if (within(last_step, {}, leap_ratio * mover.top_m_per_s * tick_seconds))
    mover.velocity = as_travelled(last_step, flies) / tick_seconds;
  note_quarry(world, bodies, body, mover);
  if (mover.bearing == Bearing::going) {
    mover.top_m_per_s = body.motion.m_per_s * speed;
    mover.insists = body.jostle.balked_ticks >= ticks_to_insist;
    mover.squeezing = body.jostle.squeezing;
    aim(body, mover, flies);
  } else {
    // One that is rooted on its way is still off its path when it goes on.
    body.jostle = {.was_at = mover.position, .astray = body.jostle.astray};
    if (mover.bearing == Bearing::heedless) mover.wanted = mover.velocity;
  }
  return mover;
}

void gather(const World& world, Bodies& bodies, Crowd& crowd) {
  crowd.by_map.resize(world.atlas.maps.size());
  for (const MapRef map : crowd.maps) crowd.by_map[map.index].clear();
  crowd.maps.clear();
  const auto take_in = [&](Body& body) {
    const Vec3 here = body.location.position;
    const Vec3 last_step = here - std::exchange(body.jostle.was_at, here);
    if (!takes_up_room(body)) return;
    std::vector<Mover>& movers = crowd.by_map[body.location.map.index];
    if (movers.empty()) crowd.maps.push_back(body.location.map);
    movers.push_back(mover_of(world, bodies, body, last_step));
  };
  visit_with_lookahead(bodies, take_in, prefetch_motion, [&](const Body& body) {
    prefetch_next_corner(body);
    if (const Body* target = bodies.find(body.target)) prefetch_heads(*target);
  });
}

}  // namespace

void avoid(const Moment& now, Spaces& spaces, Bodies& bodies, Events& events,
           std::shared_ptr<Crowd>& crowd) {
  if (!now.world.crowds.any_kind_avoids) return;
  if (!crowd) crowd = std::make_shared<Crowd>();
  gather(now.world, bodies, *crowd);
  for (const MapRef map : crowd->maps) {
    std::vector<Mover>& movers = crowd->by_map[map.index];
    const bool flies = now.world.atlas.maps[map].open_space;
    const Footing footing{now, spaces, bodies, events, flies, crowd->limits, crowd->walls};
    crowd->proximity.rebuild(movers, flies);
    sweep_back(movers, bodies, crowd->proximity, crowd->sweeps);
    const auto step = [&](Mover& mover) {
      if (mover.bearing == Bearing::going)
        step_walker(footing, mover, crowd->proximity.around(mover));
      else if (mover.bearing == Bearing::standing)
        step_stander(footing, mover, crowd->proximity.around(mover));
    };
    visit_with_lookahead(
        movers, step,
        [&](const Mover& mover) {
          const Body& body = bodies[mover.body];
          if (mover.bearing == Bearing::going) prefetch_heads(body, body.motion, body.jostle);
        },
        [&](const Mover& mover) {
          if (mover.bearing == Bearing::going) prefetch_next_corner(bodies[mover.body]);
        });
  }
}

}  // namespace yonder::movement
