// What one scenario's carriers are waiting for: a time, a player's reply or the ledger's answer.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"
#include "sim/scenario/lineage.h"
#include "sim/scenario/sandbox.h"
#include "sim/state/ledger.h"

namespace yonder::scenario {

constexpr std::size_t max_waits = 16;      // of one carrier, with its timers
constexpr std::size_t max_inquiries = 32;  // of the ledger, by one scenario in one sector

// Unique in its scenario, and in order of carrier.
using WaitId = std::pair<RecordId, std::int64_t>;

struct Wait {
  // One of these three is above zero.
  Tick until = 0;
  std::int64_t question = 0;
  std::int64_t inquiry = 0;

  std::string timer;  // its name; empty for a handler that is suspended
  Kept coroutine;
  bool holds_turn = false;
  Lineage lineage;                    // of a handler
  std::unique_ptr<DeathQuery> query;  // of an inquiry
};

class Waits {
 public:
  WaitId add(RecordId carrier, Wait wait);
  // Nothing when it has ended already.
  std::optional<Wait> take(WaitId id);

  // Each is reported once, and lasts until it is taken.
  std::optional<WaitId> next_due(Tick now);
  std::optional<WaitId> replied(std::int64_t question);
  std::optional<WaitId> answered(std::int64_t inquiry);

  std::vector<WaitId> of(RecordId carrier) const;
  const Wait& operator[](WaitId id) const { return all_.at(id); }
  Lineage& lineage_of(WaitId id) { return all_.at(id).lineage; }
  std::vector<LedgerQuestion> unanswered() const;
  std::size_t inquiries() const { return inquiries_.size(); }
  std::int32_t turns_held() const { return turns_held_; }
  RecordId a_turn_holder() const;  // may be none

 private:
  std::map<WaitId, Wait> all_;
  std::map<std::pair<Tick, std::int64_t>, RecordId> alarms_;
  std::map<std::int64_t, WaitId> questions_;
  std::map<std::int64_t, WaitId> inquiries_;
  std::int32_t turns_held_ = 0;
  std::int64_t last_number_ = 0;
};

}  // namespace yonder::scenario
