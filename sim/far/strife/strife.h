// What a sector keeps for far meetings and fights. None of it is stored: after a restart, those who
// were fighting meet again.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "sim/far/estimate/skirmish.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

using FightNumber = std::int64_t;  // zero is none

// How long a far record's whereabouts are known for.
struct Course {
  GameTime rests_from;  // it stands still from then on
  GameTime until = never;
  GameSpan period;  // of a patrol's round
};

// A far record that could meet an enemy, or come to a friend's aid.
struct Watched {
  KindRef kind;
  Course course;
  std::vector<CellKey> cells;  // that its course crosses
  GameTime look_at = never;    // when it meets somebody, as far as it knows
  FightNumber fight = 0;
  std::uint32_t slot = 0;  // in that fight
};

struct FarFight {
  // As of the last time that anything interfered. Its onlookers are only stand-ins, whose records
  // go about their business.
  Skirmish skirmish;
  Forecast forecast;
  std::size_t mourned = 0;  // how many of the falls are in the ledger
  GameTime due = never;
};

// Those who were at one fight leave each other alone for a while.
struct Truce {
  FightNumber fight = 0;
  GameTime ends;
};

struct Camp {
  std::vector<FactionRef> opposed;  // hostile to it, or the other way
  bool embroiled = false;           // it has an opponent, or a friend who has
  float reach_m = 0;                // the farthest that its members and its opponents' notice
  absl::flat_hash_map<CellKey, std::vector<RecordId>> by_cell;
};

struct Strife {
  explicit Strife(const World& world);

  std::vector<bool> starters;  // by kind: whether it starts far fights
  std::vector<Camp> camps;     // by faction
  absl::flat_hash_map<RecordId, Watched> watched;
  std::set<std::pair<GameTime, RecordId>> looks;
  absl::flat_hash_map<RecordId, Truce> truces;

  std::map<FightNumber, FarFight> fights;
  std::set<std::pair<GameTime, FightNumber>> fights_due;
  FightNumber last_fight = 0;

  std::set<CellKey> were_near;  // no fight begins in them before `caught_up`
  GameTime caught_up;

  void index(const World& world, RecordId id, Watched entry);
  void unindex(const World& world, RecordId id);
  void look_again(RecordId id, GameTime time);
  // Those of the faction whose courses come that near the cells, in order of id.
  std::vector<RecordId> around(const World& world, FactionRef faction,
                               std::span<const CellKey> cells, float range_m) const;
  // Null for one that is in none.
  const FarFight* fight_of(RecordId id) const;
  // When the truce between the two ends; long ago if they have none.
  GameTime truce_between(RecordId one, RecordId other) const;
};

}  // namespace yonder::far
