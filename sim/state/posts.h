// The records by which roles are held and refilled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/rare.h"
#include "sim/core/time.h"
#include "sim/state/refs.h"

namespace yonder {

// A role that a person has. The number tells one offer of a post from every other.
struct Appointment {
  RecordId post;  // none for a membership
  RoleRef role;
  std::int32_t offer = 0;
  // Their place in the rota, of so many holders. Both are zero for a role without shifts.
  std::int16_t turn = 0;
  std::int16_t turns = 0;
  bool arrived = true;    // false while they are on their way to take over
  bool assigned = false;  // a membership that a scenario gave, and content's table does not

  bool operator==(const Appointment&) const = default;
  static void fields(auto& self, auto& field) {
    field("post", self.post);
    field("role", self.role);
    field("offer", self.offer);
    field("turn", self.turn);
    field("turns", self.turns);
    field("arrived", self.arrived);
    field("assigned", self.assigned);
  }
};

// Why an offer or an appointment came to an end. These numbers are stored.
enum class Parting : std::uint8_t {
  died = 0,
  promoted = 1,        // to the role in `detail`
  dismissed = 2,       // as one who is late is
  was_dead = 3,        // when the offer came
  never_succeeds = 4,  // nobody of the kind in `detail` does
  has_as_good = 5,     // a post of the role in `detail`
  nobody_there = 6,    // it went to a vacant post of the role in `detail`
  nobody_suits = 7,    // in the pool in `detail`
  by_operator = 8,     // who removed them, or chose somebody else
  is_locked = 9,       // for longer than the post would wait
};

// Somebody has left a post or failed to take it. No rule reads these: they are for operators.
struct Setback {
  GameTime at;
  std::string step;  // of the chain; empty for the holder who left
  RecordId person;   // may be none
  std::string name;  // empty for one who was buried
  Parting why = Parting::died;
  std::string detail;

  static void fields(auto& self, auto& field) {
    field("at", self.at);
    field("step", self.step);
    field("person", self.person);
    field("name", self.name);
    field("why", self.why);
    field("detail", self.detail);
  }
};

constexpr std::size_t max_setbacks = 33;

// Room for one holder of a role.
struct PostRecord {
  static constexpr RecordType type = RecordType::post;
  RecordId id;
  RoleRef role;
  RecordId holder;         // none while it is vacant
  std::int32_t offer = 0;  // the one that is open or held; zero until the post is first offered
  std::int64_t successions = 0;
  std::int16_t turn = 0;  // as its holder was last told
  std::int16_t turns = 0;
  bool lodger = false;  // its holder or successor has no dwelling, and has not been offered one

  // Of the present vacancy, or else the last.
  RecordId successor;  // who has accepted, and is on the way
  RecordId predecessor;
  std::string predecessor_name;
  std::string household;  // the predecessor's; may be empty
  GameTime vacant_since = never;
  std::string step;            // of the chain, at which the last offer was made
  std::int32_t asked = 0;      // at that step
  GameTime next_at = never;    // when it starts down the chain, or gives up on its successor
  RareList<Setback> setbacks;  // while it is vacant: how its holder left, and the latest since

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("role", self.role);
    field("holder", self.holder);
    field("offer", self.offer);
    field("successions", self.successions);
    field("turn", self.turn);
    field("turns", self.turns);
    field("lodger", self.lodger);
    field("successor", self.successor);
    field("predecessor", self.predecessor);
    field("predecessor_name", self.predecessor_name);
    field("household", self.household);
    field("vacant_since", self.vacant_since);
    field("step", self.step);
    field("asked", self.asked);
    field("next_at", self.next_at);
    field("setbacks", self.setbacks);
  }
};

struct Specialist {
  RecordId person;
  std::string specialisation;

  static void fields(auto& self, auto& field) {
    field("person", self.person);
    field("specialisation", self.specialisation);
  }
};

struct PoolRecord {
  static constexpr RecordType type = RecordType::pool;
  RecordId id;
  PoolRef pool;
  std::vector<RecordId> members;       // those not yet offered a post, longest waiting first
  std::vector<Appointment> vacancies;  // waiting for a member, in the order of their turns
  std::int64_t newcomers = 0;          // how many it has brought into the world
  GameTime refill_at = never;
  std::vector<Specialist> specialists;    // among the members, in the same order
  std::vector<Appointment> reservations;  // of essential posts that may yet ask for a member

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("pool", self.pool);
    field("members", self.members);
    field("vacancies", self.vacancies);
    field("newcomers", self.newcomers);
    field("refill_at", self.refill_at);
    field("specialists", self.specialists);
    field("reservations", self.reservations);
  }
};

// What a player has found out. The role is kept by name, so that removing it strands no player.
struct Secret {
  RecordId person;
  std::string name;  // the person's
  std::string role;

  static void fields(auto& self, auto& field) {
    field("person", self.person);
    field("name", self.name);
    field("role", self.role);
  }
};

}  // namespace yonder
