#include "tests/sim/items/market.h"

#include "sim/far/containers.h"
#include "sim/items/stacks.h"

namespace yonder::test {

Sketch market(const std::string& rules) {
  Sketch sketch;
  replace(sketch, "world.yaml", "kind: hero", "kind: trader");
  sketch.append("world.yaml", "items: {" + rules + "}");
  sketch.append("skills.yaml", "zap: {range: 30, cooldown: 50ms}");
  sketch.append("skills.yaml", "burst: {range: 10, cooldown: 5s, power: 3}");
  sketch.append("items.yaml", R"(
coin: {currency: true}
potion: {stack: 5, price: 10}
pelt: {stack: 10, price: 7}
bomb: {stack: 5, use: burst}
wand: {use: burst, consumed: false}
cap: {slot: head, modifiers: {health: 20}, price: 20}
helm: {slot: head, modifiers: {health: 50}}
crown: {slot: head, level: 5}
rock:
)");
  sketch.append("containers.yaml", R"(
chest:
  at: {map: field, x: 11, z: 12}
  stock: {helm: 1, crown: 1, rock: 5, pelt: 30, bomb: 2, wand: 1}
  restock: 1 game day
shop:
  sort: shop
  at: {map: field, x: 10, z: 13}
  stock: {potion: 20}
  till: 30
  buys: [pelt, cap]
  charges: 110%
  restock: 1 game hour
stall: {sort: shop, at: {map: beyond, x: 4, z: 21}, stock: {potion: 5}, buys_anything: true}
)");
  return sketch.append("kinds.yaml", R"(
trader: {faction: players, health: 100, damage: 10, run_speed: 5, skills: [zap],
         capacity: 6, carries: {coin: 100, potion: 3}, wears: cap}
)");
}

Market::Market(const Sketch& sketch, std::uint64_t seed)
    : Stage(sketch, seed),
      chest(far::container_id("chest")),
      shop(far::container_id("shop")),
      stall(far::container_id("stall")) {
  driver.observer = [this, observe = driver.observer](SectorRef sector, const Outputs& outputs,
                                                      const Changes& changes) {
    observe(sector, outputs, changes);
    contents.insert(contents.end(), outputs.frame.contents.begin(), outputs.frame.contents.end());
    for (const TradeNews& news : outputs.frame.trades) trades[news.player] = news;
  };
}

Belongings Market::belongings(RecordId holder) const {
  if (holder.type() == RecordType::player) return stored<PlayerRecord>(holder).belongings;
  if (holder.type() == RecordType::person) return stored<PersonRecord>(holder).belongings;
  return stored<ContainerRecord>(holder).belongings;
}

std::int64_t Market::count(RecordId holder, const std::string& name) const {
  return items::count_of(belongings(holder).items, name);
}

std::vector<ContainerRecord> Market::containers(ContainerSort sort) const {
  std::vector<ContainerRecord> found = all<ContainerRecord>();
  std::erase_if(found, [&](const ContainerRecord& it) { return it.sort != sort; });
  return found;
}

std::vector<receipt::ItemsMoved> Market::moves(RecordId player) const {
  std::vector<receipt::ItemsMoved> found;
  std::int64_t last = 0;
  for (const auto& [to, receipt] : receipts) {
    if (to != player || receipt.number <= last) continue;
    last = receipt.number;
    if (const auto* moved = std::get_if<receipt::ItemsMoved>(&receipt.event))
      found.push_back(*moved);
  }
  return found;
}

RecordId Market::join_as(const std::string& name, const std::function<void(PlayerRecord&)>& alter) {
  PlayerRecord player = new_player(*world, name);
  alter(player);
  driver.admit(player);
  return join(name);
}

void Market::open_trade(RecordId one, RecordId other) {
  require(order(one, command::ProposeTrade{other}) == Refusal::none &&
              order(other, command::ProposeTrade{one}) == Refusal::none,
          "the trade opens");
}

void Market::strike(RecordId player, RecordId victim, int times) {
  for (int time = 0; time < times; ++time) {
    require(use(player, "zap", victim) == Refusal::none, "the strike is accepted");
    run(0.1);
  }
}

}  // namespace yonder::test
