#include "sim/verbs/director/pacing.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/angles.h"
#include "sim/far/events/events.h"
#include "sim/far/presence.h"
#include "sim/verbs/summoning.h"

namespace yonder::verbs {
namespace {

constexpr Tick visit_ticks = 300 * ticks_per_second;
constexpr int ways_in_tried = 12;

const Wave* draw_wave(const std::vector<Wave>& waves, Random& random) {
  const Wave* drawn = nullptr;
  float weights = 0;
  for (const Wave& wave : waves) {
    weights += wave.weight;
    if (random.unit() * weights < wave.weight) drawn = &wave;
  }
  return drawn;
}

class Pacer {
 public:
  Pacer(SectorState& state, const PacingDef& rules)
      : state_(state),
        now_(state.now),
        rules_(rules),
        director_(state.teamwork.director),
        pacing_(director_.pacing) {}

  void take_turn() {
    take_stock();
    const Tick lasted = now_.tick - pacing_.since;
    if (pacing_.phase == Pressure::relax) {
      if (lasted >= rules_.relax_ticks && pacing_.stress < rules_.calm_below)
        enter(Pressure::waiting, "the rest is over");
    } else if (players_.empty()) {
      if (pacing_.phase != Pressure::waiting) enter(Pressure::relax, "no player is left to pace");
    } else if (pacing_.phase == Pressure::waiting) {
      enter(Pressure::build_up, "there are players to pace");
    } else if (pacing_.phase == Pressure::build_up) {
      build_up(lasted);
    } else if (lasted >= rules_.peak_ticks && !any_brought(&Body::in_combat)) {
      enter(Pressure::relax, "the peak's fights are over");
    }
    if (pacing_.phase == Pressure::relax || pacing_.phase == Pressure::waiting) call_off();
  }

 private:
  bool any_brought(bool Body::* flag) const {
    return std::ranges::any_of(pacing_.brought,
                               [&](BodyHandle it) { return state_.bodies.find(it)->*flag; });
  }

  void take_stock() {
    std::erase_if(pacing_.brought, [&](BodyHandle it) {
      const Body* body = state_.bodies.find(it);
      return !body || !body->alive();
    });
    pacing_.stress = 0;
    for (Body& body : state_.bodies.players()) {
      if (!body.in_combat) body.stress = std::max(body.stress - rules_.fade_per_s, 0.0F);
      if (!is_paced(now_, state_.spaces, rules_, body)) continue;
      players_.push_back(body.handle);
      pacing_.stress = std::max(pacing_.stress, body.stress);
    }
  }

  void enter(Pressure phase, std::string_view why) {
    pacing_.phase = phase;
    pacing_.since = now_.tick;
    pacing_.next_wave = now_.tick + rules_.every_ticks;
    director_.note(now_.tick,
                   fmt::format("The phase is {}: {}.",
                               pressure_names().at(static_cast<std::size_t>(phase)), why));
  }

  void build_up(Tick lasted) {
    const bool stressed = pacing_.stress >= rules_.peak_at;
    if (stressed || lasted >= rules_.longest_build_ticks) {
      enter(Pressure::peak, stressed
                                ? fmt::format("a player's stress is {:.0f}%", pacing_.stress * 100)
                                : "it has built up for as long as it may");
      send(draw_wave(rules_.peaks, state_.random));
    } else if (now_.tick >= pacing_.next_wave && std::ssize(pacing_.brought) < rules_.most) {
      pacing_.next_wave = now_.tick + rules_.every_ticks;
      send(draw_wave(rules_.waves, state_.random));
    }
  }

  // At whoever has had the easiest time.
  void send(const Wave* wave) {
    if (!wave) return;
    const Body& player = *state_.bodies.find(std::ranges::min(
        players_, {}, [&](BodyHandle it) { return state_.bodies.find(it)->stress; }));
    const std::string whom = fmt::format("{}, whose stress is the lowest at {:.0f}%",
                                         far::name_of(state_, player.id), player.stress * 100);
    const bool came = bring(*wave, player);
    director_.note(
        now_.tick,
        fmt::format(fmt::runtime(came ? "The wave '{}' is sent at {}."
                                      : "The wave '{}' has no way or no room to come at {}."),
                    wave->name, whom));
  }

