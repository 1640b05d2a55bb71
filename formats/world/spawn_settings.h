// What spawns.yaml says of the spawns that have a name. It is read once, however many they are.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/world/loading.h"

namespace yonder::formats {

struct PatrolSettings {
  Value along;  // a route's name, or a list of places
  std::vector<PlaceRef> places;
  std::optional<float> m_per_s;
  GameSpan pause;
  Formation formation = Formation::spread;
  float spacing_m = 2;
};

struct SpawnSettings {
  Value written;               // absent for a name that the file does not have
  bool sound = true;           // false once an error in it is reported
  std::vector<KindRef> kinds;  // by slot, the last for all the rest
  std::optional<std::int32_t> count;
  GameSpan respawn;
  GameSpan respawn_late;
  std::vector<RareVariant> rares;
  bool linked = false;
  SquadRef squad;
  Vec3 facing{0, 0, 1};
  PlaceRef leash;
  std::vector<ScenarioRef> scenarios;
  std::string group;  // empty for none
  std::optional<std::int32_t> cap;
  std::optional<PatrolSettings> patrol;
};

SpawnSettings default_spawn_settings(const Calendar& calendar);
std::map<std::string, SpawnSettings> read_spawn_settings(Loading& loading);

}  // namespace yonder::formats
