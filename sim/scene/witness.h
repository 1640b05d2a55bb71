// Watches a scene: it keeps the timeline and the events, and says whether a check holds.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/scene/observing.h"

namespace yonder::scene {

constexpr std::size_t max_timeline_lines = 200;  // the latest
constexpr std::size_t max_unclaimed_events = 100'000;

class Witness {
 public:
  explicit Witness(const Set& set);

  void see(const Outputs& outputs, const Changes& changes);
  // Notes how each actor has changed since the last look.
  void look();
  void note(const std::string& text);

  // Events count from the last `forget_events`, and one that is claimed counts no more.
  bool claim(const Check& check);
  void forget_events() { events_.clear(); }
  std::int64_t events_seen() const { return events_seen_; }
  // Nothing unless the check holds. Then the event that met it, or no text for a check of an
  // actor. It passes over the first `skipped` events of the scene.
  std::optional<std::string> evidence_of(const Check& check, std::int64_t skipped) const;

  std::vector<std::string> timeline() const { return {timeline_.begin(), timeline_.end()}; }
  // How the actor stands, its threat table, and its brain's trace.
  std::string account_of(ActorRef actor) const;

 private:
  struct Event {
    Details details;
    std::optional<std::int64_t> amount;
    std::int64_t number = 0;  // from 1

    bool meets(const Check& check) const;
    std::string text() const;
  };

  void see_casts(const Frame& frame);
  void see_lines(const Frame& frame);
  void see_strike(const Strike& strike);
  void see_death(const Death& death);
  void see_receipt(RecordId player, const Receipt& receipt);
  void happened(const std::string& event, RecordId by, RecordId on, Details more,
                std::optional<std::int64_t> amount = {});

  const Set& set_;
  std::deque<Event> events_;
  std::int64_t events_seen_ = 0;
  std::map<const Check*, std::int64_t> tallies_;  // of the checks that count events
  std::map<std::int64_t, HeardLine> open_questions_;
  std::vector<Details> last_seen_;
  std::deque<std::string> timeline_;
  std::map<RecordId, std::string> last_thoughts_;   // of actors who died
  std::map<RecordId, std::int64_t> last_receipts_;  // since each login sends them again
};

}  // namespace yonder::scene