  bool bring(const Wave& wave, const Body& player) {
    if (wave.event) {
      const RecordId event = event_id(now_.world.events[wave.event]);
      return state_.records.has(event) && far::start_event(state_, event);
    }
    if (wave.topic) {
      state_.events.raised.push_back({.source = player.id, .topic = wave.topic});
      return true;
    }
    const std::optional<Vec3> from = way_in(wave, player);
    if (!from) return false;
    const auto room = static_cast<std::int32_t>(rules_.most - std::ssize(pacing_.brought));
    const std::vector<BodyHandle> come = bring_visitors(state_, player.id,
                                                        {.kind = wave.kind,
                                                         .count = std::min(wave.count, room),
                                                         .lasts_ticks = visit_ticks,
                                                         .enemy = player.id,
                                                         .around = from});
    pacing_.brought.insert(pacing_.brought.end(), come.begin(), come.end());
    return !come.empty();
  }

  // At the wave's distance, with a way to the player, and out of all players' sight if it can be.
  std::optional<Vec3> way_in(const Wave& wave, const Body& player) {
    Space& space = state_.spaces[player.location.map];
    const AreaMask areas = now_.world.kinds[wave.kind].areas;
    const Vec3 goal = player.location.position;
    const float first_degrees = state_.random.between(0.0F, 360.0F);
    std::optional<Vec3> in_the_open;
    for (int nth = 0; nth < ways_in_tried; ++nth) {
      const Vec3 way = turned({0, 0, 1}, first_degrees + 360.0 * nth / ways_in_tried);
      const auto point =
          space.nearest_open(goal + way * wave.distance_m, Space::tolerance_m, areas);
      if (!point) continue;
      const bool seen = std::ranges::any_of(players_, [&](BodyHandle it) {
        const Location there = state_.bodies.find(it)->location;
        return there.map == player.location.map && space.in_sight(there.position, *point);
      });
      if (seen && in_the_open) continue;
      const Path path = space.find_path(*point, goal, areas);
      if (path.status != PathStatus::complete || path.length_m() > 2 * wave.distance_m) continue;
      if (!seen) return point;
      in_the_open = point;
    }
    return in_the_open;
  }

  void call_off() {
    for (const BodyHandle it : pacing_.brought)
      if (Body& body = *state_.bodies.find(it); !body.in_combat)
        body.vitals.dismissed_at = now_.tick;
  }

  SectorState& state_;
  const Moment& now_;
  const PacingDef& rules_;
  Director& director_;
  Pacing& pacing_;
  std::vector<BodyHandle> players_;
};

}  // namespace

std::vector<std::string> pressure_names() {
  return {"waiting", "build_up", "peak", "relax"};
}

const PacingDef* pacing_of(const Moment& now) {
  const auto found = now.world.director.pacing.find(now.sector);
  return found == now.world.director.pacing.end() ? nullptr : &found->second;
}

bool is_paced(const Moment& now, Spaces& spaces, const PacingDef& rules, const Body& body) {
  const auto holds = [&](PlaceRef ref) {
    const PlaceDef& place = now.world.atlas.places[ref];
    return place.map == body.location.map && place.covers(body.location.position);
  };
  return body.is_player() && body.alive() &&
         (rules.places.empty() || std::ranges::any_of(rules.places, holds)) &&
         spaces[body.location.map].area_at(body.location.position) != AreaKind::safe;
}

void pace(SectorState& state) {
  const PacingDef* rules = pacing_of(state.now);
  if (!rules) return;
  for (const Damaged& blow : state.events.damaged) {
    Body* victim = state.bodies.find(blow.victim);
    if (!victim || !victim->is_player()) continue;
    const float harm =
        static_cast<float>(blow.strike.damage) + static_cast<float>(blow.strike.absorbed);
    victim->stress = std::min(victim->stress + harm / victim->full_health(), 1.0F);
  }
  if (state.now.tick % ticks_per_second == 0) Pacer(state, *rules).take_turn();
}

}  // namespace yonder::verbs
