// The hamlet with a pit, a bin and two shops, and a miner whose tasks each test writes.
#pragma once

#include <string>
#include <vector>

#include "sim/far/containers.h"
#include "sim/items/stacks.h"
#include "sim/society/tasks.h"
#include "tests/sim/schedules/hamlet.h"

namespace yonder::test {

// The bin is at the mill, the market in the hut, and the fair beyond the gate.
inline Sketch quarry(const std::string& tasks, const std::string& role,
                     const std::string& rows = "[]",
                     const std::string& people = "ann,digger,cottage,miner") {
  Sketch sketch = hamlet(rows, people);
  sketch.add(place("pit", {100, 10, 4, 4}));
  sketch.append("world.yaml", "scenarios: {events: [undocked, docked]}");
  sketch.append("activities.yaml", "dig:");
  sketch.append("items.yaml",
                "coin: {currency: true}\nore: {stack: 5, price: 10}\nale: {price: 7}");
  sketch.append("containers.yaml", R"(
bin: {at: mill, capacity: 3}
market: {sort: shop, at: bar, stock: {ale: 4}, till: 100000, buys: [ore]}
fair: {sort: shop, at: camp, till: 32, buys: [ore]})");
  sketch.append("kinds.yaml",
                "digger: {<<: *villager, health: 100, damage: 10, healing: 1%, run_speed: 8, "
                "capacity: 4, carries: {coin: 20}}");
  sketch.append("roles.yaml", "miner: " + role);
  return sketch.append("tasks.yaml", tasks);
}

// As committed.
inline std::int64_t carried(const Stage& stage, RecordId id, const std::string& item) {
  return items::count_of(stage.stored<PersonRecord>(id).belongings.items, item);
}

inline std::int64_t stocked(const Stage& stage, const std::string& name, const std::string& item) {
  return items::count_of(stage.stored<ContainerRecord>(far::container_id(name)).belongings.items,
                         item);
}

inline Progress progress_of(const Stage& stage, RecordId id) {
  const auto person = stage.stored<PersonRecord>(id);
  return person.progress ? *person.progress : Progress{};
}

// The person's rows of the item ledger, such as "sell 5 ore".
inline std::vector<std::string> dealings_of(const Stage& stage, RecordId id) {
  std::vector<std::string> rows;
  for (const Transfer& row : stage.driver.transfers())
    if (row.giver == id || row.taker == id)
      rows.push_back(row.reason + " " + std::to_string(row.count) + " " + row.item);
  return rows;
}

inline std::vector<GameTime> times_of(const Stage& stage, const std::string& reason) {
  std::vector<GameTime> times;
  for (const Transfer& row : stage.driver.transfers())
    if (row.reason == reason) times.push_back(row.at);
  return times;
}

inline void restart(Stage& stage) {
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) stage.driver.reload(sector);
  stage.mirror.clear();
}

// The pit is 40 game minutes from the cottage.
inline constexpr const char* mining = R"(
mine:
  when: self.carries(ore) < 10
  actions:
    - go: pit
    - {work: 60 game minutes, activity: dig}
    - {gather: {ore: 5}, from: seam}
sell:
  when: self.carries(ore) >= 10
  actions:
    - {sell: ore, to: market})";
inline constexpr const char* miner = "{tasks: [mine, sell]}";

inline double minutes_between(GameTime from, GameTime to) {
  return static_cast<double>((to - from).ms) / static_cast<double>(game_minute.ms);
}

// From the world's start.
inline double minutes_to_first_ore(Stage& stage) {
  EXPECT_TRUE(stage.run_until([&] { return !times_of(stage, "gather:seam").empty(); }, 600));
  return minutes_between(at(8), times_of(stage, "gather:seam").at(0));
}

inline double undisturbed_minutes() {
  Stage stage(quarry(mining, miner));
  return minutes_to_first_ore(stage);
}

}  // namespace yonder::test
