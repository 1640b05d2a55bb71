// What keeps a person to their schedule, or off it.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

// How far a person has got with their tasks. It goes by names, so content may change under it.
struct Progress {
  std::string role;
  std::string task;  // empty when none suited
  std::int32_t action = 0;
  std::string place;               // where that action is done
  std::int64_t worked_ms = 0;      // of its time, before `working_since`
  GameTime working_since = never;  // never while they are not at it
  GameTime chosen_at;              // the task
  std::int64_t draws = 0;          // tasks chosen so far
  KindRef outfitted_as;            // what this kind carries was given once, and is theirs to spend
  bool retreating = false;
  GameTime rests_until = never;  // set when a retreat reaches the base

  bool operator==(const Progress&) const = default;
  static void fields(auto& self, auto& field) {
    field("role", self.role);
    field("task", self.task);
    field("action", self.action);
    field("place", self.place);
    field("worked_ms", self.worked_ms);
    field("working_since", self.working_since);
    field("chosen_at", self.chosen_at);
    field("draws", self.draws);
    field("outfitted_as", self.outfitted_as);
    field("retreating", self.retreating);
    field("rests_until", self.rests_until);
  }
};

// When a fighter runs for its base, near or far.
struct Nerve {
  PlaceRef base;  // none for one who never does
  float least_health = 0;
  float least_odds = 0;
  bool broken = false;
  // For a far fight, which knows no routes: where the way to the base ends on this map.
  Vec3 refuge{};
  bool refuge_is_portal = false;
};

// What a person's body knows of its errand.
struct Routine {
  PlaceRef place;  // none for a body that is no person's
  Vec3 spot{};
  ActivityRef activity;  // none for someone who has no spot that suits it
  bool ignores_combat = false;
  std::uint32_t intention = 0;  // that clients see while their graph shows none
  Nerve nerve;

  bool runs = false;
  bool under_way = false;  // toward `spot`
  bool followed = false;   // in the body's last turn, by the graph or without it
  bool reported = false;   // that they are getting nowhere; once an errand is enough
  Vec3 last_seen_at{};
  Tick still_since = 0;

  static void fields(auto& self, auto& field) {
    field("place", self.place);
    field("spot", self.spot);
    field("activity", self.activity);
    field("ignores_combat", self.ignores_combat);
    field("broken", self.nerve.broken);
    field("runs", self.runs);
    field("under_way", self.under_way);
    field("followed", self.followed);
    field("last_seen_at", self.last_seen_at);
    field("still_since", self.still_since);
  }
};

}  // namespace yonder
