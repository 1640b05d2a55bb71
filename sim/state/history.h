// Rows that a sector adds, and that nobody changes afterwards.
#pragma once

#include <string>
#include <vector>

#include "sim/state/records.h"

namespace yonder {

// A row of the ledger. Its id derives from the victim and the life that ended, so none stands
// twice.
struct Death {
  static constexpr RecordType type = RecordType::death;
  RecordId id;
  GameTime at;
  RecordId victim;
  std::string victim_name;
  KindRef kind;
  RecordId killer;  // may be none
  std::string killer_name;
  std::string cause;
  Location location;
  PlaceRef place;  // may be none
  std::vector<RoleRef> roles;
  bool near = false;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("at", self.at);
    field("victim", self.victim);
    field("victim_name", self.victim_name);
    field("kind", self.kind);
    field("killer", self.killer);
    field("killer_name", self.killer_name);
    field("cause", self.cause);
    location_fields(self.location, field);
    field("place", self.place);
    field("roles", self.roles);
    field("near", self.near);
  }
};

// A successor has arrived, and taken over a post. Its id derives from the post and the offer.
struct Succession {
  static constexpr RecordType type = RecordType::succession;
  RecordId id;
  GameTime at;
  GameTime vacant_since;
  RecordId post;
  RoleRef role;
  RecordId predecessor;
  std::string predecessor_name;
  RecordId successor;
  std::string successor_name;
  std::string step;  // one of step_names()

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("at", self.at);
    field("vacant_since", self.vacant_since);
    field("post", self.post);
    field("role", self.role);
    field("predecessor", self.predecessor);
    field("predecessor_name", self.predecessor_name);
    field("successor", self.successor);
    field("successor_name", self.successor_name);
    field("step", self.step);
  }
};

// What an operator asked of a sector, and its answer: the operator's receipt.
struct Act {
  static constexpr RecordType type = RecordType::act;
  RecordId id;
  GameTime at;
  std::string action;
  RecordId subject;
  bool done = false;
  std::string refusal;     // why not
  RecordId result;         // of a kill, the ledger's row; of an appointment, the post
  std::int64_t count = 0;  // of what it made or changed, where that is not known beforehand

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("at", self.at);
    field("action", self.action);
    field("subject", self.subject);
    field("done", self.done);
    field("refusal", self.refusal);
    field("result", self.result);
    field("count", self.count);
  }
};

}  // namespace yonder
