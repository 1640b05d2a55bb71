// What few people have: locks that hold them, a patron, and what they know or claim.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/knowledge.h"

namespace yonder {

constexpr std::size_t max_locks = 8;  // on one person
constexpr std::int32_t max_lock_priority = 1000;
constexpr std::int32_t witness_priority = 50;
constexpr std::int32_t script_priority = 100;

// Holds a person at a place, or to the rows of a role that they need not hold, whatever their own
// schedule says. It goes by names, and means nothing while content lacks the one that it needs.
struct Lock {
  std::string place;     // empty with a routine
  std::string activity;  // may be empty
  GameTime until;
  std::string routine;
  std::string owner;  // it replaces the lock that has the same owner and priority
  std::int32_t priority = 0;
  static void fields(auto& self, auto& field) {
    field("place", self.place);
    field("activity", self.activity);
    field("until", self.until);
    field("routine", self.routine);
    field("owner", self.owner);
    field("priority", self.priority);
  }
};

struct Affairs {
  std::vector<Lock> locks;  // oldest first, and some may be over
  std::vector<Alibi> alibis;
  std::vector<Rumour> rumours;              // some may have faded
  std::vector<Recollection> recollections;  // of sectors that they have left, oldest first
  RecordId patron;                          // the player whose companion they are; may be none
  static void fields(auto& self, auto& field) {
    field("patron", self.patron);
    field("locks", self.locks);
    field("alibis", self.alibis);
    field("rumours", self.rumours);
    field("recollections", self.recollections);
  }
};

// To a person, from a quest of the world's.
struct Direction {
  static constexpr std::string_view kind = "direction";
  std::string owner;
  std::int32_t lifts_from = -1;  // the owner's locks of this priority and above; below zero, none
  std::vector<Lock> locks;
  std::vector<Alibi> alibis;
  std::string joins;  // each a membership, or empty
  std::string leaves;
  static void fields(auto& self, auto& field) {
    field("owner", self.owner);
    field("lifts_from", self.lifts_from);
    field("locks", self.locks);
    field("alibis", self.alibis);
    field("joins", self.joins);
    field("leaves", self.leaves);
  }
};

}  // namespace yonder
