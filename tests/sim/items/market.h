// A staged world with items, a chest and a shop beside the start, and a stall beyond the gate.
#pragma once

#include <gmock/gmock.h>

#include "tests/stage/stage.h"

namespace yonder::test {

// Its players are of the kind `trader`, with room for 6 stacks, and start with 100 coins, 3 potions
// and a cap, which they wear. `rules` is the inside of world.yaml's `items` section.
Sketch market(const std::string& rules = "");

class Market : public Stage {
 public:
  explicit Market(const Sketch& sketch = market(), std::uint64_t seed = 1);

  ItemRef item(const std::string& name) const { return world->items.find(name); }
  // As last committed.
  Belongings belongings(RecordId holder) const;
  std::int64_t count(RecordId holder, const std::string& name) const;
  std::vector<ContainerRecord> containers(ContainerSort sort) const;
  std::vector<receipt::ItemsMoved> moves(RecordId player) const;

  // The record is altered before it enters the world.
  RecordId join_as(const std::string& name, const std::function<void(PlayerRecord&)>& alter);
  void open_trade(RecordId one, RecordId other);
  // Each strike deals 10.
  void strike(RecordId player, RecordId victim, int times);

  RecordId chest;
  RecordId shop;
  RecordId stall;
  std::vector<Contents> contents;
  std::map<RecordId, TradeNews> trades;  // the latest for each player
};

}  // namespace yonder::test
