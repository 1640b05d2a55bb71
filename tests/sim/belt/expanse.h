// The sketch, with two sectors of open space beside its ground. Players start in the middle of
// `deep`.
//
//   map `deep`:  40 by 20 by 40 km, with a gate up to `high` and one down to the field
//   map `high`:  20 km each way, with a gate back
#pragma once

#include <string>

#include "tests/stage/stage.h"

namespace yonder::test {

inline Sketch expanse() {
  Sketch sketch;
  sketch.files["world.yaml"] = R"(
format: 1
name: expanse
calendar: {day: 24min, start: "08:00"}
players: {kind: pilot, start: dock, respawn_after: 2s, chat: {say: {range: 5000}}}
combat: {sight: 3000, tracking: 6000, leash: 5000, chase_beyond: 2000, ally_sight: 3000, feud: 20s}
sectors: {near: [field, hut]}
)";
  sketch.files["space/deep.yaml"] = R"(
size: [40000, 20000, 40000]
cell: 4000
view: 6000
places:
  dock: {at: [0, 0, 0], radius: 500, spots: {berth: [[0, 300, 0]]}}
  rocks: {at: [-12000, -6000, 9000], radius: 1000}
portals:
  up: {at: [3000, 8000, 0], radius: 100, to_map: high, to: [0, -9000, 0]}
  down: {at: [0, -1000, 0], to_map: field, to: [10.5, 0, 12.5]}
)";
  sketch.files["space/high.yaml"] = R"(
size: [20000, 20000, 20000]
places:
  relay: {at: [4000, 7000, -2000]}
portals:
  back: {at: [0, -9500, 0], to_map: deep, to: [3000, 7500, 0]}
)";
  sketch.append("factions.yaml", R"(
pilots: {innocent: 30s, hunts_wanted: true}
guild: {innocent: 60s}
law: {innocent: 120s, hunts_wanted: true}
outlaws: {enemies: [guild]}
hive: {enemies: [pilots]})");
  sketch.append("skills.yaml", R"(
gun: {range: 1500, cooldown: 1s}
ray: {range: 3000, cooldown: 1s, shape: line, width: 100}
ram: {range: 1500, cooldown: 1s, knock_back: 1000}
nuke: {range: 1500, cooldown: 1s, amount: 100000}
taint: {range: 1500, cooldown: 1s, statuses: tainted}
launch: {kind: summon, summon: drone, cooldown: 1s})");
  sketch.append("statuses.yaml", "tainted: {duration: 20s, damage: 1}");
  sketch.append("kinds.yaml", R"(
pilot: {faction: pilots, health: 5000, damage: 10, run_speed: 300, skills: [gun, ray, ram, nuke, taint, launch]}
buoy: {health: 5000}
hauler: &hauler {faction: guild, health: 5000, walk_speed: 150, run_speed: 250}
barge: {<<: *hauler, temper: passive, graph: ship, skills: [gun]}
cutter: &cutter {faction: law, health: 5000, damage: 10, walk_speed: 150, run_speed: 350, graph: ship, skills: [gun]}
raider: {<<: *cutter, faction: outlaws, health: 100}
drone: {<<: *cutter, faction: hive}
skiff: {<<: *cutter, faction: hive, temper: timid})");
  sketch.files["graphs/ship.yaml"] = "extends: monster\nparameters: {roam: 500, flee_to: 4000}\n";
  return sketch;
}

inline RecordId join_at(Stage& stage, const std::string& name, Vec3 point) {
  PlayerRecord player = new_player(*stage.world, name);
  player.location.position = point;
  stage.driver.admit(player);
  return stage.join(name);
}

inline const SectorState& state_of(const Stage& stage, RecordId id) {
  return stage.driver.sector(stage.driver.owner_of(id)).state();
}

}  // namespace yonder::test
