#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/state/belongings.h"
#include "sim/state/refs.h"

namespace yonder::command {

constexpr std::size_t max_items_in_offer = 16;

// Asks what a container holds, and to be told as that changes.
struct Open {
  static constexpr std::string_view kind = "open";
  RecordId container;
  static void fields(auto& self, auto& field) { field("container", self.container); }
};

struct Take {
  static constexpr std::string_view kind = "take";
  RecordId container;
  ItemRef item;
  std::int64_t count = 0;
  static void fields(auto& self, auto& field) {
    field("container", self.container);
    field("item", self.item);
    field("count", self.count);
  }
};

struct Put {
  static constexpr std::string_view kind = "put";
  RecordId container;
  ItemRef item;
  std::int64_t count = 0;
  static void fields(auto& self, auto& field) {
    field("container", self.container);
    field("item", self.item);
    field("count", self.count);
  }
};

struct Drop {
  static constexpr std::string_view kind = "drop";
  ItemRef item;
  std::int64_t count = 0;
  static void fields(auto& self, auto& field) {
    field("item", self.item);
    field("count", self.count);
  }
};

struct UseItem {
  static constexpr std::string_view kind = "use_item";
  ItemRef item;
  RecordId target;  // none for oneself
  static void fields(auto& self, auto& field) {
    field("item", self.item);
    field("target", self.target);
  }
};

struct Equip {
  static constexpr std::string_view kind = "equip";
  ItemRef item;
  static void fields(auto& self, auto& field) { field("item", self.item); }
};

struct Unequip {
  static constexpr std::string_view kind = "unequip";
  ItemRef item;
  static void fields(auto& self, auto& field) { field("item", self.item); }
};

struct Buy {
  static constexpr std::string_view kind = "buy";
  RecordId container;
  ItemRef item;
  std::int64_t count = 0;
  std::int64_t at_most = 0;  // for all of them; zero is any price
  static void fields(auto& self, auto& field) {
    field("container", self.container);
    field("item", self.item);
    field("count", self.count);
    field("at_most", self.at_most);
  }
};

struct Sell {
  static constexpr std::string_view kind = "sell";
  RecordId container;
  ItemRef item;
  std::int64_t count = 0;
  std::int64_t at_least = 0;  // for all of them
  static void fields(auto& self, auto& field) {
    field("container", self.container);
    field("item", self.item);
    field("count", self.count);
    field("at_least", self.at_least);
  }
};

// The trade opens once each has proposed to the other.
struct ProposeTrade {
  static constexpr std::string_view kind = "propose_trade";
  RecordId partner;
  static void fields(auto& self, auto& field) { field("partner", self.partner); }
};

struct OfferInTrade {
  static constexpr std::string_view kind = "offer_in_trade";
  std::vector<Stack> items;  // in place of the last offer
  static void fields(auto& self, auto& field) { field("items", self.items); }
};

struct AcceptTrade {
  static constexpr std::string_view kind = "accept_trade";
  std::int64_t revision = 0;  // of the offers that the player saw
  static void fields(auto& self, auto& field) { field("revision", self.revision); }
};

struct CancelTrade {
  static constexpr std::string_view kind = "cancel_trade";
};

}  // namespace yonder::command
