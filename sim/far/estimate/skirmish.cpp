#include "sim/far/estimate/skirmish.h"

#include <algorithm>
#include <utility>

#include "sim/far/estimate/field.h"

namespace yonder::far {
namespace {

void mark(Forecast& forecast, Tick previous) {
  const Skirmish& skirmish = forecast.last;
  for (const Body& body : skirmish.bodies) {
    if (body.is_minion()) continue;
    GameTime& wanted_until = forecast.wanted_until[body.handle.slot];
    wanted_until = std::max(wanted_until, body.engagement.wanted_until);
    std::vector<Mark>& track = forecast.tracks[body.handle.slot];
    const Mark latest{skirmish.tick, body.health.points, body.location.position};
    if (!track.empty()) {
      const Mark last = track.back();
      if (last.health == latest.health && last.position == latest.position) continue;
      if (last.position != latest.position && last.tick < previous)
        track.push_back({previous, last.health, last.position});
    }
    track.push_back(latest);
  }
}

}  // namespace

GameTime Skirmish::time_of(const World& world, Tick at) const {
  return began + world.calendar.span_of_ticks(at - 1);
}

Tick Skirmish::tick_at(const World& world, GameTime time) const {
  const Tick nearest = 1 + ticks_in(world.calendar.real_seconds_in(time - began));
  return time_of(world, nearest) > time ? nearest - 1 : nearest;
}

Moment Skirmish::moment(const World& world) const {
  return {world, 0, {}, tick, time_of(world, tick)};
}

Body& Skirmish::add(const World& world, Body body) {
  if (const GraphRef graph = world.kinds[body.kind].graph)
    body.brain = world.graphs[graph].graph.make_state();
  Body& added = bodies.add(std::move(body));
  parts.resize(std::max<std::size_t>(parts.size(), added.handle.slot + 1));
  part_of(added) = {};
  over = false;
  heated = tick;
  rouse_all();
  return added;
}

void Skirmish::remove(const World& world, BodyHandle handle) {
  Field(world, *this).halt_brain(*bodies.find(handle));
  bodies.remove(handle);
  for (Body& body : bodies)
    if (std::ranges::count(body.threat, handle, &Threat::who) > 0) rouse(body, tick);
}

void Skirmish::rouse(const Body& body, Tick after) {
  Tick& turn_at = part_of(body).turn_at;
  turn_at = std::min(turn_at, after + turn_ticks - (after + body.handle.slot) % turn_ticks);
}

void Skirmish::rouse_all() {
  for (const Body& body : bodies) rouse(body, tick);
}

Mark Forecast::at(std::uint32_t slot, Tick tick) const {
  const std::vector<Mark>& track = tracks[slot];
  const auto next = std::ranges::upper_bound(track, tick, {}, &Mark::tick);
  if (next == track.begin()) return *next;
  const Mark& from = *(next - 1);
  if (next == track.end()) return from;
  const float done =
      static_cast<float>(tick - from.tick) / static_cast<float>(next->tick - from.tick);
  return {tick, from.health, from.position + (next->position - from.position) * done};
}

bool starts_fights(const World& world, KindRef kind) {
  const KindDef& definition = world.kinds[kind];
  return definition.temper.disposition == Disposition::aggressive && definition.graph &&
         definition.temper.sight_m > 0 && !definition.prowess.skills.empty() &&
         std::ranges::count(world.graphs[definition.graph].graph.nodes(), "engage",
                            &graph::NodeInfo::kind) > 0;
}

void advance(const World& world, Skirmish& skirmish, Tick until) {
  Field field(world, skirmish);
  while (!skirmish.over && field.next_event() <= until) field.run_next_event();
  if (!skirmish.over) field.drift_to(until);
}

Forecast forecast(const World& world, const Skirmish& skirmish) {
  Forecast expected{skirmish, std::vector<std::vector<Mark>>(skirmish.parts.size()),
                    std::vector<GameTime>(skirmish.parts.size())};
  Field field(world, expected.last);
  mark(expected, skirmish.tick);
  while (!expected.last.over) {
    const Tick previous = expected.last.tick;
    field.run_next_event();
    mark(expected, previous);
    expected.steps += static_cast<std::int32_t>(expected.last.bodies.size());
  }
  return expected;
}

}  // namespace yonder::far
