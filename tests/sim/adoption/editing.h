// What a designer does to a sketch between two reloads.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sim/inspect/leftovers.h"
#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {

// Every occurrence, of which there must be one.
inline Sketch edited(Sketch sketch, const std::string& file, const std::string& old_text,
                     const std::string& new_text) {
  std::string& text = sketch.files.at(file);
  require(text.find(old_text) != std::string::npos, "the text to edit is there");
  for (std::size_t at = 0; (at = text.find(old_text, at)) != std::string::npos;
       at += new_text.size())
    text.replace(at, old_text.size(), new_text);
  return sketch;
}

// With unused definitions before its own, so that every ref has another number.
inline Sketch renumbered(Sketch sketch) {
  for (const char* file : {"factions.yaml", "skills.yaml", "statuses.yaml", "activities.yaml",
                           "items.yaml", "kinds.yaml"})
    sketch.files[file].insert(0, "aardvark: {}\n");
  sketch.files["lines.yaml"].insert(0, "aardvark: Snuffle.\n");
  sketch.files["graphs/aardvark.yaml"] =
      "sector: {ants: 0}\nsignals: [dig]\nroot: {intention: {shown_as: digging, do: {wait: 1s}}}";
  return edited(sketch, "world.yaml", "[field, hut]", "[hut, field]");
}

inline const SectorState& field_of(const Stage& stage) {
  return stage.driver.sector(stage.world->atlas.sectors.find("near")).state();
}

inline std::vector<std::string> leftovers_of(const Stage& stage) {
  std::vector<std::string> found;
  for (const Leftover& it : inspect::leftovers(field_of(stage)))
    found.push_back(fmt::format("{} {} x{}", it.what, it.name, it.count));
  return found;
}

}  // namespace yonder::test
