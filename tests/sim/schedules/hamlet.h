// The sketch with places along the field, and people whose rows each test writes.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sim/state/sector_state.h"
#include "tests/sim/far/drawing.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {

// `rows` is YAML. A villager takes a game minute to walk 2 m.
inline Sketch hamlet(const std::string& rows,
                     const std::string& people = "ann,villager,cottage,worker") {
  Sketch sketch;
  sketch.add(place("cottage", {20, 10, 4, 4}));
  sketch.add(place("mill", {60, 10, 4, 4}));
  sketch.add(place("shrine", {220, 10, 4, 4}));
  sketch.in_hut.push_back(place("bar", {5, 5, 4, 4}));
  sketch.beyond.push_back(place("camp", {30, 10, 4, 4}));
  sketch.append("activities.yaml", "eat:\ndrink:\npray:");
  sketch.append("roles.yaml", "worker: {workplace: mill}\nmonk: {}");
  sketch.append("people.csv", "name,kind,home,roles\n" + people);
  sketch.append("graphs/idler.yaml", "flags: {alarm: false}\nroot: {wait: 1s}");
  return sketch.append("schedules.yaml", rows);
}

// For `hamlet`: workers named p0, p1 and so on.
inline std::string workers(int count) {
  std::string people;
  for (int number = 0; number < count; ++number)
    people += "p" + std::to_string(number) + ",villager,cottage,worker\n";
  return people;
}

inline void add_spot(Sketch& sketch, const std::string& type, double x, double z) {
  sketch.add({"spot", type, {x + 0.5, z + 0.5, 0, 0}, {}, "<point/>"});
}

// Hours count on from the midnight that begins day 1, a Monday. The world starts at 8.
inline GameTime at(int hour, int minute = 0) {
  return GameTime{} + hour * game_hour + minute * game_minute;
}

inline void run_to(Stage& stage, GameTime time) {
  stage.run(stage.world->calendar.real_seconds_in(time - stage.driver.time()));
}

inline const SectorState& state_of(const Stage& stage, RecordId id) {
  return stage.driver.sector(stage.driver.owner_of(id)).state();
}

// Empty for none.
inline std::string place_of(const Stage& stage, RecordId id) {
  const Location location = stage.location(id);
  for (const PlaceDef& drawn : stage.world->atlas.places)
    if (drawn.map == location.map && drawn.covers(location.position)) return drawn.name;
  return "";
}

// As players see it.
inline std::string activity_of(const Stage& stage, RecordId id) {
  const ActivityRef activity = stage.mirror.at(id).activity;
  return activity ? stage.world->activities[activity].name : "";
}

inline void pin_everything(Stage& stage, Pin::As as) {
  const Atlas& atlas = stage.world->atlas;
  for (const MapRef map : atlas.maps.refs()) {
    stage.pin(map, as);
  }
  stage.run(tick_seconds);
}

inline void watch_everything(Stage& stage) {
  pin_everything(stage, Pin::As::near);
}

inline void set_alarm(Stage& stage, const std::string& value) {
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) {
    stage.driver.send({.to_sector = sector,
                       .message = FlagNews{{{"alarm", value, stage.driver.time(), "near"}}}});
  }
  stage.driver.settle();
}

// For a rule that holds whether or not people have bodies.
class NearAndFar : public testing::TestWithParam<bool> {
 protected:
  static void begin(Stage& stage) {
    if (GetParam()) watch_everything(stage);
  }
};

}  // namespace yonder::test
