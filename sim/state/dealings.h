// What a sector remembers of dealings in progress. None of it holds an item, so losing it loses
// nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/ids.h"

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

struct Dealings {
  std::int64_t revision = 0;  // the last that any trade was given

  static void fields(auto& self, auto& field) { field("revision", self.revision); }
};

}  // namespace yonder
