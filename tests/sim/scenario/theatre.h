// Clerks in a row who all carry one script, and Ada, who hears what they tell.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "sim/items/stacks.h"
#include "tests/stage/stage.h"

namespace yonder::test {

struct Bill {
  // The body of a script that has the table `on` to fill, and `tell(self, ...)` to hand. Its first
  // line is the file's second.
  std::string script;
  std::string settings = "{}";
  std::vector<double> clerks{15};  // their x

  Sketch sketch() const {
    Sketch sketch;
    sketch.append("world.yaml", "scenarios: {events: [ping, alarm], world_wide: [alarm, died]}");
    sketch.append("kinds.yaml",
                  "clerk: {<<: *villager, health: 1000, damage: 1, scenarios: [test]}");
    sketch.append("items.yaml", "coin: {currency: true}\nrock: {stack: 1}");
    sketch.append("scenarios.yaml", "test: " + settings);
    sketch.append("lines.yaml", "report: '{text}'\nquery: {text: 'Well?', answers: {aye: Aye}}");
    sketch.files["scenarios/test.lua"] =
        "local on = {} local function tell(self, ...) local words = {...} "
        "for i = 1, select('#', ...) do words[i] = tostring(words[i]) end "
        "self:say('report', 'sector', {text = table.concat(words, ' ')}) end\n" +
        script + "\nreturn on";
    for (const double x : clerks) sketch.add(spawn("clerk", {x, 12}));
    return sketch;
  }
};

struct Theatre : Stage {
  explicit Theatre(const Sketch& sketch, std::uint64_t seed = 1)
      : Stage(sketch, seed), ada(join("Ada")) {
    run(0.3);
  }
  explicit Theatre(const Bill& bill) : Theatre(bill.sketch()) {}

  // What Ada has heard since the last call.
  std::vector<std::string> told() {
    std::vector<std::string> texts;
    for (const HeardLine& line : std::exchange(lines, {}))
      if (line.player == ada) texts.push_back(line.text);
    return texts;
  }

  void talk_to(RecordId npc) { EXPECT_EQ(order(ada, command::Talk{npc}), Refusal::none); }
  void restart() {
    mirror.clear();
    driver.reload(world->atlas.sectors.find("near"));
    run(0.3);
  }

  // Blank when it has never happened.
  Occurrences count_of(const std::string& what) const {
    for (const ScenarioRecord& record : all<ScenarioRecord>())
      for (const Occurrences& count : record.counts)
        if (count.what == what) return count;
    return {};
  }

  std::int64_t held(RecordId player, const std::string& item) const {
    return items::count_of(stored<PlayerRecord>(player).belongings.items, item);
  }

  RecordId ada;
};

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

}  // namespace yonder::test
