// Raids, plagues and whatever else befalls a sector.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/dates.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

struct Condition;
using EventRef = Ref<struct EventDef>;

constexpr std::int32_t max_event_strikes = 10'000;

// When an event tries to begin. With neither a wait nor a time of day, it never does.
struct EventTiming {
  GameSpan shortest_wait;
  GameSpan longest_wait;
  std::optional<GameSpan> at;  // since midnight
  DayFilter days;
  std::shared_ptr<const Condition> when;  // may be null
  float chance = 1;
};

struct EventFlag {
  std::string name;
  std::string during;  // as content writes it
};

struct EventStrikes {
  std::int32_t least = 0;
  std::int32_t most = 0;
  float share = 0;                        // in place of those two, when it is above zero
  std::shared_ptr<const Condition> whom;  // may be null
  std::string cause;
};

struct EventMonsters {
  SpawnRef spawn;  // whose slots are in reserve except while the event lasts; may be none
  std::int32_t attacks = 0;
  std::shared_ptr<const Condition> whom;  // may be null
};

struct EventDef {
  std::string name;
  SectorRef sector;
  std::vector<PlaceRef> places;  // none for the whole sector
  EventTiming timing;
  GameSpan lasts;
  std::vector<EventFlag> flags;
  LineRef line;  // either may be none
  LineRef end_line;
  EventStrikes strikes;
  EventMonsters monsters;
};

struct EventRecord {
  static constexpr RecordType type = RecordType::event;
  RecordId id;
  EventRef event;
  std::int64_t tries = 0;  // an operator's too; all its rolls derive from this
  std::int64_t occurrences = 0;
  bool going_on = false;
  GameTime next_at = never;  // its next step while it goes on, and otherwise its next try

  // Of the present occurrence, or else the last.
  GameTime began_at = never;
  GameTime ends_at = never;
  std::int32_t strikes = 0;      // that it rolled
  std::int32_t waves = 0;        // that have come
  std::int32_t struck = 0;       // how many those killed
  std::vector<RecordId> quarry;  // of its monsters

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("event", self.event);
    field("tries", self.tries);
    field("occurrences", self.occurrences);
    field("going_on", self.going_on);
    field("next_at", self.next_at);
    field("began_at", self.began_at);
    field("ends_at", self.ends_at);
    field("strikes", self.strikes);
    field("waves", self.waves);
    field("struck", self.struck);
    field("quarry", self.quarry);
  }
};

}  // namespace yonder
