// A scene: actors placed in a world, what its players do, and what should come of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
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
    person,  // one of the world's own
    holder,  // whoever has the role at the moment
  };
  std::string name;
  Part part = Part::player;
  KindRef kind;
  Ref<PersonDef> person;
  RoleRef role;
  std::optional<Location> at;
  float health = 1;
  GameSpan respawn;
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
  float least = 0;
  float most = 0;
};

// Holds when all that it names does.
struct Check {
  int line = 0;
  std::string text;  // as it was written
  ActorRef actor;    // none when it is about an event
  std::vector<Detail> details;
  std::optional<Range> health;
  std::optional<Mark> from;
  Range distance_m;
  std::optional<graph::Graph> condition;
};

namespace step {

// A player's command. The scene fails unless the answer is `refusal`.
struct Order {
  ActorRef player;
  command::Action action;
  std::optional<Mark> goal;  // of a MoveTo
  ActorRef target;           // of a UseSkill
  Refusal refusal = Refusal::none;
};
// Closes in and strikes, until the target dies or the player is told something else.
struct Attack {
  ActorRef player;
  ActorRef target;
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
  std::variant<KillOrder, InterruptOrder, SignalOrder> order;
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
  std::variant<step::Order, step::Attack, step::Enter, step::LogIn, step::Operate, step::PinCells,
               step::Wait, step::Skip, step::Expect, step::Forbid>
      action;
};

struct Scene {
  std::string name;
  std::string file;
  std::vector<std::uint64_t> seeds;  // it must pass with each
  GameTime start;
  bool with_people = false;  // those of the world, beside the actors
  bool with_monsters = false;
  std::vector<Flag> flags;  // as the world starts, in order of name
  Catalog<Actor> actors;
  std::vector<Check> never;
  std::vector<Step> steps;
};

// As scenes and timelines spell them, in the order of their enums.
const std::vector<std::string>& state_names();
const std::vector<std::string>& refusal_names();

}  // namespace yonder::scene
