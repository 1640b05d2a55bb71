// Items, and the places where they enter and leave the world.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/space/atlas.h"
#include "sim/state/belongings.h"
#include "sim/state/stats.h"

namespace yonder {

// A share of an amount of money, in hundredths of a percent, so that prices are exact.
struct Rate {
  static constexpr std::int64_t whole = 10'000;
  std::int64_t parts = 0;
};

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
  bool consumed = true;             // by its use
  std::int32_t level = 1;           // that a player needs to wear or use it
  Price price;
};

// An item, another table, a choice among entries, or (within a choice) nothing.
struct LootEntry {
  ItemRef item;
  LootRef table;
  std::vector<LootEntry> one_of;
  float chance = 1;
  std::int64_t weight = 1;  // within a choice
  // How many of the item, or how many times the table or the choice is rolled.
  std::int64_t least = 1;
  std::int64_t most = 1;
};

struct LootDef {
  std::string name;
  std::vector<LootEntry> entries;  // each is rolled
};

struct ListedPrice {
  ItemRef item;
  Price price;
};

// A chest or a shop.
struct ContainerDef {
  std::string name;
  ContainerSort sort = ContainerSort::chest;
  Location location;
  std::int32_t capacity = 20;  // in stacks
  std::vector<Stack> stock;    // a shop's till too
  LootRef loot;                // may be none
  GameSpan restock;            // zero is never

  Rate charges{Rate::whole};
  Rate pays{Rate::whole / 2};
  std::vector<ListedPrice> prices;  // in place of the items' own
  std::vector<ItemRef> buys;
  bool buys_anything = false;
};

// What a kind carries, and what it leaves behind.
struct Spoils {
  std::int32_t capacity = 20;  // in stacks
  std::vector<Stack> carries;  // with what it wears
  std::vector<ItemRef> wears;
  LootRef loot;  // may be none
  std::int64_t experience = 0;
  float experience_scaling = 0.1F;  // more for each level that it is above its killer

  // Of a player.
  Rate drops_money;
  float drops_items = 0;  // the chance for each item
  float drops_worn = 0;
};

// The world's settings, from the `items` section of world.yaml.
struct ItemRules {
  float reach_m = 3;  // for containers
  float trade_reach_m = 10;
  Tick proposal_ticks = 30 * ticks_per_second;
  ItemRef money;                   // of a price that names no currency; may be none
  std::vector<std::string> slots;  // empty allows any

  Tick corpse_ticks = 300 * ticks_per_second;
  Tick player_corpse_ticks = 1800 * ticks_per_second;
  Tick pile_ticks = 300 * ticks_per_second;
  Tick claim_ticks = 60 * ticks_per_second;
  std::int32_t pile_capacity = 20;
  std::int32_t most_corpses = 1000;  // in one sector
  std::int32_t most_piles = 1000;

  float least_credit = 0.5F;  // the share of the damage that players must deal
  float share_range_m = 60;
  float party_bonus = 0.1F;    // more experience for each further member
  float experience_limit = 2;  // of the scaling by level
};

}  // namespace yonder
