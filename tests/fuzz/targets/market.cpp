#include "tests/fuzz/targets/market.h"

namespace yonder::test {
namespace {

std::shared_ptr<const World> market_world() {
  Sketch sketch;
  sketch.field = open_ground(32, 24);
  sketch.add(spawn("boar", {11, 11, 1, 1}, 1, "4s")).add(place("stall", {9, 13, 2, 2}));
  std::string& kinds = sketch.files["kinds.yaml"];
  kinds.insert(kinds.find("damage: 10,"), "carries: {coin: 50, ale: 3, robe: 1}, ");
  sketch
      .append("items.yaml",
              "ale: {stack: 9, price: 2, use: hit}\ncoin: {currency: true}\nrobe: {slot: body}")
      .append("containers.yaml",
              "shop: {sort: shop, at: stall, stock: {ale: 20}, till: 50, buys: ale}\n"
              "chest: {at: stall, stock: {ale: 2}}")
      .append("people.csv", "name,kind,home\nann,villager,stall")
      .append("commands.yaml",
              "tip: {arguments: {coins: {type: integer, min: 1, default: 1},\n"
              "  note: {type: text, optional: true}, who: {type: entity, optional: true}}}")
      .append("commands/tip.lua", "return function(player, it) player:take('coin', it.coins) end");
  return sketch.load();
}

std::shared_ptr<const World> shared_market_world() {
  static const std::shared_ptr<const World> world = market_world();
  return world;
}

}  // namespace

Market::Market() : Stage(shared_market_world()) {}

}  // namespace yonder::test
