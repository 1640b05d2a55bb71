// What people know. A sector makes *rounds*, at each of which it notes who is where, and people who
// are together pass on their news. All of it goes by names, so content may change under it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

constexpr std::int64_t max_rounds = 200;   // that a sector keeps
constexpr std::size_t max_company = 10;    // whom somebody remembers of one round
constexpr std::size_t max_rumours = 8;     // in one head
constexpr std::size_t max_alibis = 4;      // likewise
constexpr std::size_t max_unfound = 256;   // corpses in a sector
constexpr std::size_t max_informers = 64;  // in a sector

// The ways in which a person answers an inquiry.
enum class Telling : std::uint8_t {
  was_at,
  was_abroad,
  was_asleep,
  saw,
  saw_many,
  saw_nobody,
  forgot,
  saw_killing,
  heard_of_killing,
  knows_of_body,
  no_news,
};

struct KnowledgeRules {
  std::vector<SectorRef> sectors;  // none in a world whose people know nothing
  GameSpan every = game_hour;      // between rounds
  GameSpan memory = 2 * game_day;  // of whereabouts
  float sight_m = 15;
  std::vector<ActivityRef> unaware;
  GameSpan news_lasts = 4 * game_day;  // for one who saw it; each retelling halves that
  std::int32_t retellings = 3;
  float gossip = 0.5F;  // the chance that news passes to a listener at one round
  std::vector<RoleRef> guards;
  GameSpan wanted_for = game_day;
  GameSpan found_corpse_lasts = 6 * game_hour;
  std::vector<LineRef> lines;  // by Telling
};

struct Acquaintance {
  RecordId id;
  std::string name;
  bool operator==(const Acquaintance&) const = default;
  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
  }
};

struct Sighted {
  RecordId id;
  std::string name;
  bool aware = true;
  bool hiding = false;  // they were playing a secret role
  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("name", self.name);
    field("aware", self.aware);
    field("hiding", self.hiding);
  }
};

struct Gathering {
  std::string map;
  std::string place;            // empty for those in none, who are not together
  std::vector<Sighted> people;  // in order of id
  static void fields(auto& self, auto& field) {
    field("map", self.map);
    field("place", self.place);
    field("people", self.people);
  }
};

// One of a ring, which a later round takes over.
struct RoundRecord {
  static constexpr RecordType type = RecordType::round;

  RecordId id;
  std::string keeper;  // its sector
  GameTime at;
  std::vector<Gathering> gatherings;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("at", self.at);
    field("gatherings", self.gatherings);
  }
};

// One person's share of a round, or of several in a row that were alike.
struct Recollection {
  GameTime first;
  GameTime last;
  std::string map;
  std::string place;
  bool aware = true;
  bool hiding = false;
  std::vector<Acquaintance> company;
  bool crowded = false;  // there were more than they remember
  bool operator==(const Recollection&) const = default;
  static void fields(auto& self, auto& field) {
    field("first", self.first);
    field("last", self.last);
    field("map", self.map);
    field("place", self.place);
    field("aware", self.aware);
    field("hiding", self.hiding);
    field("company", self.company);
    field("crowded", self.crowded);
  }
};

// Where somebody says that they were.
struct Alibi {
  GameTime from;
  GameTime to;
  std::string place;
  static void fields(auto& self, auto& field) {
    field("from", self.from);
    field("to", self.to);
    field("place", self.place);
  }
};

// News of a killing that was seen, or of a body that was found.
struct Rumour {
  RecordId death;  // the ledger's row
  GameTime at;     // of the killing, or of the finding
  std::string place;
  std::string victim;
  Acquaintance culprit;         // none when only the body was seen
  std::int32_t retellings = 0;  // zero for one who saw it
  bool reported = false;        // by this witness, to a guard
  static void fields(auto& self, auto& field) {
    field("death", self.death);
    field("at", self.at);
    field("place", self.place);
    field("victim", self.victim);
    field("culprit", self.culprit);
    field("retellings", self.retellings);
    field("reported", self.reported);
  }
};

struct UnfoundCorpse {
  RecordId container;
  RecordId victim;
  RecordId killer;  // who does not count as finding it; may be none
  Rumour news;
  static void fields(auto& self, auto& field) {
    field("container", self.container);
    field("victim", self.victim);
    field("killer", self.killer);
    field("news", self.news);
  }
};

// A witness who is making for a guard.
struct Informer {
  RecordId person;
  GameTime gives_up_at;
  static void fields(auto& self, auto& field) {
    field("person", self.person);
    field("gives_up_at", self.gives_up_at);
  }
};

// What one sector has yet to come to light. Its due time also brings the rounds.
struct InquestRecord {
  static constexpr RecordType type = RecordType::inquest;

  RecordId id;
  std::string keeper;
  std::vector<UnfoundCorpse> unfound;  // oldest first
  std::vector<Informer> informers;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("unfound", self.unfound);
    field("informers", self.informers);
  }
};

// To a player or a person, whom a witness has named to a guard.
struct Warrant {
  static constexpr std::string_view kind = "warrant";
  GameTime until;
  static void fields(auto& self, auto& field) { field("until", self.until); }
};

enum class Inquiry : std::uint8_t { whereabouts, company, news };

}  // namespace yonder
