#include <set>

#include "sim/items/stacks.h"
#include "tests/sim/items/market.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;
using namespace command;

Sketch busy_market() {
  Sketch sketch =
      market("pile_time: 8s, corpse_time: 9s, claim_time: 2s, most_piles: 3, reach: 12");
  replace(sketch, "kinds.yaml", "wears: cap",
          "wears: cap, drops_money: 30%, drops_items: 50%, drops_worn: 50%");
  replace(sketch, "containers.yaml", "1 game day", "10s");
  replace(sketch, "containers.yaml", "1 game hour", "15s");
  sketch.append("loot.yaml", "rat: [{item: pelt, count: [0, 3]}, {item: coin, count: [1, 9]}]");
  sketch.append("kinds.yaml", "rat: {health: 10, loot: rat, experience: 5}");
  return sketch.add(spawn("rat", {5, 17, 3, 3}, 2, "3s"));
}

// Four players by the gate, who do whatever the seed says.
class Crowd : public Market {
 public:
  Crowd(const Sketch& sketch, std::uint64_t seed) : Market(sketch, seed), random_{seed} {
    // A reloaded sector describes its cells afresh, which the stage's mirror would object to.
    driver.observer = [observe = driver.observer](SectorRef sector, Outputs outputs,
                                                  const Changes& changes) {
      outputs.frame.cells.clear();
      observe(sector, outputs, changes);
    };
    players.reserve(4);
    for (const char* name : {"A", "B", "C", "D"}) players.push_back(join(name, 3, 20));
  }

  void play_a_tick() {
    for (const RecordId player : players)
      if (body(player)) send(player, choose(player));
    run(tick_seconds);
    driver.settle();
    if (random_.below(25) == 0) upset(pick(players));
  }

  std::vector<RecordId> players;

 private:
  template <class T>
  T pick(const std::vector<T>& all) {
    return all[random_.below(all.size())];
  }

  void upset(RecordId player) {
    const std::uint64_t lot = random_.below(8);
    if (!body(player) || lot < 2) {
      join(stored<PlayerRecord>(player).name);
    } else if (lot == 2) {
      kill(player);
    } else if (lot == 3) {
      order(player, Logout{});
    } else if (lot == 4) {
      driver.reload(driver.owner_of(player));
    } else {
      const bool on_field = map_of(player) == "field";
      const PortalRef gate = world->atlas.portals.find(on_field ? "field#2" : "beyond#1");
      order(player, MoveTo{world->atlas.portals[gate].entry});
      run(0.5);
      order(player, UsePortal{gate});
      driver.settle();
    }
  }

  // Mostly something that the holder has.
  Stack stack_of(RecordId holder) {
    const std::vector<Stack> held = belongings(holder).items;
    if (held.empty() || random_.below(8) == 0)
      return {pick(world->items.names()),
              pick<std::int64_t>({-1, 0, 1, max_item_count, INT64_MAX})};
    const Stack stack = pick(held);
    return {stack.item, random_.between(1, std::min<std::int64_t>(stack.count + 1, 6))};
  }

  Action choose(RecordId player) {
    const auto record = stored<PlayerRecord>(player);
    if (!record.health.alive()) return Respawn{};
    if (record.receipts.size() > 20) return Acknowledge{record.last_receipt};
    const TradeNews& trade = trades[player];
    if (trade.stage == TradeStage::asked && random_.below(2) == 0)
      return ProposeTrade{trade.partner};
    if (trade.stage == TradeStage::open && random_.below(2) == 0) {
      if (random_.below(3) == 0) return OfferInTrade{{stack_of(player)}};
      return AcceptTrade{trade.revision};
    }
    const RecordId box = pick(all<ContainerRecord>()).id;
    const Stack own = stack_of(player);
    const Stack theirs = stack_of(box);
    const RecordId rat = monster(static_cast<int>(random_.below(2)));
    return pick<Action>(
        {Open{box}, Take{box, item(theirs.item), theirs.count}, Take{box, item(theirs.item), 1},
         Put{box, item(own.item), own.count}, Drop{item(own.item), own.count},
         Buy{box, item(theirs.item), theirs.count}, Sell{box, item(own.item), own.count},
         Equip{item(own.item)}, Unequip{item(own.item)}, UseItem{item(own.item), rat},
         UseSkill{world->skills.find("zap"), rat}, ProposeTrade{pick(players)}, CancelTrade{}});
  }

  Random random_;
};

std::vector<Stack> sum_of(const std::vector<receipt::ItemsMoved>& receipts) {
  std::vector<Stack> sum;
  for (const receipt::ItemsMoved& moved : receipts) {
    for (const Stack& stack : moved.gained) items::add(sum, stack);
    for (const Stack& stack : moved.lost) items::add(sum, {stack.item, -stack.count});
  }
  return sum;
}

TEST(Conservation, RandomCommandsLeaveEveryItemAccountedForAndReceipted) {
  const Sketch sketch = busy_market();
  std::set<std::string> sources;
  std::set<std::string> sinks;
  std::set<std::string> transfers;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Crowd crowd(sketch, seed);
    for (int tick = 1; tick <= 600; ++tick) {
      crowd.play_a_tick();
      if (tick % 50 != 0) continue;
      ASSERT_THAT(crowd.violations(), IsEmpty());
      for (const RecordId player : crowd.players) {
        ASSERT_EQ(sum_of(crowd.moves(player)), crowd.belongings(player).items);
        ASSERT_LE(items::room_for(*crowd.world, crowd.belongings(player).items), 6);
      }
    }
    for (const Transfer& row : crowd.driver.transfers()) {
      if (!row.giver) sources.insert(row.reason);
      if (!row.taker) sinks.insert(row.reason);
      if (row.giver && row.taker) transfers.insert(row.reason);
    }
  }
  // Only these make or destroy anything, and the crowd has met them all.
  EXPECT_THAT(sources, testing::ElementsAre("loot", "outfit", "restock"));
  EXPECT_THAT(sinks, testing::ElementsAre("clearance", "decay", "use"));
  EXPECT_THAT(transfers, testing::ElementsAre("buy", "death", "drop", "put", "sell", "share",
                                              "take", "trade"));
}

TEST(Conservation, OneSeedGivesOneState) {
  const Sketch sketch = busy_market();
  const auto hash_after_play = [&] {
    Crowd crowd(sketch, 1);
    for (int tick = 0; tick < 200; ++tick) crowd.play_a_tick();
    return crowd.driver.hash();
  };
  EXPECT_EQ(hash_after_play(), hash_after_play());
}

}  // namespace
}  // namespace yonder::test
