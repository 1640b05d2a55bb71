#pragma once

#include <cstdint>
#include <string_view>

#include "sim/state/refs.h"

namespace yonder {

enum class Instruction : std::uint8_t { follow, hold, attack, use_item };

namespace command {

struct Recruit {
  static constexpr std::string_view kind = "recruit";
  RecordId companion;
  static void fields(auto& self, auto& field) { field("companion", self.companion); }
};

struct Dismiss {
  static constexpr std::string_view kind = "dismiss";
  RecordId companion;
  static void fields(auto& self, auto& field) { field("companion", self.companion); }
};

struct Instruct {
  static constexpr std::string_view kind = "instruct";
  RecordId companion;
  Instruction to = Instruction::follow;
  RecordId target;  // of an attack or an item; for an item, none is the companion itself
  ItemRef item;     // of the player's
  static void fields(auto& self, auto& field) {
    field("companion", self.companion);
    field("to", self.to);
    field("target", self.target);
    field("item", self.item);
  }
};

}  // namespace command
}  // namespace yonder
