// What bots do. An errand takes a bot somewhere, so it runs one at a time. A habit needs no legs,
// and has its turn in the middle of any errand.
#pragma once

#include <memory>

#include "tools/bots/legs.h"

namespace yonder::bots {

class Errand {
 public:
  virtual ~Errand() = default;

  // Looks for something to do, and says how long that may take.
  virtual std::optional<Elapsed> begin(const Turn& turn) = 0;
  // Whether there is no more to do. It may have ended well or badly.
  virtual bool over(const Turn& turn) = 0;
  virtual Decision carry_on(const Turn& turn, Legs& legs) = 0;
  // Its last command was refused. Says whether it can still go on.
  virtual bool bear(const Turn& turn, v1::RefusalReason refusal) = 0;
  // It is stuck or out of time, or could not bear a refusal.
  virtual void give_up(const Turn&) {}
};

class Habit {
 public:
  virtual ~Habit() = default;

  virtual Decision act(const Turn& turn) = 0;
};

std::unique_ptr<Errand> defending();  // fighting.cpp
std::unique_ptr<Errand> hunting();
std::unique_ptr<Errand> rummaging();   // rummaging.cpp: corpses, piles, chests and shops
std::unique_ptr<Errand> travelling();  // roaming.cpp
std::unique_ptr<Errand> crossing();
std::unique_ptr<Errand> strolling();

std::unique_ptr<Habit> trading();      // trading.cpp
std::unique_ptr<Habit> keeping_kit();  // kit.cpp: wearing, using and dropping
std::unique_ptr<Habit> chatting();     // company.cpp
std::unique_ptr<Habit> banding();
std::unique_ptr<Habit> performing();  // performing.cpp: content's own commands
std::unique_ptr<Habit> conversing();  // conversing.cpp: talk, and replies to questions

// The monster that is least trouble, if there is one that the bot can fight.
const v1::Entity* choose_prey(const Turn& turn);

}  // namespace yonder::bots
