// The rules for players, and what a studio adds to them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/datum.h"
#include "sim/state/refs.h"

namespace yonder {

enum class DatumType : std::uint8_t { boolean, integer, number, text, entity, item };

struct ParameterDef {
  std::string name;
  DatumType type = DatumType::integer;
  bool required = true;
};

// A player's command that content defines.
struct CommandDef {
  std::string name;
  std::vector<ParameterDef> parameters;
};

// A durable value that content keeps on every player.
struct FieldDef {
  std::string name;
  DatumType type = DatumType::integer;
  Datum initial;
  bool secret = false;  // from the player's own client
};

struct StartDef {
  std::string name;
  Location location;
};

struct PlayerRules {
  KindRef kind;                  // of a character whose creator does not choose
  Location start;                // likewise
  std::vector<KindRef> kinds;    // all that a creator may choose
  std::vector<StartDef> starts;  // likewise
  std::int32_t characters_per_account = 8;
  std::vector<std::int64_t> experience;  // the total that level 2 needs, level 3, and so on
  GameSpan respawn_after;
  std::vector<FieldDef> fields;
};

}  // namespace yonder
