// A stage on which a test gives an operator's orders.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/stage/stage.h"

namespace yonder::test {

struct Commanded : Stage {
  explicit Commanded(const Sketch& sketch, std::uint64_t seed = 1) : Stage(sketch, seed) {
    driver.observer = [this, first = driver.observer](SectorRef from, const Outputs& outputs,
                                                      const Changes& changes) {
      first(from, outputs, changes);
      gone.insert(gone.end(), outputs.frame.gone.begin(), outputs.frame.gone.end());
      for (const Announcement& told : outputs.frame.announcements) announced.push_back(told.text);
    };
  }

  // Mails it to a record or to a sector, and returns its act's id.
  template <class Order>
  RecordId post(RecordId to, Order wish, SectorRef to_sector = {}) {
    wish.act = RecordId::from_hash(RecordType::act, hash_of("order", ++orders));
    driver.send({.to_sector = to_sector, .to_record = to, .message = wish});
    return wish.act;
  }
  Act answer_to(RecordId act) {
    driver.settle();
    const auto found = std::ranges::find(acts, act, &Act::id);
    require(found != acts.end(), "the order is answered");
    return *found;
  }
  Act give(RecordId to, const auto& wish) { return answer_to(post(to, wish)); }
  Act give_near(const auto& wish) { return answer_to(post({}, wish, sector("near"))); }

  SectorRef sector(const std::string& name) const { return world->atlas.sectors.find(name); }
  const SectorState& near() const { return driver.sector(sector("near")).state(); }
  void restart() {
    mirror.clear();
    for (const SectorRef each : world->atlas.sectors.refs()) driver.reload(each);
    driver.settle();
  }
  // Of the calendar, with nobody's gateway keeping them alive.
  void pass(GameSpan span) {
    driver.run_until(driver.time() + span);
    driver.settle();
  }

  std::int64_t orders = 0;
  std::vector<PlayerGone> gone;
  std::vector<std::string> announced;
};

inline Site on_field(float x, float z, float radius_m = 0) {
  return {.map = "field", .position = {x, 0, z}, .radius_m = radius_m};
}

MATCHER(is_done, "") {
  *result_listener << arg.refusal;
  return arg.done;
}

MATCHER_P(is_refused, words, "") {
  *result_listener << (arg.done ? "it was done" : arg.refusal);
  return !arg.done && arg.refusal.find(words) != std::string::npos;
}

}  // namespace yonder::test
