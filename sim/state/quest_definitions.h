// Quests as content defines them. A quest names roles and *parts*, never people. Its stages,
// objectives and dialogue are each player's own, and a quest of the world's also has a *plot*.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/catalog.h"
#include "sim/core/dates.h"
#include "sim/state/belongings.h"
#include "sim/state/knowledge.h"
#include "sim/state/refs.h"

namespace yonder {

struct Condition;
using QuestRef = Ref<struct QuestDef>;
using PartRef = Ref<struct PartDef>;
using StageRef = Ref<struct StageDef>;
using EndingRef = Ref<struct EndingDef>;
using ClueRef = Ref<struct ClueDef>;
using ExchangeRef = Ref<struct ExchangeDef>;

struct WeightedRole {
  RoleRef role;
  std::int32_t weight = 1;
};

struct PartDef {
  enum class IfDead : std::uint8_t { recast, carry_on, end };

  std::string name;
  std::vector<WeightedRole> from;
  std::shared_ptr<const Condition> where;  // may be null
  IfDead if_dead = IfDead::end;
  EndingRef ending;  // for IfDead::end
  PartRef like;      // of a decoy; may be none
  RoleRef routine;   // either may be none
  RoleRef role;
  bool doomed = false;  // the plot kills them
};

// Any holder of a role, or else those who play some parts.
struct Whom {
  RoleRef role;
  std::vector<PartRef> parts;
};

// What a parameter of a quest's text stands for. Of a role, it is about a holder who has died.
struct Mention {
  enum class Of : std::uint8_t { player, self, name, title, cause, died_at, died_on, died_in };
  Of of = Of::name;
  Whom whom;
};

// What befalls one player, in this order. Each ref may be none.
struct Upshot {
  bool begins = false;
  std::vector<Stack> takes;
  std::vector<Stack> gives;
  std::int64_t experience = 0;
  LineRef line;
  std::optional<Inquiry> testimony;
  PartRef testimony_about;  // the hour of whose death
  std::vector<ClueRef> clues;
  PartRef uncovers;
  StageRef stage;
  EndingRef ending;
};

struct ObjectiveDef {
  enum class Sort : std::uint8_t { kill, bring, reach, talk, escort };

  std::string name;
  StageRef stage;
  Sort sort = Sort::talk;
  LineRef text;
  bool optional = false;
  Whom whom;
  KindRef kind;  // to kill, in place of `whom`
  std::int32_t count = 1;
  std::vector<Stack> items;
  PlaceRef from;
  PlaceRef place;
  float within_m = 15;  // of whoever is escorted
  Upshot upshot;
};

struct StageDef {
  std::string name;
  LineRef text;
  Upshot upshot;  // of its last objective that is not optional
};

struct EndingDef {
  std::string name;
  LineRef text;
  bool success = false;
  Upshot upshot;
};

struct ClueDef {
  std::string name;
  LineRef text;
};

struct ChoiceDef {
  std::shared_ptr<const Condition> when;  // may be null
  Upshot upshot;
  std::vector<ExchangeRef> then;  // the first that suits
};

// One turn of a dialogue.
struct ExchangeDef {
  std::string name;
  std::optional<Whom> with;      // set on one that a conversation may open with
  bool offer = false;            // it opens before the quest is begun, and not after
  std::vector<StageRef> stages;  // in which it opens; none is any
  std::shared_ptr<const Condition> when;
  LineRef line;  // may be none
  Upshot upshot;
  std::vector<ChoiceDef> choices;  // by the line's answers
  std::vector<ExchangeRef> then;   // of one with no choices
};

struct PlotStep {
  enum class Sort : std::uint8_t { lock, release, wait, gather, kill, lie, await_finding, open };

  Sort sort = Sort::wait;
  std::vector<PartRef> parts;
  PartRef by;
  PlaceRef place;
  ActivityRef activity;
  RoleRef routine;
  std::int32_t priority = 0;
  GameSpan span;                  // of a lock, a wait or a lie, or the most to wait
  std::optional<GameSpan> until;  // a time of day
  std::string cause;
};

struct QuestStart {
  GameSpan at;  // since midnight
  DayFilter days;
  std::shared_ptr<const Condition> when;  // may be null
  GameSpan rest;                          // after a run
};

struct QuestDef {
  enum class Repeat : std::uint8_t { no, after_failure, always };

  std::string name;
  LineRef title;
  bool of_the_world = false;
  SectorRef sector;  // where it is cast; may be none for one with no parts
  Repeat repeat = Repeat::after_failure;
  GameSpan lasts;  // zero is for ever
  EndingRef fails;
  std::optional<QuestStart> starts;
  Catalog<PartDef> parts;
  std::vector<PlotStep> plot;
  Catalog<StageDef> stages;  // it begins with the first
  Catalog<ObjectiveDef> objectives;
  Catalog<ClueDef> clues;
  Catalog<ExchangeDef> dialogue;
  Catalog<EndingDef> endings;
  // Clients are sent parameters' names, so a text has {p0} where content wrote {culprit}.
  std::vector<Mention> mentions;
};

}  // namespace yonder
