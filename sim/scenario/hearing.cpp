#include "sim/scenario/hearing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/cache.h"
#include "sim/scenario/casting.h"

namespace yonder::scenario {
namespace {

void offer(Troupe& troupe, Cue cue) {
  if (!troupe.is_active(cue.carrier)) return;
  const std::size_t waiting = troupe.cues.size();
  if (waiting < max_cues ||
      (waiting < 2 * max_cues && troupe.claims.has_player_business(cue.carrier))) {
    troupe.cues.push_back(std::move(cue));
    return;
  }
  troupe.limits.count(
      "queue", fmt::format("'{}' was dropped, with {} events waiting",
                           troupe.state.now.world.topics[cue.happening->topic].name, waiting));
}

// Its victim hears of it as `died`.
bool is_fatal(const Happening& happening) {
  return happening.topic == topic::damaged &&
         std::ranges::count(happening.values, NamedDatum{"fatal", true}) > 0;
}

void end_of_wait(Troupe& troupe, WaitId id, Cue cue) {
  cue.carrier = id.first;
  cue.wait = id;
  Carrier& carrier = troupe.carriers.at(cue.carrier);
  if (carrier.phase == Carrier::Phase::paused)
    carrier.put_off.push_back(std::move(cue));
  else
    troupe.cues.push_back(std::move(cue));
}

auto order_of(Location location) {
  return std::pair(location.map, location.position.x);
}

// Replaces `inside`, in order of id.
void find_players(std::span<const PlayerAt> players, Location centre, float radius_m,
                  std::vector<RecordId>& inside) {
  inside.clear();
  const auto by_order = [](const PlayerAt& player) { return order_of(player.location); };
  const std::pair last(centre.map, centre.position.x + radius_m);
  for (auto it = std::ranges::lower_bound(
           players, std::pair(centre.map, centre.position.x - radius_m), {}, by_order);
       it != players.end() && by_order(*it) <= last; ++it)
    if (within(it->location.position, centre.position, radius_m)) inside.push_back(it->id);
  std::ranges::sort(inside);
}

}  // namespace

void hear(Troupe& troupe, const std::shared_ptr<const Happening>& happening) {
  const RecordId source = happening->source;
  const TopicRef ref = happening->topic;
  const bool is_an_end = ref == topic::died || ref == topic::left;
  if (is_an_end) {
    if (!happening->elsewhere) dismiss(troupe, source, happening);
  } else if (troupe.handles(ref) && !happening->elsewhere && !is_fatal(*happening)) {
    offer(troupe, {source, happening});
  }
  Subscriptions::List found;
  troupe.subscriptions.find(troupe.state, *happening, found);
  for (const auto& subscription : found)
    offer(troupe, {subscription->carrier, happening, subscription});
  if (is_an_end) troupe.subscriptions.end_those_to(source);
  if (ref == topic::target_set) troupe.subscriptions.follow_target(source, happening->other);
  if (ref == topic::target_cleared) troupe.subscriptions.follow_target(source, {});
}

std::vector<PlayerAt> list_players(const SectorState& state) {
  std::vector<PlayerAt> players;
  for (const Body& body : state.bodies.players())
    if (body.alive() && !body.has(Trait::stealthed)) players.push_back({body.location, body.id});
  std::ranges::sort(players, {},
                    [](const PlayerAt& it) { return std::pair(order_of(it.location), it.id); });
  return players;
}

void look_round(Troupe& troupe, std::span<const PlayerAt> players) {
  const Subscriptions::List& fences = troupe.subscriptions.fences_due(troupe.state.now.tick);
  // In loops of their own, so that the waits for memory overlap.
  for (const auto& fence : fences) prefetch(*fence);
  std::vector<const Body*> bodies;
  bodies.reserve(fences.size());
  for (const auto& fence : fences) {
    if (const Body* body = bodies.emplace_back(troupe.state.bodies.find(fence->carrier)))
      prefetch(body->location);
    if (!fence->inside.empty()) prefetch(fence->inside.front());
  }
  std::vector<RecordId> before;
  for (std::size_t nth = 0; nth < fences.size(); ++nth) {
    const auto& fence = fences[nth];
    if (!bodies[nth]) continue;
    find_players(players, bodies[nth]->location, fence->radius_m, before);
    if (before == fence->inside) continue;
    std::swap(before, fence->inside);
    const bool inward = fence->topic == topic::entered;
    for (const RecordId player : inward ? fence->inside : before) {
      if (!std::ranges::binary_search(inward ? before : fence->inside, player))
        offer(troupe, {fence->carrier, std::make_shared<Happening>(Happening{player, fence->topic}),
                       fence});
    }
  }
}

void hear(Troupe& troupe, const Replied& reply) {
  if (const auto id = troupe.waits.replied(reply.question))
    end_of_wait(troupe, *id, {.reply = reply.answer});
}

void hear(Troupe& troupe, const LedgerAnswer& answer) {
  if (const auto id = troupe.waits.answered(answer.number))
    end_of_wait(troupe, *id, {.answer = std::make_shared<LedgerAnswer>(answer)});
}

void hear_alarms(Troupe& troupe) {
  while (const auto id = troupe.waits.next_due(troupe.state.now.tick)) end_of_wait(troupe, *id, {});
}

}  // namespace yonder::scenario
