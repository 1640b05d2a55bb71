// Records are what lasts: all that the database holds, and all that a far cell has.
//
// Each type lists its fields once, in `fields`. That list drives hashing, mail and the binding to
// SQL, where each name is a column. A new field needs a migration, and a test fails without one.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/rare.h"
#include "sim/state/definitions.h"
#include "sim/state/ledger.h"
#include "sim/state/party.h"
#include "sim/state/posts.h"
#include "sim/state/quest_records.h"
#include "sim/state/receipt.h"
#include "sim/state/routine.h"
#include "sim/state/scenario_records.h"
#include "sim/state/usage.h"
#include "sim/state/vitals.h"
#include "sim/state/world_events.h"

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

// A character.
struct PlayerRecord {
  static constexpr RecordType type = RecordType::player;
  RecordId id;
  std::string account;
  std::string name;
  std::string name_key;  // what names that read alike have in common; unique unless deleted
  std::string looks;     // the client's own bytes, in base64
  bool deleted = false;  // the row stays, since history and mail may name it
  KindRef kind;
  Location location;
  Health health;
  GameTime wanted_until;
  LastingVitals vitals;
  std::int32_t level = 1;
  std::int64_t experience = 0;
  Belongings belongings;
  Company company;
  std::vector<NamedDatum> custom;  // the fields that content declares, once they are set
  std::vector<Usage> usage;
  std::vector<Secret> secrets;        // that they have uncovered, oldest first
  std::vector<JournalEntry> journal;  // one for each quest that they have begun, the latest last
  std::int64_t deaths = 0;
  GameTime muted_until;
  std::string mute_reason;
  bool online = false;
  std::int64_t login = 0;         // raised by each login, so that an older stream can do nothing
  std::uint64_t ticket = 0;       // of that login, by which the gateway that asked for it knows it
  GameTime queued_at = never;     // while logged in and waiting for room, and so not yet online
  std::int64_t last_command = 0;  // the highest id of a command that was accepted
  std::int64_t last_receipt = 0;
  std::vector<Receipt> receipts;  // those not yet acknowledged

  bool logged_in() const { return online || queued_at != never; }

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("account", self.account);
    field("name", self.name);
    field("name_key", self.name_key);
    field("looks", self.looks);
    field("deleted", self.deleted);
    field("kind", self.kind);
    location_fields(self.location, field);
    health_fields(self.health, field);
    field("wanted_until", self.wanted_until);
    field("vitals", self.vitals);
    field("level", self.level);
    field("experience", self.experience);
    belongings_fields(self.belongings, field);
    field("company", self.company);
    field("custom", self.custom);
    field("usage", self.usage);
    field("secrets", self.secrets);
    field("journal", self.journal);
    field("deaths", self.deaths);
    field("muted_until", self.muted_until);
    field("mute_reason", self.mute_reason);
    field("online", self.online);
    field("login", self.login);
    field("ticket", self.ticket);
    field("queued_at", self.queued_at);
    field("last_command", self.last_command);
    field("last_receipt", self.last_receipt);
    field("receipts", self.receipts);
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
  GameTime wanted_until;
  GameTime dies_at = never;
  PoolRef pool;         // none unless they are a wanderer
  bool beaten = false;  // as of `health`; it ends when that is full again
  std::vector<Appointment> appointments;
  RareList<CarriedScenario> scenarios;
  Rare<Affairs> affairs;
  Rare<Progress> progress;
  Belongings belongings;

  RecordId patron() const { return affairs ? affairs->patron : RecordId{}; }

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
    field("kind", self.kind);
    field("home", self.home);
    location_fields(self.location, field);
    field("located_at", self.located_at);
    health_fields(self.health, field);
    field("wanted_until", self.wanted_until);
    field("dies_at", self.dies_at);
    field("pool", self.pool);
    field("beaten", self.beaten);
    field("appointments", self.appointments);
    field("affairs", self.affairs);
    field("scenarios", self.scenarios);
    field("progress", self.progress);
    belongings_fields(self.belongings, field);
  }
};

// One slot of a spawn, which one monster after another fills. A monster that an operator made has
// no spawn, and one life.
struct MonsterRecord {
  static constexpr RecordType type = RecordType::monster;
  RecordId id;
  SpawnRef spawn;  // may be none
  std::int32_t slot = 0;
  KindRef kind;  // of its present life, when that is not its spawn's own; may be none
  Location location;
  Health health;
  GameTime wanted_until;
  std::int64_t deaths = 0;
  GameTime respawn_at = never;
  bool in_reserve = false;  // empty, with no time to respawn, until its spawn group picks it
  std::vector<CarriedScenario> scenarios;  // of its present life
  Rare<Vec3> lair;                         // of one with no spawn

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("spawn", self.spawn);
    field("slot", self.slot);
    field("kind", self.kind);
    location_fields(self.location, field);
    health_fields(self.health, field);
    field("wanted_until", self.wanted_until);
    field("deaths", self.deaths);
    field("respawn_at", self.respawn_at);
    field("in_reserve", self.in_reserve);
    field("lair", self.lair);
    field("scenarios", self.scenarios);
  }
};

// A chest or a shop that content places, or a corpse or a pile, which is removed when it is empty
// or its time is up.
struct ContainerRecord {
  static constexpr RecordType type = RecordType::container;
  RecordId id;
  ContainerSort sort = ContainerSort::chest;
  std::string name;  // of a chest or a shop, its definition's; of a corpse, whose it is
  Location location;
  Belongings belongings;
  std::vector<RecordId> claimants;  // nobody else may take from it before `free_at`
  GameTime free_at;
  GameTime ends_at = never;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("sort", self.sort);
    field("name", self.name);
    location_fields(self.location, field);
    belongings_fields(self.belongings, field);
    field("claimants", self.claimants);
    field("free_at", self.free_at);
    field("ends_at", self.ends_at);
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

// What a sector owns and may change.
using Record = std::variant<PlayerRecord, PersonRecord, MonsterRecord, PostRecord, PoolRecord,
                            FlagsRecord, ContainerRecord, PartyRecord, EventRecord, NewsRecord,
                            ScenarioRecord, GazetteRecord, RoundRecord, InquestRecord>;

RecordId id_of(const Record& record);

// `earlier` counts the deleted characters that had the name.
RecordId player_id(std::string_view name_key, std::int64_t earlier = 0);
// Of each monster that a SpawnOrder makes.
RecordId spawned_id(RecordId act, std::int32_t index);
RecordId flags_id(std::string_view keeper);
RecordId scenario_id(std::string_view keeper, const ScenarioDef& scenario);
RecordId event_id(const EventDef& event);
RecordId pool_id(const PoolDef& pool);
RecordId founder_id(const PersonDef& founder);
RecordId post_id(const RoleDef& role, const PersonDef& founder);
// The sector that should own the record, by today's content. None when it has a keeper, which is
// gone.
SectorRef home_of(const World& world, const Record& record);
PlayerRecord new_player(const World& world, std::string_view name);

}  // namespace yonder
