#include "tests/live/ring.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "tests/support/tiled_map.h"

namespace yonder::test {
namespace {

constexpr int side = 24;
constexpr int middle = side / 2;
constexpr int max_starts = 16;

std::string definitions(const RingPlan& plan, std::vector<std::string> entries,
                        const std::string& added) {
  if (plan.revised) {
    entries.push_back(added);
    std::ranges::reverse(entries);
  }
  return fmt::format("{}\n", fmt::join(entries, "\n"));
}

std::string map_name(const RingPlan& plan, int number) {
  return fmt::format("r{}", (number + plan.sectors) % plan.sectors);
}

std::string world_file(const RingPlan& plan) {
  std::vector<std::string> starts(std::min(plan.sectors, max_starts));
  for (int at = 0; at < std::ssize(starts); ++at)
    starts[at] = fmt::format("r{0}: {{map: r{0}, x: {1}, z: {1}}}", at, middle);
  return fmt::format(R"(format: 1
name: {0}
calendar: {{day: {4}}}
players:
  kind: hero
  start: {{map: r0, x: {1}, z: {1}}}
  starts: {{{2}}}
  experience: {{levels: 3, first: 100, growth: 40%}}
  respawn_after: 1s
  death_costs: 10%
  linger: 2s
  {3}
)",
                     plan.name, middle, fmt::join(starts, ", "), plan.players, plan.day);
}

std::string kinds_file(const RingPlan& plan) {
  const auto monster = [](std::string_view name, std::string_view keys) {
    return fmt::format("{}: {{graph: monster, skills: [bite], loot: scraps, experience: 5, {}}}",
                       name, keys);
  };
  const std::string hero =
      "hero: {faction: players, health: 100, damage: 10, run_speed: 8, skills: [strike], "
      "carries: {coin: 60, potion: 3}, drops_money: 10%}";
  return definitions(plan,
                     {hero, monster("rat", "temper: passive, health: 20, damage: 1"),
                      monster("ogre", "temper: passive, health: 10, damage: 1"),
                      monster("dummy", "temper: passive, health: 1000000, damage: 1"),
                      monster("wolf", "faction: wild, sight: 6, health: 60, damage: 30")},
                     monster("newt", "temper: passive, health: 10, damage: 1"));
}

std::string map_file(const RingPlan& plan, int number) {
  std::vector objects{portal({middle + 2, middle}, map_name(plan, number + 1), middle, middle),
                      portal({middle - 2, middle}, map_name(plan, number - 1), middle, middle),
                      spawn("rat", {middle - 2, middle + 2, 4, 2}, plan.wild ? 5 : 2, "2s"),
                      plan.wild ? spawn("wolf", {2, 2, side - 4, 4}, 2, "3s")
                                : spawn("dummy", {middle, middle - 2})};
  if (number == 0) objects.push_back(spawn("ogre", {middle - 2, middle - 2}, 1, "1h"));
  if (number == 0 && plan.revised)
    objects.push_back(portal({middle + 2, middle - 2}, "annex", middle, middle));
  return tiled_map(open_ground(side, side), objects);
}

std::string shop(const std::string& map, std::string_view ware) {
  return fmt::format(
      "{0}_shop: {{sort: shop, at: {{map: {0}, x: {1}, z: {1}}}, stock: {{{2}: 100}}, till: 1000, "
      "buys_anything: true, restock: 1 game hour}}\n",
      map, middle, ware);
}

}  // namespace

Ring::Ring(const RingPlan& plan) {
  folder_.write("world.yaml", world_file(plan));
  folder_.write("kinds.yaml", kinds_file(plan));
  folder_.write("items.yaml",
                definitions(plan,
                            {"coin: {currency: true}", "potion: {stack: 10, price: 8, use: drink}",
                             "pelt: {stack: 20, price: 6}"},
                            "gem: {price: 5}"));
  folder_.write("lines.yaml", definitions(plan, {"well_met: Well met", "farewell: Farewell"},
                                          "news: Have you heard?"));
  folder_.write("skills.yaml",
                "strike: {range: 3, cooldown: 500ms}\nbite: {range: 2, cooldown: 1s}\n"
                "drink: {kind: heal, amount: 30, cooldown: 5s, target: self}\n");
  folder_.write("factions.yaml", "players:\nwild: {enemies: [players]}\n");
  folder_.write("loot.yaml", "scraps: [{item: pelt, chance: 50%}, {item: coin, count: [1, 5]}]\n");
  folder_.write("commands.yaml", "hail: {}\n");
  folder_.write("commands/hail.lua", "return function(player) player:say('well_met', 10) end\n");
  folder_.write("graphs/monster.yaml", read_file(source_dir() / "worlds/vale/graphs/monster.yaml"));

  std::string shops;
  for (int number = 0; number < plan.sectors; ++number) {
    folder_.write("maps/" + map_name(plan, number) + ".tmx", map_file(plan, number));
    shops += shop(map_name(plan, number), "potion");
  }
  if (plan.revised) {
    folder_.write("maps/annex.tmx", tiled_map(open_ground(side, side),
                                              {portal({middle - 2, middle}, "r0", middle, middle),
                                               spawn("newt", {middle, middle + 2})}));
    shops += shop("annex", "gem");
  }
  folder_.write("containers.yaml", shops);
}

}  // namespace yonder::test
