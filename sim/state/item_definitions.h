// Items, and the places where they enter and leave the world.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/space/atlas.h"
#include "sim/state/belongings.h"
#include "sim/state/stats.h"

namespace yonder {

struct Price {
  ItemRef currency;  // none for what is not bought or sold
  std::int64_t amount = 0;
};

struct ItemDef {
  std::string name;
  bool currency = false;            // takes no room
  std::int64_t stack = 1;           // how many fit in one unit of room
  std::string slot;                 // where it is worn; may be empty
  std::vector<Modifier> modifiers;  // while it is worn
  SkillRef use;                     // may be none
  Price price;
};

struct LootDef {
  std::string name;
};

// A chest or a shop.
struct ContainerDef {
  std::string name;
  ContainerSort sort = ContainerSort::chest;
  Location location;
};

// What a kind carries, and what it leaves behind.
struct Spoils {
  std::int32_t capacity = 20;  // in stacks
};

// The world's settings, from the `items` section of world.yaml.
struct ItemRules {
  float reach_m = 3;  // for containers and trades
};

}  // namespace yonder
