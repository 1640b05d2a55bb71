// The sketch with people for events to befall. Twenty live by the players' start, twenty at a
// shrine out of their sight, and four at a camp beyond the gate. Nobody replaces the dead.
#pragma once

#include <fmt/core.h>

#include <string>

#include "tests/sim/society/village.h"

namespace yonder::test {

inline Sketch hamlet(const std::string& events, const std::string& tallies = "") {
  std::string people = "saint,villager,inn,,,,true\n";
  for (int number = 0; number < 44; ++number) {
    const char* home = number < 20 ? "inn" : "shrine";
    people += fmt::format("p{},villager,{},{},,,\n", number, number < 40 ? home : "camp",
                          number % 4 == 0 ? "guard" : "");
  }
  Sketch sketch = village("guard: {}", people, "kind: drifter, size: 0");
  // The village's own places are too small, and a crowd would spill out of them.
  sketch.on_field = Sketch().on_field;
  sketch.add(place("inn", {20, 10, 5, 5})).add(place("cottage", {30, 10, 4, 4}));
  sketch.add(place("shrine", {100, 10, 5, 5}));
  sketch.append("kinds.yaml", R"(
dragon: {<<: *boar, health: 2000, damage: 60, leash: 100}
newt: {<<: *boar, health: 5, damage: 1, leash: 100})");
  sketch.append("graphs/omens.yaml", "flags: {alarm: false, dread: 0}\nroot: {wait: 1s}");
  sketch.append("lines.yaml", "doom: Doom!\ncalm: It is over.\nnamed: 'Hail {player}'");
  if (!events.empty()) sketch.append("events.yaml", events);
  if (!tallies.empty()) sketch.append("tallies.yaml", tallies);
  return sketch;
}

inline RecordId event_named(const World& world, const std::string& name) {
  return event_id(world.events[world.events.find(name)]);
}

inline void start(Stage& stage, const std::string& event) {
  stage.driver.send({.to_record = event_named(*stage.world, event), .message = StartOrder{}});
  stage.driver.settle();
}

}  // namespace yonder::test
