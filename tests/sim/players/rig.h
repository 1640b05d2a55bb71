// What the tests of players share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/state/codec.h"
#include "tests/stage/stage.h"

namespace yonder::test {

// With more keys in the `players` section.
inline Sketch with_rules(const std::string& keys, Sketch sketch = {}) {
  replace(sketch, "world.yaml", "respawn_after: 2s", "respawn_after: 2s, " + keys);
  return sketch;
}

// `body` is that of the handler.
inline Sketch with_command(const std::string& name, const std::string& definition,
                           const std::string& body, Sketch sketch = {}) {
  sketch.append("commands.yaml", name + ": {" + definition + "}");
  sketch.files["commands/" + name + ".lua"] =
      "return function(player, arguments, time)\n" + body + "\nend\n";
  return sketch;
}

inline Refusal perform(Stage& stage, RecordId player, const std::string& name,
                       const std::vector<NamedDatum>& arguments = {}) {
  return stage.order(player, command::Custom{stage.world->commands.find(name), arguments});
}

// The receipts of one sort, in the order in which they were issued.
template <class Event>
std::vector<Event> receipts_of(const Stage& stage) {
  std::vector<Event> events;
  for (const auto& [player, receipt] : stage.receipts)
    if (const auto* event = std::get_if<Event>(&receipt.event)) events.push_back(*event);
  return events;
}

// Brings a character into a world of other content, by way of its stored text, and logs it in.
inline void carry_over(const Stage& from, RecordId id, Stage& to) {
  const Row row = encode(*from.world, Record(from.stored<PlayerRecord>(id)));
  const auto player = std::get<PlayerRecord>(decode(*to.world, row));
  to.driver.admit(player);
  to.join(player.name);
}

// As after a crash, when a gateway forgets what the sector had shown it.
inline void restart(Stage& stage, SectorRef sector) {
  std::erase_if(stage.mirror,
                [&](const auto& seen) { return stage.driver.owner_of(seen.first) == sector; });
  stage.driver.reload(sector);
}

inline Act delete_character(Stage& stage, RecordId id) {
  stage.driver.send({.to_record = id, .message = DeletionOrder{}});
  stage.driver.settle();
  return stage.acts.back();
}

}  // namespace yonder::test
