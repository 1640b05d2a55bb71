// Questions about the ledger of deaths, and their answers. They go by names, since the ledger may
// be older than today's content.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder {

struct Death;
struct World;

enum class Fidelity : std::uint8_t { either, near, far };

// A death must match every part that is given.
struct DeathFilter {
  RecordId victim;
  RecordId killer;
  RecordType sort = RecordType::none;  // of the victim
  std::string victim_name;
  std::string killer_name;
  std::string kind;
  std::string role;
  std::string map;
  std::string place;
  std::string cause;
  Fidelity fidelity = Fidelity::either;
  GameTime since;
  GameTime before = never;
};

// What content and operators call the sorts of victim. Any other name gives none.
std::vector<std::string> sort_names();
RecordType sort_named(const std::string& name);

struct DeathEntry {
  RecordId id;
  GameTime at;
  RecordId victim;
  std::string victim_name;
  std::string kind;
  RecordId killer;
  std::string killer_name;
  std::string cause;
  std::string map;
  Vec3 position{};
  std::string place;
  std::vector<std::string> roles;
  bool near = false;

  bool operator==(const DeathEntry&) const = default;
  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("at", self.at);
    field("victim", self.victim);
    field("victim_name", self.victim_name);
    field("kind", self.kind);
    field("killer", self.killer);
    field("killer_name", self.killer_name);
    field("cause", self.cause);
    field("map", self.map);
    field("position", self.position);
    field("place", self.place);
    field("roles", self.roles);
    field("near", self.near);
  }
};

DeathEntry entry_of(const World& world, const Death& death);
bool matches(const DeathFilter& filter, const DeathEntry& death);

constexpr std::int32_t max_deaths_per_page = 1000;  // a greater limit is cut down to this

struct DeathQuery {
  DeathFilter filter;
  RecordId after;  // the last death of the page before; none for the first page
  std::int32_t limit = 50;
};

struct DeathPage {
  std::int64_t total = 0;          // that match, on all pages
  std::vector<DeathEntry> deaths;  // newest first
  bool more = false;
};

// From a scenario. It is asked once the tick that raised it is committed.
struct LedgerQuestion {
  std::int64_t number = 0;
  DeathQuery query;
};

struct LedgerAnswer {
  std::int64_t number = 0;
  bool failed = false;
  std::int64_t total = 0;
  std::vector<DeathEntry> deaths;

  static void fields(auto& self, auto& field) {
    field("number", self.number);
    field("failed", self.failed);
    field("total", self.total);
    field("deaths", self.deaths);
  }
};

// Which of the monsters' deaths the ledger keeps. It keeps all others for good.
struct Retention {
  GameSpan keep_monsters = 30 * game_day;
  std::vector<std::string> keep_kinds;  // for good
};

constexpr std::uint32_t max_tallies = 256;
constexpr std::size_t max_recent_deaths = 100;  // of one tally in one sector

// Deaths that conditions can ask about, since every sector hears of them.
struct TallyDef {
  std::string name;
  DeathFilter filter;
  GameSpan within;  // zero for all time
};

// One sector's part of a tally. Only that sector raises it, so of two copies the higher is newer.
struct TallyPart {
  std::string tally;
  std::string sector;
  std::int64_t total = 0;
  std::vector<GameTime> recent;  // oldest first; the latest death is always there

  bool operator==(const TallyPart&) const = default;
  static void fields(auto& self, auto& field) {
    field("tally", self.tally);
    field("sector", self.sector);
    field("total", self.total);
    field("recent", self.recent);
  }
};

// What one sector has heard of deaths.
struct NewsRecord {
  static constexpr RecordType type = RecordType::news;
  RecordId id;
  std::string keeper;                 // that sector
  std::vector<TallyPart> parts;       // in order of tally and sector
  std::vector<std::string> unshared;  // tallies that it has raised since it last told the others
  bool is_new = true;                 // it has yet to ask the others what they know
  GameTime share_at = never;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("parts", self.parts);
    field("unshared", self.unshared);
    field("is_new", self.is_new);
    field("share_at", self.share_at);
  }
};

}  // namespace yonder
