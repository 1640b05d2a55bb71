// Items exist only in records. They are kept by name, so that an item which content no longer has
// is carried on, unusable, until content has it again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder {

// Of one item in one record. Every client's numbers hold it exactly, a browser's too.
constexpr std::int64_t max_item_count = 1'000'000'000'000'000;

struct Stack {
  std::string item;
  std::int64_t count = 0;

  bool operator==(const Stack&) const = default;
  static void fields(auto& self, auto& field) {
    field("item", self.item);
    field("count", self.count);
  }
};

struct Belongings {
  std::vector<Stack> items;       // in order of name, one entry for each, none empty
  std::vector<std::string> worn;  // one of each of these is worn; it stays among the items
  GameTime stocked_at = never;    // when content last gave it what it should start with or stock

  bool operator==(const Belongings&) const = default;
};

void belongings_fields(auto& belongings, auto& field) {
  field("items", belongings.items);
  field("worn", belongings.worn);
  field("stocked_at", belongings.stocked_at);
}

// These numbers are stored: add to them, and change none.
enum class ContainerSort : std::uint8_t { chest = 1, shop = 2, corpse = 3, pile = 4 };

// A row of the item ledger, which is committed with the records that it changed.
struct Transfer {
  GameTime at;
  RecordId giver;  // none when `reason` names a source
  RecordId taker;  // none when `reason` names a sink
  std::string item;
  std::int64_t count = 0;
  std::string reason;

  static void fields(auto& self, auto& field) {
    field("at", self.at);
    field("giver", self.giver);
    field("taker", self.taker);
    field("item", self.item);
    field("count", self.count);
    field("reason", self.reason);
  }
};

}  // namespace yonder
