// A party's record is the truth about who is in it, and stays in the sector where it was founded.
// Each member's record has a copy of the roster, which mail keeps up to date.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"

namespace yonder {

struct Member {
  RecordId id;
  std::string name;

  bool operator==(const Member&) const = default;
  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
  }
};

struct PartyRecord {
  static constexpr RecordType type = RecordType::party;
  RecordId id;
  std::string keeper;  // its sector
  RecordId leader;
  std::vector<Member> members;  // longest in it first
  std::vector<Member> invited;
  std::int64_t version = 0;  // raised by each change

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("leader", self.leader);
    field("members", self.members);
    field("invited", self.invited);
    field("version", self.version);
  }
};

// What a player's record knows of parties.
struct Company {
  RecordId party;  // none outside one
  RecordId leader;
  std::vector<Member> members;
  Member invited_by;  // its id is none when no invitation is open

  bool operator==(const Company&) const = default;
  static void fields(auto& self, auto& field) {
    field("party", self.party);
    field("leader", self.leader);
    field("members", self.members);
    field("invited_by", self.invited_by);
  }
};

// Mail from a player to a party.
struct PartyRequest {
  static constexpr std::string_view kind = "party_request";
  RecordId party;
  static void fields(auto& self, auto& field) { field("party", self.party); }
};

// Mail from a party to a player.
struct PartyNews {
  static constexpr std::string_view kind = "party_news";
  RecordId party;
  static void fields(auto& self, auto& field) { field("party", self.party); }
};

}  // namespace yonder
