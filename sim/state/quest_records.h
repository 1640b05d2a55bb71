// What lasts of quests. All of it goes by names, so content may change under it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/affairs.h"

namespace yonder {

constexpr std::size_t max_open_quests = 32;  // for one player
constexpr std::size_t max_statements = 16;   // in one entry of a journal
constexpr std::size_t max_obituaries = 256;  // in a gazette

struct Obituary {
  RecordId person;
  std::string name;
  GameTime at = never;
  std::string cause;
  std::string place;
  static void fields(auto& self, auto& field) {
    field("person", self.person);
    field("name", self.name);
    field("at", self.at);
    field("cause", self.cause);
    field("place", self.place);
  }
};

// Whoever plays a part.
struct Performer {
  std::string part;
  RecordId person;
  std::string name;
  std::string title;
  std::string role;  // from which they were drawn
  Obituary death;
  std::vector<Lock> locks;  // that a run has put on the part, for whoever is cast next
  bool joined = false;      // the run gave them the part's role, and will take it back

  bool is_dead() const { return death.at != never; }

  static void fields(auto& self, auto& field) {
    field("part", self.part);
    field("person", self.person);
    field("name", self.name);
    field("title", self.title);
    field("role", self.role);
    field("death", self.death);
    field("locks", self.locks);
    field("joined", self.joined);
  }
};

struct QuestCast {
  std::vector<Performer> performers;
  std::int64_t draws = 0;  // so far; every roll derives from this
  static void fields(auto& self, auto& field) {
    field("performers", self.performers);
    field("draws", self.draws);
  }
};

// The present run of a quest of the world's, or else the last.
struct QuestRun {
  std::string quest;
  std::int64_t number = 0;   // zero until it has run
  std::int64_t version = 0;  // of two copies, the higher holds
  bool going_on = false;
  bool open = false;  // to players
  GameTime began_at = never;
  GameTime ends_at = never;
  std::string ending;
  std::string why;  // it ended, or last failed to start
  QuestCast cast;
  std::int32_t step = 0;  // of the plot
  GameTime step_since;
  GameTime tried_at = never;  // to start by itself

  static void fields(auto& self, auto& field) {
    field("quest", self.quest);
    field("number", self.number);
    field("version", self.version);
    field("going_on", self.going_on);
    field("open", self.open);
    field("began_at", self.began_at);
    field("ends_at", self.ends_at);
    field("ending", self.ending);
    field("why", self.why);
    field("cast", self.cast);
    field("step", self.step);
    field("step_since", self.step_since);
    field("tried_at", self.tried_at);
  }
};

// The last holder of a post to have died.
struct Predecessor {
  RecordId post;
  std::string role;
  Obituary death;
  static void fields(auto& self, auto& field) {
    field("post", self.post);
    field("role", self.role);
    field("death", self.death);
  }
};

struct GazetteIssue {
  std::vector<QuestRun> runs;
  std::vector<Obituary> obituaries;  // oldest first
  std::vector<Predecessor> predecessors;
  static void fields(auto& self, auto& field) {
    field("runs", self.runs);
    field("obituaries", self.obituaries);
    field("predecessors", self.predecessors);
  }
};

// One sector's copy of what quests need to know of the whole world. Only a quest's own sector
// changes its run.
struct GazetteRecord {
  static constexpr RecordType type = RecordType::gazette;

  RecordId id;
  std::string keeper;  // that sector
  GazetteIssue known;
  bool is_new = false;  // it has yet to ask the others what they know

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("known", self.known);
    field("is_new", self.is_new);
  }
};

// To a sector.
struct GazetteNews {
  static constexpr std::string_view kind = "gazette_news";
  GazetteIssue issue;
  std::string asker;  // a new sector; usually empty
  static void fields(auto& self, auto& field) {
    field("issue", self.issue);
    field("asker", self.asker);
  }
};

// To a player, or to the sector of a quest of the world's.
struct QuestOrder {
  static constexpr std::string_view kind = "quest_order";
  RecordId act;
  std::string quest;
  bool ends = false;
  std::string ending;  // empty for the one in which it fails
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("quest", self.quest);
    field("ends", self.ends);
    field("ending", self.ending);
  }
};

struct Headway {
  std::string objective;
  bool done = false;
  std::int32_t count = 0;
  std::vector<RecordId> people;  // talked to, or the one who is being escorted
  GameTime apart_since = never;  // from that one
  static void fields(auto& self, auto& field) {
    field("objective", self.objective);
    field("done", self.done);
    field("count", self.count);
    field("people", self.people);
    field("apart_since", self.apart_since);
  }
};

// What somebody answered when a quest had them testify.
struct Statement {
  Acquaintance speaker;
  std::string line;
  std::string time;  // the rest are the line's parameters
  std::string day;
  std::string place;
  std::string people;
  std::string victim;
  bool operator==(const Statement&) const = default;
  static void fields(auto& self, auto& field) {
    field("speaker", self.speaker);
    field("line", self.line);
    field("time", self.time);
    field("day", self.day);
    field("place", self.place);
    field("people", self.people);
    field("victim", self.victim);
  }
};

// One player's latest try at a quest.
struct JournalEntry {
  std::string quest;
  std::int64_t number = 0;  // of the world's run, or of the player's tries
  std::string stage;
  GameTime began_at;
  GameTime ended_at = never;
  std::string ending;  // empty when it was abandoned
  bool ever_succeeded = false;
  QuestCast cast;
  std::int64_t version = 0;  // of the run that the cast was copied from
  std::vector<Headway> headway;
  std::vector<std::string> clues;
  std::vector<Statement> statements;

  bool is_open() const { return ended_at == never; }

  static void fields(auto& self, auto& field) {
    field("quest", self.quest);
    field("number", self.number);
    field("stage", self.stage);
    field("began_at", self.began_at);
    field("ended_at", self.ended_at);
    field("ending", self.ending);
    field("ever_succeeded", self.ever_succeeded);
    field("cast", self.cast);
    field("version", self.version);
    field("headway", self.headway);
    field("clues", self.clues);
    field("statements", self.statements);
  }
};

enum class QuestChange : std::uint8_t { began, stage, objective, clue, recast, ended, abandoned };

}  // namespace yonder
