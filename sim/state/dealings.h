// What a sector remembers of dealings in progress. None of it holds an item, so losing it loses
// nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/belongings.h"

namespace yonder {

// Damage done to a body since it was last whole.
struct Contribution {
  RecordId who;
  float damage = 0;

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("damage", self.damage);
  }
};

// A player has a container open.
struct Viewing {
  RecordId player;
  std::int64_t login = 0;
  RecordId container;
  std::uint64_t told = 0;  // a hash of what the player last heard; zero is nothing

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("login", self.login);
    field("container", self.container);
    field("told", self.told);
  }
};

struct Trader {
  RecordId player;
  std::int64_t login = 0;
  std::vector<Stack> offer;
  bool accepted = false;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("login", self.login);
    field("offer", self.offer);
    field("accepted", self.accepted);
  }
};

// A player is in one at most.
struct Trade {
  Trader asker;
  Trader asked;
  bool open = false;
  Tick lapses = 0;  // unless it is open by then
  std::int64_t revision = 0;

  static void fields(auto& self, auto& field) {
    field("asker", self.asker);
    field("asked", self.asked);
    field("open", self.open);
    field("lapses", self.lapses);
    field("revision", self.revision);
  }
};

struct Dealings {
  std::vector<Viewing> viewings;
  std::vector<Trade> trades;
  std::int64_t revision = 0;  // the last that any trade was given

  static void fields(auto& self, auto& field) {
    field("viewings", self.viewings);
    field("trades", self.trades);
    field("revision", self.revision);
  }
};

}  // namespace yonder
