// The rules for players, and what a studio adds to them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/datum.h"
#include "sim/state/refs.h"

namespace yonder {

constexpr std::int64_t max_experience = 1'000'000'000'000'000;

// Something may be done `burst` times at once, and then once in each `every`.
struct RateLimit {
  GameSpan every;
  std::int32_t burst = 1;
};

enum class DatumType : std::uint8_t { boolean, integer, number, text, entity, item };

struct ParameterDef {
  std::string name;
  DatumType type = DatumType::integer;
  bool required = true;
  std::optional<Datum> fallback;  // for one that is left out
  // Of a number, its value; of a text, its length in characters.
  double least = -max_datum_number;
  double most = max_datum_number;
  std::vector<std::string> choices;  // of a text or an item; when empty, any will do
  float reach_m = 5;                 // of an entity
};

// A player's command that content defines.
struct CommandDef {
  std::string name;
  std::vector<ParameterDef> parameters;
  GameSpan cooldown;
  bool while_dead = false;
  std::string file;  // for messages
  std::string source;
};

// A durable value that content keeps on every player.
struct FieldDef {
  std::string name;
  DatumType type = DatumType::integer;
  Datum initial;
  bool secret = false;                // from the player's own client
  ParameterDef limits{.type = type};  // on what it may be set to
};

// What is stored for the field, unless that is missing or of another type: then its initial value.
Datum value_of(const FieldDef& field, std::span<const NamedDatum> stored);

// Turns an integer into a number where one is wanted, and says what the value must be if it is not.
// What it names is not looked for.
std::optional<std::string> fit(const ParameterDef& parameter, Datum& value);

struct StartDef {
  std::string name;
  Location location;
};

struct ChatRules {
  std::array<RateLimit, 4> limits;  // by Channel
  float say_range_m = 30;
  std::int32_t max_characters = 255;
};

struct PartyRules {
  std::int32_t size = 5;
  GameSpan invitation_lasts;
  RateLimit limit;  // on inviting, expelling and promoting
};

constexpr std::int32_t default_player_cap = 1000;

struct PlayerRules {
  KindRef kind;                  // of a character whose creator does not choose
  Location start;                // likewise
  std::vector<KindRef> kinds;    // all that a creator may choose
  std::vector<StartDef> starts;  // likewise
  std::int32_t characters_per_account = 8;
  std::vector<std::int64_t> experience;  // the total that level 2 needs, level 3, and so on
  float death_costs = 0;                 // of the experience between a level and the next
  GameSpan respawn_after;
  std::vector<Location> respawn_at;           // the nearest of these; at least one
  float respawn_health = 1;                   // of full
  StatusRef respawn_status;                   // may be none
  Tick linger_ticks = 20 * ticks_per_second;  // how long a body stays after a logout in combat
  std::vector<std::int32_t> caps;             // by SectorRef: how many may be online there at once
  std::int32_t longest_queue = 5000;          // of those who wait for room in one sector
  ChatRules chat;
  PartyRules party;
  std::vector<FieldDef> fields;

  std::int32_t cap_of(SectorRef sector) const {
    return sector.index < caps.size() ? caps[sector.index] : default_player_cap;
  }
};

}  // namespace yonder
