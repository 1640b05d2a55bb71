#include "sim/scenario/subscriptions.h"

#include <algorithm>
#include <optional>
#include <span>

#include "sim/far/presence.h"

namespace yonder::scenario {
namespace {

using Index = absl::flat_hash_map<RecordId, Subscriptions::List>;

using Span = std::span<const std::shared_ptr<Subscription>>;

Span listed(const Index& index, RecordId id) {
  const auto found = index.find(id);
  return found == index.end() ? Span() : Span(found->second);
}

// For a loop that removes some.
Subscriptions::List copy_of(Span span) {
  return {span.begin(), span.end()};
}

void erase_from(Index& index, RecordId id, const std::shared_ptr<Subscription>& subscription) {
  const auto found = index.find(id);
  if (found == index.end()) return;
  std::erase(found->second, subscription);
  if (found->second.empty()) index.erase(found);
}

bool names_its_source(const Subscription& subscription) {
  return subscription.scope == Scope::entity || subscription.scope == Scope::target;
}

std::optional<Location> scene_of(const SectorState& state, const Happening& happening) {
  if (happening.elsewhere) return std::nullopt;
  if (!state.bodies.find(happening.source) && !state.records.has(happening.source))
    return std::nullopt;
  return far::location_of(state, happening.source, state.now.time);
}

bool reaches(const SectorState& state, const Subscription& subscription, Location where) {
  const Body* body = state.bodies.find(subscription.carrier);
  return body && body->location.map == where.map &&
         within(body->location.position, where.position, subscription.radius_m);
}

}  // namespace

std::int64_t Subscriptions::add(Subscription subscription) {
  subscription.number = ++last_number_;
  enlist(std::make_shared<Subscription>(std::move(subscription)));
  return last_number_;
}

void Subscriptions::cancel(RecordId carrier, std::int64_t number) {
  for (const auto& subscription : copy_of(listed(by_carrier_, carrier))) {
    if (subscription->number != number) continue;
    subscription->cancelled = true;
    remove(subscription);
  }
}

void Subscriptions::cancel_all_of(RecordId carrier) {
  for (const auto& subscription : copy_of(listed(by_carrier_, carrier))) {
    subscription->cancelled = true;
    remove(subscription);
  }
}

void Subscriptions::end_those_to(RecordId source) {
  for (const auto& subscription : copy_of(listed(by_source_, source)))
    if (subscription->scope == Scope::entity) remove(subscription);
}

void Subscriptions::follow_target(RecordId carrier, RecordId target) {
  for (const auto& subscription : listed(by_carrier_, carrier)) {
    if (subscription->scope != Scope::target) continue;
    unlist(subscription);
    subscription->source = target;
    if (target) by_source_[target].push_back(subscription);
  }
}

void Subscriptions::renumber(const Catalog<TopicDef>& before, const Catalog<TopicDef>& topics) {
  List all;
  for (const auto& [carrier, its] : by_carrier_) all.insert(all.end(), its.begin(), its.end());
  std::ranges::sort(all, {}, &Subscription::number);
  const std::int64_t last_number = last_number_;
  *this = Subscriptions(topics.size());
  last_number_ = last_number;
  for (const auto& subscription : all) {
    subscription->topic = topics.find(before[subscription->topic].name);
    if (subscription->topic)
      enlist(subscription);
    else
      subscription->cancelled = true;
  }
}

Subscriptions::List Subscriptions::of(RecordId carrier) const {
  return copy_of(listed(by_carrier_, carrier));
}

std::size_t Subscriptions::count_of(RecordId carrier) const {
  return listed(by_carrier_, carrier).size();
}

void Subscriptions::find(const SectorState& state, const Happening& happening, List& found) const {
  found.clear();
  if (!any_for(happening.topic)) return;
  for (const auto& subscription : listed(by_source_, happening.source))
    if (subscription->topic == happening.topic) found.push_back(subscription);
  const List& broad = broad_[happening.topic.index];
  const std::optional<Location> where = broad.empty() ? std::nullopt : scene_of(state, happening);
  for (const auto& subscription : broad) {
    if (subscription->carrier == happening.source) continue;
    if (subscription->scope == Scope::radius
            ? where && reaches(state, *subscription, *where)
            : subscription->scope == Scope::world || !happening.elsewhere)
      found.push_back(subscription);
  }
  if (happening.other.type() != RecordType::player)
    std::erase_if(found, [](const auto& subscription) { return subscription->by_players; });
  std::ranges::sort(found, {}, &Subscription::number);
}

Subscriptions::List& Subscriptions::list_for(const Subscription& subscription) {
  if (names_its_source(subscription)) return by_source_[subscription.source];
  return subscription.is_fence() ? fences_[subscription.number % ticks_between_looks]
                                 : broad_[subscription.topic.index];
}

void Subscriptions::enlist(const std::shared_ptr<Subscription>& subscription) {
  by_carrier_[subscription->carrier].push_back(subscription);
  if (!names_its_source(*subscription) || subscription->source)
    list_for(*subscription).push_back(subscription);
  ++counts_[subscription->topic.index];
}

void Subscriptions::unlist(const std::shared_ptr<Subscription>& subscription) {
  if (names_its_source(*subscription))
    erase_from(by_source_, subscription->source, subscription);
  else
    std::erase(list_for(*subscription), subscription);
}

void Subscriptions::remove(const std::shared_ptr<Subscription>& subscription) {
  unlist(subscription);
  erase_from(by_carrier_, subscription->carrier, subscription);
  --counts_[subscription->topic.index];
}

}  // namespace yonder::scenario
