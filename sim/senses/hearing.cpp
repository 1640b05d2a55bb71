#include "sim/senses/hearing.h"

#include <algorithm>

#include "sim/senses/memory.h"
#include "sim/state/standing.h"

namespace yonder::senses {
namespace {

constexpr Tick stride_ticks = ticks_per_second / 2;
constexpr Tick report_ticks = ticks_per_second;
constexpr std::size_t max_reported = 4;  // enemies, in one report

bool is_listening(const Body& body) {
  return !body.is_player() && body.alive() && body.state != BodyState::evading;
}

struct Listening {
  const Moment& now;
  Spaces& spaces;
  const Neighbours& neighbours;
  Bodies& bodies;
  std::vector<BodyHandle> alerted;

  void sound(const Noise& noise) {
    const World& world = now.world;
    const Body* maker = bodies.find(noise.maker);
    if (!maker || !maker->alive()) return;
    const Vec3 point = noise.where.position;
    const auto reach = [&](Body& body) {
      if (world.kinds[body.kind].temper.hearing == 0 || !is_listening(body) ||
          !is_enemy_of(world, body, *maker) ||
          !within(body.location.position, point,
                  earshot_m(world, spaces[noise.where.map], body, point, noise.loudness_m)))
        return;
      // An ear tells nothing of health.
      const Percept* known = body.recall(noise.maker);
      if (tell(body, {noise.maker, point, known ? known->health : 1, now.tick}, Sense::hearing))
        alerted.push_back(body.handle);
    };
    neighbours.for_each_pinned(world.atlas, bodies, noise.where,
                               noise.loudness_m * world.tactics.keenest_hearing, mark::any, reach);
  }

  // Only of what it sees itself, so that a report goes no further.
  void report(const Body& teller, float range_m) {
    std::vector<const Percept*> seen;
    for (const Percept& percept : teller.memory)
      if (percept.enemy && percept.in_sight && seen.size() < max_reported) seen.push_back(&percept);
    if (seen.empty()) return;
    neighbours.for_each_pinned(
        now.world.atlas, bodies, teller.location, range_m, mark::any, [&](Body& body) {
          if (&body == &teller || !is_listening(body) ||
              standing_of(now.world, body, teller) != Standing::friendly)
            return;
          for (const Percept* percept : seen) {
            const Body* enemy = bodies.find(percept->who);
            if (enemy && is_enemy_of(now.world, body, *enemy) && tell(body, *percept))
              alerted.push_back(body.handle);
          }
        });
  }
};

}  // namespace

bool is_enemy_of(const World& world, const Body& body, const Body& other) {
  return threat_from(body, other.handle) ||
         (standing_of(world, body, other) == Standing::hostile &&
          !(sides_with_players(body) && sides_with_players(other)));
}

float earshot_m(const World& world, Space& space, const Body& body, Vec3 point, float loudness_m) {
  const float in_the_open_m = loudness_m * world.kinds[body.kind].temper.hearing;
  return space.in_sight(body.location.position, point) ? in_the_open_m : in_the_open_m / 2;
}

float footsteps_of(const World& world, const Body& body) {
  const KindDef& kind = world.kinds[body.kind];
  const bool runs = body.state == BodyState::moving && body.motion.m_per_s > kind.walk_m_per_s;
  return runs ? kind.temper.footsteps_m : 0;
}

std::vector<BodyHandle> listen(const Moment& now, Spaces& spaces, const Neighbours& neighbours,
                               Bodies& bodies, std::vector<Noise>& noises, SenseWork& work) {
  Listening listening{now, spaces, neighbours, bodies};
  for (const Body& body : bodies) {
    const Tick phase = now.tick + body.handle.slot;
    if (phase % stride_ticks != 0 || !body.alive()) continue;
    if (const float loudness_m = footsteps_of(now.world, body); loudness_m > 0)
      noises.push_back({body.handle, body.location, loudness_m});
    const float report_m = now.world.kinds[body.kind].temper.report_m;
    if (report_m > 0 && phase % report_ticks == 0) listening.report(body, report_m);
  }
  if (now.world.tactics.keenest_hearing == 0) return std::move(listening.alerted);
  if (noises.size() > max_noises_per_tick) {
    std::ranges::stable_sort(noises, std::greater(), &Noise::loudness_m);
    work.noises_dropped += static_cast<std::int64_t>(noises.size() - max_noises_per_tick);
    noises.resize(max_noises_per_tick);
  }
  work.noises += std::ssize(noises);
  for (const Noise& noise : noises) listening.sound(noise);
  return std::move(listening.alerted);
}

}  // namespace yonder::senses
