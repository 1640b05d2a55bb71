// Records are what lasts: all that the database holds, and all that a far cell has.
//
// Each type lists its fields once, in `fields`. That list drives hashing, mail and the binding to
// SQL, where each name is a column. A new field needs a migration, and a test fails without one.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "sim/state/definitions.h"

namespace yonder {

struct World;

// Health as it stood at a moment, so that healing writes nothing. Zero is dead.
struct Health {
  float points = 0;
  GameTime at;

  bool alive() const { return points > 0; }
};

void location_fields(auto& location, auto& field) {
  field("map", location.map);
  field("x", location.position.x);
  field("y", location.position.y);
  field("z", location.position.z);
}

void health_fields(auto& health, auto& field) {
  field("health", health.points);
  field("health_at", health.at);
}

// These numbers are stored: add to them, and change none.
enum class ReceiptKind : std::uint8_t { killed = 1, died = 2, crossed = 3 };

struct Receipt {
  std::int64_t number = 0;  // 1, 2, 3 and so on for each player
  ReceiptKind kind = ReceiptKind::killed;
  GameTime at;
  RecordId death;    // killed, died: the ledger's row
  RecordId other;    // killed: the victim; died: the killer, if any
  std::string text;  // killed: the victim's name; died: the cause; crossed: the map reached

  static void fields(auto& self, auto& field) {
    field("number", self.number);
    field("kind", self.kind);
    field("at", self.at);
    field("death", self.death);
    field("other", self.other);
    field("text", self.text);
  }
};

// By name, so that removing a skill from content strands no player.
struct Cooldown {
  std::string skill;
  GameTime ends;

  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("ends", self.ends);
  }
};

struct PlayerRecord {
  static constexpr RecordType type = RecordType::player;
  RecordId id;
  std::string name;
  KindRef kind;
  Location location;
  Health health;
  std::vector<Cooldown> cooldowns;  // so that neither a gate nor a logout cuts one short
  std::int64_t deaths = 0;
  bool online = false;
  std::int64_t login = 0;  // raised by each login, so that an older stream can do nothing
  std::int64_t last_receipt = 0;
  std::vector<Receipt> receipts;  // those not yet acknowledged

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
    field("kind", self.kind);
    location_fields(self.location, field);
    health_fields(self.health, field);
    field("cooldowns", self.cooldowns);
    field("deaths", self.deaths);
    field("online", self.online);
    field("login", self.login);
    field("last_receipt", self.last_receipt);
    field("receipts", self.receipts);
  }
};

// A claim on a post. The number tells one offer of that post from every other.
struct Appointment {
  RecordId post;
  RoleRef role;
  std::int64_t offer = 0;

  bool operator==(const Appointment&) const = default;
  static void fields(auto& self, auto& field) {
    field("post", self.post);
    field("role", self.role);
    field("offer", self.offer);
  }
};

struct PersonRecord {
  static constexpr RecordType type = RecordType::person;
  RecordId id;
  std::string name;
  KindRef kind;
  PlaceRef home;
  // Where and when they were last off their schedule. Their position since follows from it.
  Location location;
  GameTime located_at;
  Health health;
  GameTime dies_at = never;
  PoolRef pool;  // none unless they are a wanderer
  std::vector<Appointment> appointments;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
    field("kind", self.kind);
    field("home", self.home);
    location_fields(self.location, field);
    field("located_at", self.located_at);
    health_fields(self.health, field);
    field("dies_at", self.dies_at);
    field("pool", self.pool);
    field("appointments", self.appointments);
  }
};

// One slot of a spawn, which one monster after another fills.
struct MonsterRecord {
  static constexpr RecordType type = RecordType::monster;
  RecordId id;
  SpawnRef spawn;
  std::int32_t slot = 0;
  Location location;
  Health health;
  std::int64_t deaths = 0;
  GameTime respawn_at = never;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("spawn", self.spawn);
    field("slot", self.slot);
    location_fields(self.location, field);
    health_fields(self.health, field);
    field("deaths", self.deaths);
    field("respawn_at", self.respawn_at);
  }
};

// Room for one holder of a role.
struct PostRecord {
  static constexpr RecordType type = RecordType::post;
  RecordId id;
  RoleRef role;
  RecordId holder;         // none while it is vacant
  std::int64_t offer = 0;  // the one that is open or held; zero until the post is first offered
  std::int64_t successions = 0;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("role", self.role);
    field("holder", self.holder);
    field("offer", self.offer);
    field("successions", self.successions);
  }
};

struct PoolRecord {
  static constexpr RecordType type = RecordType::pool;
  RecordId id;
  PoolRef pool;
  std::vector<RecordId> members;       // those not yet offered a post, longest waiting first
  std::vector<Appointment> vacancies;  // waiting for a member, oldest first
  std::int64_t newcomers = 0;          // how many it has brought into the world
  GameTime refill_at = never;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("pool", self.pool);
    field("members", self.members);
    field("vacancies", self.vacancies);
    field("newcomers", self.newcomers);
    field("refill_at", self.refill_at);
  }
};

struct Flag {
  std::string name;
  std::string value;  // as content writes it
  GameTime set_at;
  std::string set_by;  // a sector; it settles a tie

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("value", self.value);
    field("set_at", self.set_at);
    field("set_by", self.set_by);
  }
};

// One sector's copy of the world's flags.
struct FlagsRecord {
  static constexpr RecordType type = RecordType::flags;
  RecordId id;
  std::string keeper;       // that sector
  std::vector<Flag> flags;  // those that were ever set, in order of name
  GameTime share_at = never;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("flags", self.flags);
    field("share_at", self.share_at);
  }
};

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

// What an operator asked of a sector, and its answer: the operator's receipt.
struct Act {
  static constexpr RecordType type = RecordType::act;
  RecordId id;
  GameTime at;
  std::string action;
  RecordId subject;
  bool done = false;
  std::string refusal;  // why not
  RecordId result;      // of a kill, the ledger's row

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("at", self.at);
    field("action", self.action);
    field("subject", self.subject);
    field("done", self.done);
    field("refusal", self.refusal);
    field("result", self.result);
  }
};

// What a sector owns and may change.
using Record =
    std::variant<PlayerRecord, PersonRecord, MonsterRecord, PostRecord, PoolRecord, FlagsRecord>;

inline RecordId id_of(const Record& record) {
  return std::visit([](const auto& typed) { return typed.id; }, record);
}

// Names are compared byte for byte.
RecordId player_id(std::string_view name);
RecordId flags_id(std::string_view keeper);
RecordId pool_id(const PoolDef& pool);
// The sector that should own the record, by today's content. None for the flags of one that is
// gone.
SectorRef home_of(const World& world, const Record& record);
PlayerRecord new_player(const World& world, std::string_view name);

}  // namespace yonder
