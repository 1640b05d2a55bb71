// The sketch with a village: the inn, a cottage and a shrine on the field, and drifters beyond the
// gate. Tests add its roles and its people.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/stage/stage.h"

namespace yonder::test {

// Gives each row the empty cells that it leaves off.
inline std::string padded(const std::string& rows, int columns) {
  std::string table;
  int cells = 1;
  bool quoted = false;
  for (const char letter : rows + '\n') {
    if (letter == '"') quoted = !quoted;
    if (letter == ',' && !quoted) ++cells;
    if (letter == '\n') table.append(columns - std::exchange(cells, 1), ',');
    table += letter;
  }
  return table;
}

inline Sketch village(const std::string& roles, const std::string& people,
                      const std::string& pool = "kind: drifter, size: 3") {
  Sketch sketch;
  sketch.add(place("inn", {20, 10, 4, 4}));
  sketch.add(place("cottage", {30, 10, 4, 4}));
  sketch.add(place("shrine", {100, 10, 4, 4}));
  sketch.beyond.push_back(place("camp", {10, 14, 6, 6}));
  sketch.append("kinds.yaml", R"(
child: {<<: *villager, succeeds: false}
sellsword: {<<: *villager, specialisation: warrior}
hedge_mage: {<<: *villager, specialisation: mage})");
  sketch.append("activities.yaml", "chant:");
  sketch.append("pools.yaml", "drifters: {entry: camp, " + pool + "}");
  sketch.append("roles.yaml", roles);
  sketch.append("people.csv",
                "name,kind,home,roles,household,heirs,protected\n" + padded(people, 7));
  return sketch;
}

inline std::vector<PostRecord> posts_of(const Stage& stage, const std::string& role) {
  std::vector<PostRecord> posts = stage.all<PostRecord>();
  std::erase_if(posts,
                [&](const PostRecord& it) { return it.role != stage.world->roles.find(role); });
  return posts;
}

inline void pass(Stage& stage, GameSpan span) {
  stage.driver.run_until(stage.driver.time() + span);
  stage.driver.settle();
}

// Each as "role: successor by step".
inline std::vector<std::string> history_of(const Stage& stage) {
  std::vector<std::string> lines;
  for (const Succession& it : stage.driver.successions())
    lines.push_back(stage.world->roles[it.role].name + ": " + it.successor_name + " by " + it.step);
  return lines;
}

// Each as "file:line: message".
inline std::vector<std::string> complaints_about(
    const Sketch& sketch, std::vector<formats::Diagnostic> formats::LoadedWorld::* sort) {
  const ScratchDir folder;
  sketch.write(folder);
  const formats::LoadedWorld loaded = formats::load_world(folder.path(), brain::make_vocabulary());
  std::vector<std::string> lines;
  for (const formats::Diagnostic& it : loaded.*sort)
    lines.push_back(it.file + ":" + std::to_string(it.line) + ": " + it.message);
  return lines;
}

inline std::vector<std::string> errors_of(const Sketch& sketch) {
  return complaints_about(sketch, &formats::LoadedWorld::errors);
}

}  // namespace yonder::test
