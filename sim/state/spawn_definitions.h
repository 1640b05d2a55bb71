// Where monsters come from, and what they do with their time.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

constexpr std::int32_t max_spawn_count = 10'000;

struct SpawnDef {
  std::string name;  // "<map>#<object id>"
  KindRef kind;
  MapRef map;
  Box region;
  Vec3 fallback{};  // ground that the kind may use, for when the region offers none
  std::int32_t count = 1;
  GameSpan respawn;
  bool linked = false;   // its monsters are one pack, which fights and evades together
  PlaceRef leash;        // holds them in place of their kind's radius; may be none
  bool patrols = false;  // so its monsters' leash runs from where a fight finds them
};

}  // namespace yonder
