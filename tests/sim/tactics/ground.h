// A sketch with the kinds that these tests share, and short ways to look at it.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {

// Its `post` is an enemy of players that stands facing south, and runs `root`.
inline Sketch with_post(const std::string& keys, const std::string& root = "keep_running") {
  Sketch sketch;
  sketch.append("kinds.yaml",
                "post: {faction: wild, health: 1000, sight: 12, run_speed: 4, "
                "graph: post, skills: [hit], " +
                    keys + "}");
  sketch.append("graphs/post.yaml", "root: " + root);
  return sketch;
}

inline MapObject spawn_at(const std::string& kind, double x, double z, int count = 1) {
  return spawn(kind, {x, z, 0.01, 0.01}, count, "1h");
}

inline void give_heroes(Sketch& sketch, const std::string& keys) {
  std::string& kinds = sketch.files["kinds.yaml"];
  kinds.insert(kinds.find("faction: players"), keys + ", ");
}

inline const SectorState& field_of(const Stage& stage) {
  return stage.driver.sector(stage.world->atlas.sectors.find("near")).state();
}

// Null when it does not remember them.
inline const Percept* percept_in(const Stage& stage, RecordId who, RecordId of) {
  return stage.body(who)->recall(stage.body(of)->handle);
}

inline float metres_between(const Stage& stage, RecordId one, RecordId other) {
  return glm::distance(stage.location(one).position, stage.location(other).position);
}

}  // namespace yonder::test
