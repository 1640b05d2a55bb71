// Watches a scene: it keeps the timeline, and says whether a check holds.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "sim/scene/set.h"

namespace yonder::scene {

constexpr std::size_t max_timeline_lines = 200;  // the latest
constexpr std::size_t max_unclaimed_events = 100'000;

class Witness {
 public:
  explicit Witness(const Set& set) : set_(set), last_seen_(set.scene.actors.size()) {}

  void see(const Outputs& outputs, const Changes& changes);
  // Notes how each actor has changed since the last look.
  void look();
  void note(const std::string& text);

  // Events count from the last `forget_events`, and one that is claimed counts no more.
  bool holds(const Check& check) const;
  // False while the check is about a body, and the actor has none.
  bool can_judge(const Check& check) const;
  bool claim(const Check& check);
  void forget_events() { events_.clear(); }

  std::vector<std::string> timeline() const { return {timeline_.begin(), timeline_.end()}; }
  // How the actor stands, and its brain's trace.
  std::string account_of(ActorRef actor) const;

 private:
  using Details = std::vector<Detail>;

  void happened(const std::string& event, RecordId by, RecordId on, Details more);
  Details outward_details(RecordId id) const;
  Details all_details(RecordId id) const;
  bool holds_for_actor(const Check& check) const;

  const Set& set_;
  std::deque<Details> events_;
  std::vector<Details> last_seen_;
  std::deque<std::string> timeline_;
  std::map<RecordId, std::string> last_thoughts_;  // of actors who died
};

}  // namespace yonder::scene
