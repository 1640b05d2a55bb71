// The far model of a fight. It leaps from one event to the next: a choice, a landing, a status's
// turn, a call that is heard. Blows go by combat's own rules, and a fighter's own graph is asked
// whenever its choice could have changed. There are no walls, paths, senses or scenarios.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "sim/state/bodies.h"
#include "sim/state/moment.h"

namespace yonder::far {

constexpr std::size_t max_fighters = 64;  // with onlookers, minions and the dead
constexpr Tick turn_ticks = 4;            // a brain has no more turns than it would near
constexpr Tick no_tick = std::numeric_limits<Tick>::max();

// What a skirmish keeps of a fighter besides its body.
struct Part {
  Tick turn_at = no_tick;
  Tick flees_until = 0;   // by its kind's `far_flee_below`; zero when it is not
  bool heedless = false;  // it takes no turns
  bool involved = false;  // it has fought or been harmed, and so is no onlooker
};

struct Fall {
  Tick tick = 0;
  RecordId victim;
  RecordId killer;  // a minion's summoner stands in for it
  SkillRef skill;   // one of these two is the cause
  StatusRef status;
};

// All of its state, so a copy runs the same course.
struct Skirmish {
  GameTime began;  // at tick 1
  Random random;
  // Copies of the sector's. What graphs write to them stays here.
  std::vector<float> blackboard;
  std::vector<float> flags;

  Tick tick = 1;      // the last that has run
  Tick heated = 1;    // the last at which anybody had an enemy
  bool over = false;  // nobody has, or it has gone on too long
  Bodies bodies;
  std::vector<Part> parts;  // by slot
  Battlefield battlefield;
  std::vector<Fall> falls;

  GameTime time_of(const World& world, Tick at) const;
  Tick tick_at(const World& world, GameTime time) const;
  Moment moment(const World& world) const;
  Part& part_of(const Body& body) { return parts[body.handle.slot]; }

  // It stands by until it has cause to fight.
  Body& add(const World& world, Body body);
  // Takes it out, as if it had vanished.
  void remove(const World& world, BodyHandle handle);
  // It thinks again at its first turn after `after`, if not sooner.
  void rouse(const Body& body, Tick after);
  void rouse_all();
};

// A fighter's health holds from one mark to the next, and it goes straight between them.
struct Mark {
  Tick tick = 0;
  float health = 0;
  Vec3 position{};
};

struct Forecast {
  Skirmish last;                          // as it ends
  std::vector<std::vector<Mark>> tracks;  // by slot, from the tick at which it was made
  std::vector<GameTime> wanted_until;     // by slot: the latest that it comes to
  std::int32_t steps = 0;                 // what it cost, to charge against a tick's budget

  Mark at(std::uint32_t slot, Tick tick) const;
  bool involves(const Body& body) const { return last.parts[body.handle.slot].involved; }
};

// Whether the kind is aggressive, has a skill, and has a graph that can `engage`.
bool starts_fights(const World& world, KindRef kind);

// Runs it to that tick, or to its end.
void advance(const World& world, Skirmish& skirmish, Tick until);
// How it will go if nobody interferes.
Forecast forecast(const World& world, const Skirmish& skirmish);

}  // namespace yonder::far
