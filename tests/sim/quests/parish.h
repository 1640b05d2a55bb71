// The village, with knowledge, and people for quests to cast. Each test adds its quest.
#pragma once

#include "sim/items/stacks.h"
#include "sim/society/quests/gazette.h"
#include "sim/society/quests/standpoint.h"
#include "sim/state/sector_state.h"
#include "tests/sim/society/village.h"

namespace yonder::test {

// The inn is at x = 22, the cottage at 32, the shrine at 102 and the tower at 202. All but the
// guard, the carter and the hermit are at the inn by day, and asleep in the cottage by night.
inline Sketch parish(const std::string& quest = "") {
  Sketch sketch = village(R"(
keeper: {home: near, title: Keeper, workplace: inn, heirs: [tom], succession: [heirs]}
hand: {title: Hand}
miller: {}
guard: {}
carter: {}
folk: {}
mourner: {}
cultist: {secret: true})",
                          R"(ann,villager,cottage,"keeper,folk"
tom,villager,cottage,folk
hal,villager,cottage,"hand,folk"
hob,villager,cottage,"hand,folk"
mia,villager,cottage,"miller,folk"
gus,watchman,tower,guard
cal,villager,cottage,carter
eve,villager,cave)");
  sketch.add(place("tower", {200, 10, 4, 4}));
  sketch.add(place("cave", {150, 10, 4, 4}));
  sketch.append("factions.yaml", "watch: {hunts_wanted: true}");
  sketch.append("kinds.yaml", "watchman: {<<: *villager, faction: watch}");
  sketch.append("items.yaml", "coin: {currency: true}\nletter:");
  sketch.append("schedules.csv", R"(role,from,to,place,activity
folk,07:00,20:00,inn,serve
folk,20:00,07:00,my.home,sleep
carter,07:00,12:00,inn,serve
carter,12:00,07:00,camp,serve
mourner,10:00,12:00,shrine,serve
cultist,13:00,15:00,shrine,chant)");
  sketch.append("lines.yaml", R"(
was_at: "{time} {place}"
was_abroad: "{time} abroad"
was_asleep: asleep
saw: "{people}"
saw_many: "{people} and more"
saw_nobody: nobody
forgot: forgot
saw_killing: "saw {killer} kill {victim}"
heard_of_killing: "heard {killer} killed {victim}"
knows_of_body: "{victim} found in {place}"
no_news: nothing)");
  sketch.append("world.yaml", R"(
knowledge:
  rounds: 10 game minutes
  memory: 1 game day
  unaware: [sleep]
  news_lasts: 2 game days
  gossip: 100%
  guards: [guard]
  lines: {was_at: was_at, was_abroad: was_abroad, was_asleep: was_asleep, saw: saw,
          saw_many: saw_many, saw_nobody: saw_nobody, forgot: forgot, saw_killing: saw_killing,
          heard_of_killing: heard_of_killing, knows_of_body: knows_of_body, no_news: no_news})");
  if (!quest.empty()) sketch.files["quests/tale.yaml"] = quest;
  return sketch;
}

inline GameTime oclock(std::int64_t hour, std::int64_t day = 1) {
  return GameTime{} + (day - 1) * game_day + hour * game_hour;
}

struct Parish : Stage {
  using Stage::Stage;

  void wait_until(GameTime time) { pass(*this, time - driver.time()); }

  const SectorState& state_of(RecordId id) const {
    return driver.sector(driver.owner_of(id)).state();
  }

  // Empty when it was done.
  std::string operate(const QuestOrder& given, RecordId player = {}) {
    driver.send({.to_sector = player ? SectorRef{} : world->atlas.sectors.find("near"),
                 .to_record = player,
                 .message = given});
    driver.settle();
    return acts.back().refusal;
  }
  std::string start(RecordId player = {}) { return operate({.quest = "tale"}, player); }

  void direct(const std::string& who, const Direction& direction) {
    driver.send({.to_record = person(who), .message = direction});
    driver.settle();
  }

  QuestRun tale() const {
    return *society::run_of(driver.sector(world->atlas.sectors.find("near")).state().records,
                            "tale");
  }
  JournalEntry entry(RecordId player) const {
    return *society::entry_of(stored<PlayerRecord>(player), "tale");
  }

  static Performer in(const QuestCast& cast, const std::string& part) {
    return cast.performers.at(std::ranges::find(cast.performers, part, &Performer::part) -
                              cast.performers.begin());
  }

  std::string place_of(RecordId id) const {
    for (const PlaceDef& it : world->atlas.places)
      if (it.map == location(id).map && it.covers(location(id).position)) return it.name;
    return "";
  }

  void go_to(RecordId player, RecordId other) {
    const Vec3 there = location(other).position;
    walk(player, there.x, there.z);
    run(0.5);
  }

  // What they say, or the refusal's sentence.
  std::string hear(RecordId player, const command::Action& action) {
    const std::size_t before = lines.size();
    const Refusal refusal = order(player, action);
    if (refusal != Refusal::none) return std::string(explain(refusal));
    return lines.size() > before ? lines.back().text : "";
  }
  std::string talk(RecordId player, RecordId other) {
    go_to(player, other);
    return hear(player, command::Talk{other});
  }
  Refusal reply(RecordId player, const std::string& answer) {
    std::int64_t latest = 0;
    for (const HeardLine& line : lines)
      if (line.player == player && line.question != 0) latest = line.question;
    return order(player, command::Reply{latest, answer});
  }

  void slay(RecordId player, RecordId victim) {
    run_until(
        [&] {
          use(player, "shoot", victim);
          return !body(victim) || !body(victim)->alive();
        },
        60);
  }

  std::int64_t holds(RecordId player, const std::string& item) const {
    return items::count_of(stored<PlayerRecord>(player).belongings.items, item);
  }
};

}  // namespace yonder::test
