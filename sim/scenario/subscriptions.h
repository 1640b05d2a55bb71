// Who listens for what, in one scenario. An event is looked up by its topic and its source, so it
// costs by its subscribers.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "sim/scenario/lineage.h"
#include "sim/scenario/sandbox.h"
#include "sim/state/sector_state.h"

namespace yonder::scenario {

constexpr std::size_t max_subscriptions = 64;  // of one carrier
constexpr Tick ticks_between_looks = 5;        // for players who have crossed a radius

enum class Scope : std::uint8_t { entity, target, radius, sector, world };

struct Subscription {
  std::int64_t number = 0;
  RecordId carrier;
  TopicRef topic;
  Scope scope = Scope::entity;
  RecordId source;  // the entity, or the carrier's present target
  float radius_m = 0;
  bool by_players = false;  // only when the other party is one
  Kept handler;
  Lineage lineage;
  bool cancelled = false;        // so that events which are waiting for it are dropped too
  std::vector<RecordId> inside;  // players within the radius, in order

  // With a radius, `entered` and `left` are about that, and not about the sector.
  bool is_fence() const {
    return scope == Scope::radius && (topic == topic::entered || topic == topic::left);
  }
};

class Subscriptions {
 public:
  using List = std::vector<std::shared_ptr<Subscription>>;

  explicit Subscriptions(std::size_t topics) : broad_(topics), counts_(topics) {}

  std::int64_t add(Subscription subscription);
  void cancel(RecordId carrier, std::int64_t number);
  void cancel_all_of(RecordId carrier);
  void end_those_to(RecordId source);
  void follow_target(RecordId carrier, RecordId target);
  // For other content. Those to a topic that it lacks are cancelled.
  void renumber(const Catalog<TopicDef>& before, const Catalog<TopicDef>& topics);

  List of(RecordId carrier) const;
  std::size_t count_of(RecordId carrier) const;
  bool any_for(TopicRef topic) const { return counts_[topic.index] > 0; }
  // Replaces `found`, oldest first. Nobody is told twice of their own event.
  void find(const SectorState& state, const Happening& happening, List& found) const;
  // Those whose turn it is to look round.
  const List& fences_due(Tick tick) const { return fences_[tick % ticks_between_looks]; }

 private:
  List& list_for(const Subscription& subscription);
  void enlist(const std::shared_ptr<Subscription>& subscription);
  void unlist(const std::shared_ptr<Subscription>& subscription);
  void remove(const std::shared_ptr<Subscription>& subscription);

  absl::flat_hash_map<RecordId, List> by_carrier_;
  absl::flat_hash_map<RecordId, List> by_source_;
  std::vector<List> broad_;  // by topic
  std::array<List, ticks_between_looks> fences_;
  std::vector<std::size_t> counts_;
  std::int64_t last_number_ = 0;
};

}  // namespace yonder::scenario
