// A party's record is the truth about who is in it, and stays in the sector where it was founded.
// Each member's record has a copy of the roster, which mail keeps up to date.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"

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

struct Invitee {
  RecordId id;
  Member by;
  GameTime until;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("by", self.by);
    field("until", self.until);
  }
};

struct PartyRecord {
  static constexpr RecordType type = RecordType::party;
  RecordId id;
  std::string keeper;  // its sector
  RecordId leader;
  std::vector<Member> members;  // longest in it first
  std::vector<Invitee> invited;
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

struct Invitation {
  RecordId party;
  std::string keeper;
  std::int64_t version = 0;  // of the party, when it was made
  GameTime until;
  bool accepted = false;  // and the party has yet to answer

  bool operator==(const Invitation&) const = default;
  static void fields(auto& self, auto& field) {
    field("party", self.party);
    field("keeper", self.keeper);
    field("version", self.version);
    field("until", self.until);
    field("accepted", self.accepted);
  }
};

// What a player's record knows of parties.
struct Company {
  RecordId party;  // none outside one
  RecordId leader;
  std::vector<Member> members;
  Member invited_by;  // its id is none when no invitation is open
  Invitation invitation;
  std::vector<RecordId> invited;  // by the party, and yet to answer
  std::string keeper;
  std::int64_t version = 0;

  bool operator==(const Company&) const = default;
  static void fields(auto& self, auto& field) {
    field("party", self.party);
    field("leader", self.leader);
    field("members", self.members);
    field("invited_by", self.invited_by);
    field("invitation", self.invitation);
    field("invited", self.invited);
    field("keeper", self.keeper);
    field("version", self.version);
  }
};

// These numbers are stored: add to them, and change none. To decline is to leave.
enum class PartyWish : std::uint8_t { invite = 1, join = 2, leave = 3, expel = 4, promote = 5 };

// Mail from a player to a party. It goes to the keeper, since the party may be gone by then.
struct PartyRequest {
  static constexpr std::string_view kind = "party_request";
  RecordId party;
  PartyWish wish = PartyWish::leave;
  Member from;
  RecordId subject;  // whom to invite, expel or promote

  static void fields(auto& self, auto& field) {
    field("party", self.party);
    field("wish", self.wish);
    field("from", self.from);
    field("subject", self.subject);
  }
};

// Mail from a party to a player: the whole party as it now is, so that the latest news is enough.
struct PartyNews {
  static constexpr std::string_view kind = "party_news";
  PartyRecord party;  // with nobody in it, once it has disbanded
  static void fields(auto& self, auto& field) { field("party", self.party); }
};

}  // namespace yonder
