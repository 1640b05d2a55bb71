// A world on the headless driver, with players whom a test moves, and a note of all that came out.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/driver/driver.h"
#include "sim/state/body.h"
#include "tests/stage/sketch.h"

namespace yonder::test {

class Stage {
 public:
  explicit Stage(const Sketch& sketch, std::uint64_t seed = 1) : Stage(sketch.load(), seed) {}
  explicit Stage(std::shared_ptr<const World> loaded, std::uint64_t seed = 1);
  Stage(const Stage&) = delete;

  // Creates the character if need be, at the world's start or at a point of the field.
  RecordId join(const std::string& name);
  RecordId join(const std::string& name, float x, float z);
  RecordId log_in(const PlayerRecord& player);
  // Sends it for the next tick, under the player's latest login.
  void send(RecordId player, const command::Action& action);
  // Likewise, with its id and its tick as given.
  void send(Command command);
  // Sends it, runs a tick, and returns the answer.
  Refusal order(RecordId player, const command::Action& action);
  Refusal use(RecordId player, const std::string& skill, RecordId target);
  // Each runs until it is done.
  void walk(RecordId player, float x, float z);
  void cross(RecordId player, const std::string& portal);
  void kill(RecordId victim);
  // Every cell of it, from the next tick.
  void pin(MapRef map, Pin::As as);

  // As a hot reload. Nothing runs meanwhile.
  void adopt(std::shared_ptr<const World> loaded);
  void adopt(const Sketch& sketch) { adopt(sketch.load()); }

  // Real seconds. Players' gateways keep them alive, unless they are `silent`.
  void run(double seconds);
  bool run_until(const std::function<bool()>& condition, double seconds);

  // Null when the record has none.
  const Body* body(RecordId id) const;
  Location location(RecordId id) const;
  std::string map_of(RecordId id) const { return world->atlas.maps[location(id).map].name; }
  RecordId monster(int nth = 0) const;  // in order of spawn and slot
  RecordId person(const std::string& name) const;
  std::vector<std::string> violations();

  // As last committed.
  template <class T>
  std::vector<T> all() const {
    std::vector<T> found;
    for (const Record& record : driver.records())
      if (const T* typed = std::get_if<T>(&record)) found.push_back(*typed);
    return found;
  }
  template <class T>
  T stored(RecordId id) const {
    for (const T& record : all<T>())
      if (record.id == id) return record;
    fail_requirement("the record is stored", __FILE__, __LINE__);
  }

  std::shared_ptr<const World> world;
  Driver driver;
  bool silent = false;

  std::map<RecordId, std::pair<Tick, PlayerStatus>> statuses;  // the latest
  std::vector<Strike> strikes;
  std::vector<HeardLine> lines;
  std::vector<RefusedCommand> refusals;
  std::vector<PlayerReceipt> receipts;
  std::vector<Act> acts;
  std::vector<std::string> reports;
  std::size_t rows_written = 0;
  std::map<RecordId, Appearance> mirror;  // built from frames, as a gateway would
  int entries = 0;                        // into the mirror

 private:
  void note(const Frame& frame);

  std::map<RecordId, std::int64_t> logins_;
  std::uint64_t sequence_ = 0;
};

}  // namespace yonder::test
