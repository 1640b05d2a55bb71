// A skirmish while it runs: the scratch memory that its events need, and their order.
#pragma once

#include "sim/combat/arena.h"
#include "sim/far/estimate/skirmish.h"
#include "sim/state/mind.h"

namespace yonder::far {

inline bool is_able(const Body& body) {
  return body.alive() && !body.beaten && body.state != BodyState::evading;
}

class Field : graph::Flags {
 public:
  Field(const World& in, Skirmish& running);
  Field(const Field&) = delete;

  Tick next_event() const;
  void run_next_event();
  // Moves the runners and refills energy and shields. No event may lie before that tick.
  void drift_to(Tick tick);

  Mind mind_of(Body& body) { return {{}, now, body, nullptr, nullptr, skirmish.random, vicinity}; }
  // Null for a body that has none.
  const graph::Graph* graph_of(const Body& body) const;
  void halt_brain(Body& body);
  void notify(Body& body, MindEvent event);
  void strike_down(Body& body);

  const World& world;
  Skirmish& skirmish;
  Moment now;
  Spaces spaces;
  Vicinity vicinity{spaces};
  Neighbours neighbours;
  Events events;
  combat::Arena arena;
  graph::Surroundings surroundings;

 private:
  float read(const graph::Variable& flag) const override { return skirmish.flags[flag.slot]; }
  void write(const graph::Variable& flag, float value) override {
    skirmish.flags[flag.slot] = value;
  }

  void enter_tick(Tick tick);
};

// In turns.cpp: one fighter's choice, and when it next needs to make one.
void take_turn(Field& field, Body& body);

// In blows.cpp: lands all that is due, with the minions and the deaths that follow.
void land_blows(Field& field);

}  // namespace yonder::far
