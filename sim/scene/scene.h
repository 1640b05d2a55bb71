// A scene: actors placed in a world, what its players do, and what should come of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "sim/state/inputs.h"
#include "sim/state/refusal.h"
#include "sim/state/world.h"

namespace yonder::scene {

using ActorRef = Ref<struct Actor>;

struct Actor {
  enum class Part : std::uint8_t {
    player,
    monster,
    person,     // one of the world's own
    holder,     // whoever has the role at the moment
    performer,  // whoever has a part in a quest
  };
  std::string name;
  Part part = Part::player;
  KindRef kind;
  Ref<PersonDef> person;
  RoleRef role;
  QuestRef quest;
  PartRef in_quest;
  ActorRef cast_for;  // the player whose own quest it is; may be none
  std::optional<Location> at;
  float health = 1;
  GameSpan respawn;
  std::string pack;  // of a monster that the scene places; may be empty
  SquadRef squad;    // that its pack is; may be none
  SpawnRef spawn;    // of one of the world's own
  std::int32_t slot = 0;
  std::int32_t level = 1;         // of a player
  Language language = 0;          // likewise
  std::optional<Belongings> kit;  // in place of the one that a player's kind has
};

// A fixed point, or wherever an actor is.
using Mark = std::variant<Location, ActorRef>;

// Actors and events are both described by these, such as "state: evading" or "by: wolf".
struct Detail {
  std::string key;
  std::string value;
  auto operator<=>(const Detail&) const = default;
};

struct Range {
  double least = 0;
  double most = 0;

  bool holds(double value) const { return value >= least && value <= most; }
};

// A number about an actor, and the bounds that it should keep.
struct Measure {
  enum class Of : std::uint8_t {
    health,
    shield,
    energy,
    level,
    experience,
    minions,
    item,
    stacks,
    threat
  };
  Of of = Of::health;
  Range range;
  std::string name;  // of the item, the status, or the actor whose threat it is
};

// Holds when all that it names does.
struct Check {
  int line = 0;
  std::string text;  // as it was written
  ActorRef actor;    // none when it is about an event
  std::vector<Detail> details;
  std::vector<Measure> measures;
  std::optional<Range> amount;  // of an event
  std::optional<Range> times;   // that it has happened in the whole scene
  std::vector<NamedDatum> fields;
  std::optional<Mark> from;
  Range distance_m;
  std::optional<graph::Graph> condition;
};

// A chest or a shop by its name, the corpse of an actor, or else a pile.
struct Source {
  ContainerRef container;
  ActorRef corpse;
};

namespace step {

// A player's command. The scene fails unless the answer is `refusal`.
struct Order {
  ActorRef player;
  command::Action action;
  std::optional<Mark> goal;  // of a MoveTo
  ActorRef target;           // of a skill, an item or talk; may be none
  Refusal refusal = Refusal::none;
  Source source;                                           // of a command on a container
  std::vector<std::pair<std::string, ActorRef>> entities;  // among a Custom's arguments
  ActorRef companion;
  LineRef question;  // that a Reply is to; none is whichever was asked last
};
// Uses the skill whenever it is ready, until the player is told to stop.
struct KeepUsing {
  ActorRef player;
  SkillRef skill;
  ActorRef target;  // may be none
  std::optional<Check> when;
  std::optional<Check> unless;
};
// The first invites the rest, and they accept.
struct FormParty {
  std::vector<ActorRef> players;
};
// Closes in and strikes, until the target dies or the player is told something else.
struct Attack {
  ActorRef player;
  ActorRef target;
};
// Keeps up with the leader, through portals too, until the player is told something else.
struct Follow {
  ActorRef player;
  ActorRef leader;
};
// Walks to a portal that leads to the map, and through it.
struct Enter {
  ActorRef player;
  MapRef map;
};
struct LogIn {
  ActorRef player;
};
// An operator's order, whose act is yet to be numbered.
struct Operate {
  ActorRef subject;
  std::variant<KillOrder, InterruptOrder, SignalOrder, AttachOrder> order;
};
struct StartEvent {
  EventRef event;
};
struct StartQuest {
  QuestRef quest;
  ActorRef player;  // none for the world's run
};

// As after a crash: the sector starts again from its records.
struct Restart {
  SectorRef sector;
};
struct PinCells {
  std::vector<Pin> pins;
};
struct Wait {
  Tick ticks = 0;
};
// Lets the calendar run with nobody watching.
struct Skip {
  GameSpan span;
};
struct Expect {
  Check check;
  Tick within_ticks = 0;
};
struct Forbid {
  Check check;
  Tick for_ticks = 0;
};

}  // namespace step

struct Step {
  int line = 0;
  std::variant<step::Order, step::KeepUsing, step::FormParty, step::Attack, step::Follow,
               step::Enter, step::LogIn, step::Operate, step::StartEvent, step::StartQuest,
               step::Restart, step::PinCells, step::Wait, step::Skip, step::Expect, step::Forbid>
      action;
};

// A stat that a kind has for one scene only.
struct StatOverride {
  KindRef kind;
  StatRef stat;
  float value = 0;
};

struct Scene {
  std::string name;
  std::string file;
  std::vector<std::uint64_t> seeds;
  float must_pass = 1;  // the share of those with which it must
  GameTime start;
  bool with_people = false;  // those of the world, beside the actors
  bool with_monsters = false;
  bool with_pools = false;
  std::vector<Flag> flags;  // as the world starts, in order of name
  std::vector<StatOverride> stats;
  std::vector<std::int32_t> caps;  // by SectorRef; empty for the world's own
  float scatter_m = 0;             // how far from its `at` each seed may put a monster
  bool thrifty = false;
  Catalog<Actor> actors;
  std::vector<Check> never;
  std::vector<Step> steps;
};

// As scenes and timelines spell them, in the order of their enums.
const std::vector<std::string>& area_names();
const std::vector<std::string>& state_names();
const std::vector<std::string>& refusal_names();
const std::vector<std::string>& question_end_names();

}  // namespace yonder::scene
