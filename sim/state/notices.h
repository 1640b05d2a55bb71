// What single players are told at once. None of it is durable, so none of it is a receipt.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/state/company_commands.h"
#include "sim/state/item_definitions.h"

namespace yonder {

// Its hearers may be in any sector, or in none.
struct ChatLine {
  Channel channel = Channel::say;
  RecordId speaker;
  std::string speaker_name;
  std::string text;
  RecordId to;                    // of a whisper
  std::vector<RecordId> hearers;  // the speaker among them
};

// From an operator. One for the whole world comes from every sector, with the same id.
struct Announcement {
  std::uint64_t id = 0;
  std::string text;
  bool everywhere = false;
};

struct Ware {
  Stack stack;      // a shop lists what it would buy with a count of zero
  Price sells_for;  // each; only in a shop
  Price buys_for;
};

// Of the container that a player has open. It replaces what was told before.
struct Contents {
  RecordId player;
  RecordId container;
  bool open = true;  // false once it is gone or out of reach
  std::vector<Ware> wares;
};

enum class TradeStage : std::uint8_t { asking, asked, open, done, cancelled };

// It replaces what was told before.
struct TradeNews {
  RecordId player;
  RecordId partner;
  TradeStage stage = TradeStage::asking;
  std::int64_t revision = 0;
  std::vector<Stack> own_offer;
  std::vector<Stack> their_offer;
  bool own_accepted = false;
  bool they_accepted = false;
};

}  // namespace yonder
