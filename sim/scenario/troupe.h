// One scenario in one sector: its own Lua state, its carriers, and the cues that wait for them.
// Troupes share nothing, so one that misbehaves costs the others nothing.
#pragma once

#include <absl/container/node_hash_map.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/scenario/claims.h"
#include "sim/scenario/script.h"
#include "sim/scenario/subscriptions.h"
#include "sim/scenario/waits.h"

namespace yonder::scenario {

// Past it, events are dropped. Those who have a claim that names a player get as many again.
constexpr std::size_t max_cues = 4096;
constexpr Tick barred_ticks = 60 * ticks_per_second;  // after a script has failed

// A handler to call, or a wait that is over.
struct Cue {
  RecordId carrier;
  std::shared_ptr<const Happening> happening;  // null when there is nothing to call
  std::shared_ptr<Subscription> subscription;  // null for the script's own handler
  std::optional<WaitId> wait;
  std::string reply;
  std::shared_ptr<const LedgerAnswer> answer;
  bool last = false;  // the carrier is let go after it
};

struct Carrier {
  enum class Phase : std::uint8_t { active, paused, ending };
  Phase phase = Phase::active;
  Kept state;                // made when its script first asks for it
  std::vector<Cue> put_off;  // waits that ended while it was paused
};

struct Troupe {
  Troupe(SectorState& sector_state, ScenarioDef definition, std::int64_t& inquiry_count)
      : state(sector_state), scenario(std::move(definition)), last_inquiry(inquiry_count) {}

  SectorState& state;
  ScenarioDef scenario;        // a copy, since the troupe may outlast the content
  std::int64_t& last_inquiry;  // the sector's, so that each answer finds its asker

  // Before all that keeps Lua's values, so that it outlives them.
  std::unique_ptr<Sandbox> sandbox;
  Script script;

  Limits limits{state, scenario};
  Claims claims{limits};
  Subscriptions subscriptions{state.now.world.topics.size()};
  Waits waits;
  absl::node_hash_map<RecordId, Carrier> carriers;
  std::map<RecordId, GameTime> paused_until;
  std::map<RecordId, Tick> barred_until;
  std::set<RecordId> on_old_code;  // who may still have a handler from before the script changed
  std::deque<Cue> cues;
  std::int64_t last_call = 0;
  std::int64_t steps_owed = 0;  // spent beyond its share of earlier ticks
  Tick quiet_until = 0;         // before this, an error like the last is not logged

  bool is_active(RecordId id) const {
    const auto found = carriers.find(id);
    return found != carriers.end() && found->second.phase == Carrier::Phase::active;
  }
  bool handles(TopicRef topic) const {
    return topic.index < script.handlers.size() && script.handlers[topic.index];
  }
  bool listens_for(TopicRef topic) const { return handles(topic) || subscriptions.any_for(topic); }
  // For the script's own handler.
  void cue(RecordId carrier, TopicRef topic, RecordId other = {}) {
    if (handles(topic))
      cues.push_back({carrier, std::make_shared<Happening>(Happening{carrier, topic, other})});
  }
};

}  // namespace yonder::scenario
