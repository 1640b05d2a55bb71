#include "tests/cluster/simulation/village.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/support/files.h"
#include "tests/support/tiled_map.h"

namespace yonder::cluster {
namespace {

using test::place;
using test::portal;
using test::ScratchDir;
using test::spawn;

// A real second is five game minutes.
constexpr const char* settings = R"(
format: 1
name: village
calendar: {day: 288s, start: "08:00"}
maps: {cell: 16, view: 20}
players:
  kind: hero
  start: {map: town, x: 6, z: 6}
  respawn_after: 1s
  linger: 2s
  caps: {crypt: 2}
items: {corpse_time: 15s, player_corpse_time: 15s, pile_time: 10s, claim_time: 2s}
)";

constexpr const char* kinds = R"(
hero: {faction: players, health: 100, damage: 10, run_speed: 8, skills: [shoot],
       carries: {coin: 200, bread: 5}, drops_money: 10%}
hare: {health: 20, damage: 1, graph: monster, skills: [hit], loot: hare, experience: 5}
wolf: {faction: wild, health: 60, damage: 15, sight: 4, graph: monster, skills: [hit], loot: hare}
villager: {faction: folk, health: 50, walk_speed: 4, graph: townsfolk, carries: {bread: 1}}
)";

constexpr const char* roles = R"(
innkeeper: {home: town, workplace: bar, essential: true, deputies: [farmhand], pool: drifters,
            retry: 2s}
farmhand: {home: town, pool: drifters, retry: 2s}
)";

constexpr const char* people = R"(name,kind,home,roles
ann,villager,bar,innkeeper
bo,villager,cottage,farmhand
cy,villager,cottage,farmhand
)";

// The farmhands pass a gate every twelve seconds.
std::string schedules() {
  std::string text = "role,from,place,activity\ninnkeeper,00:00,bar,work\n";
  for (int hour = 0; hour < 24; ++hour)
    text += fmt::format("farmhand,{:02}:00,{},work\n", hour, hour % 2 == 0 ? "field" : "cottage");
  return text;
}

void write_maps(const ScratchDir& folder, bool revised) {
  const auto write = [&](const std::string& name, const std::vector<test::MapObject>& objects) {
    folder.write("maps/" + name + ".tmx", test::tiled_map(test::open_ground(14, 14), objects));
  };
  write("town", {portal({1, 1}, "wilds", 3, 3), portal({1, 12}, "crypt", 3, 3),
                 portal({12, 1}, "farm", 3, 3), place("bar", {9, 9, 2, 2}),
                 place("cottage", {9, 4, 2, 2})});
  write("wilds",
        {portal({1, 1}, "town", 3, 3), portal({1, 12}, "crypt", 3, 5), place("camp", {10, 2, 3, 3}),
         spawn("hare", {5, 5, 3, 3}, 2, "3s"), spawn("wolf", {7, 8, 2, 2}, 1, "5s")});
  write(capped_map, {portal({1, 1}, "town", 3, 10), spawn("hare", {5, 5, 3, 3}, 1, "3s")});
  std::vector farm{portal({1, 1}, "town", 10, 2), place("field", {6, 6, 3, 3})};
  if (revised) farm.push_back(spawn("ant", {4, 8, 2, 2}, 1, "3s"));
  write("farm", farm);
}

std::shared_ptr<const World> load(bool revised) {
  const ScratchDir folder;
  folder.write("world.yaml", settings);
  folder.write("factions.yaml", "players:\nfolk:\nwild: {enemies: [players]}\n");
  folder.write("skills.yaml",
               "hit: {range: 2, cooldown: 1s}\nshoot: {range: 18, cooldown: 0.5s}\n");
  folder.write("activities.yaml", "work:\n");
  folder.write("kinds.yaml", fmt::format("{}{}", revised ? "ant: {health: 1}" : "", kinds));
  folder.write("items.yaml",
               fmt::format("{}coin: {{currency: true}}\npelt: {{stack: 99, price: 4}}\n"
                           "bread: {{stack: 99, price: {}}}\n",
                           revised ? "apple: {price: 1}\n" : "", revised ? 3 : 2));
  folder.write("loot.yaml", "hare: [{item: pelt, count: [1, 2]}, {item: coin, count: [2, 6]}]\n");
  folder.write("containers.yaml",
               "store: {sort: shop, at: {map: town, x: 5, z: 5}, stock: {bread: 50}, till: 200, "
               "buys: [pelt, bread], restock: 20s}\n");
  folder.write("roles.yaml", roles);
  folder.write("pools.yaml", "drifters: {kind: villager, size: 2, entry: camp, refill: 3s}\n");
  folder.write("people.csv",
               fmt::format("{}{}", people, revised ? "di,villager,cottage,farmhand\n" : ""));
  folder.write("schedules.csv", schedules());
  for (const std::string file : {"graphs/monster.yaml", "graphs/townsfolk.yaml"})
    folder.write(file, test::read_file(test::source_dir() / "worlds/vale" / file));
  write_maps(folder, revised);

  const formats::LoadedWorld loaded = formats::load_world(folder.path(), brain::make_vocabulary());
  if (loaded.world) return loaded.world;
  std::string errors;
  for (const formats::Diagnostic& error : loaded.errors)
    errors += fmt::format("{}:{}: {}\n", error.file, error.line, error.message);
  throw std::runtime_error(errors);
}

}  // namespace

const std::shared_ptr<const World>& village(int edition) {
  static const std::array<std::shared_ptr<const World>, editions> loaded{load(false), load(true)};
  return loaded.at(edition);
}

}  // namespace yonder::cluster
