#include "sim/society/succession.h"

#include <algorithm>

#include "sim/core/hash.h"
#include "sim/society/candidates.h"

namespace yonder::society {
namespace {

Appointment terms_of(const PostRecord& post, bool arrived) {
  return {post.id, post.role, post.offer, post.turn, post.turns, arrived};
}

// Says whether the step had anyone left to ask.
bool ask(const Moment& now, Changes& changes, RecordBook& records, PostRecord& post, Step step) {
  if (step == Step::pool) {
    const Chain& chain = now.world.roles[post.role].chain;
    const std::vector<PoolRef>& pools = chain.pools;
    // The pool at the very end of the chain never refuses, so it is asked again for as long as its
    // wanderers fail to arrive.
    const bool ends_chain = chain.steps.back() == step && !pools.empty();
    if (ends_chain && post.asked >= std::ssize(pools))
      post.asked = static_cast<std::int32_t>(pools.size()) - 1;
    if (post.asked >= std::ssize(pools)) return false;
    const bool is_last = ends_chain && post.asked + 1 == std::ssize(pools);
    changes.send(pool_id(now.world.pools[pools[post.asked]]), now.time,
                 Vacancy{terms_of(post, false), is_last});
    return true;
  }
  const RecordId candidate = step == Step::lodgers ? take_lodger(now.world, records, post)
                                                   : candidate_for(now.world, post, step);
  if (candidate) changes.send(candidate, now.time, Offer{terms_of(post, false)});
  return static_cast<bool>(candidate);
}

void reserve_wanderers(const Moment& now, Changes& changes, const PostRecord& post, bool stands) {
  const RoleDef& role = now.world.roles[post.role];
  if (!role.essential || std::ranges::count(role.chain.steps, Step::pool) == 0) return;
  for (const PoolRef pool : role.chain.pools)
    changes.send(pool_id(now.world.pools[pool]), now.time,
                 Reservation{terms_of(post, false), stands});
}

std::string name_of(Step step) {
  return step_names()[static_cast<std::size_t>(step)];
}

// An essential post at the last of several pools, which must not wait there while another fills.
bool must_look_back(const RoleDef& role, const PostRecord& post) {
  const Chain& chain = role.chain;
  return role.essential && chain.pools.size() > 1 && post.step == name_of(Step::pool) &&
         chain.steps.back() == Step::pool && post.asked >= std::ssize(chain.pools);
}

void fall_vacant(const Moment& now, PostRecord& post, const AppointmentEnded& end) {
  post.predecessor = std::exchange(post.holder, {});
  post.predecessor_name = end.name;
  post.household = end.household;
  post.vacant_since = now.time;
  post.step.clear();
  post.asked = 0;
  post.turn = 0;
  post.turns = 0;
  post.next_at = now.time + now.world.roles[post.role].chain.wait;
}

// The first says how the post fell vacant, so it is never dropped.
void note_setback(const Moment& now, PostRecord& post, const AppointmentEnded& end) {
  std::vector<Setback>& setbacks = post.setbacks.change();
  if (setbacks.size() >= max_setbacks) setbacks.erase(setbacks.begin() + 1);
  setbacks.push_back({now.time, post.step, end.person, end.name, end.why, end.detail});
}

}  // namespace

void make_first_offer(const Moment& now, Changes& changes, PostRecord& post) {
  post.offer = 1;
  changes.send(post.holder, now.time, Offer{terms_of(post, true)});
}

void make_next_offer(const Moment& now, Changes& changes, RecordBook& records, RecordId id) {
  auto& post = records.change<PostRecord>(id);
  const RoleDef& role = now.world.roles[post.role];
  const Chain& chain = role.chain;
  if (must_look_back(role, post)) {
    // The new number withdraws the vacancy that waits there.
    ++post.offer;
    post.asked = 0;
    reserve_wanderers(now, changes, post, /*stands=*/true);
  }
  auto step = std::ranges::find(chain.steps, post.step, name_of);
  if (step == chain.steps.end()) step = chain.steps.begin();
  for (; step != chain.steps.end(); ++step) {
    if (post.step != name_of(*step)) post.asked = 0;
    post.step = name_of(*step);
    if (ask(now, changes, records, post, *step)) {
      ++post.asked;
      post.next_at = must_look_back(role, post) ? now.time + chain.retry : never;
      return;
    }
  }
  post.step.clear();
  post.next_at = now.time + chain.retry;
}

void receive(const Moment& now, Changes& changes, PostRecord& post, const Acceptance& acceptance) {
  if (acceptance.offer != post.offer) {
    // A first offer may reach a founder who has already left the post for a better one.
    changes.send(acceptance.person, now.time, Dismissal{{post.id, post.role, acceptance.offer}});
  } else if (!post.holder && !post.successor) {
    post.successor = acceptance.person;
    post.lodger = acceptance.lodger;
    post.next_at = now.time + now.world.roles[post.role].chain.patience;
    reserve_wanderers(now, changes, post, /*stands=*/false);
  }
}

void receive(const Moment& now, Changes& changes, PostRecord& post, const AppointmentEnded& end) {
  // A founder may die before the post's sector has first run.
  if (end.offer < post.offer) return;
  post.offer = end.offer + 1;
  // After any other refusal its reservations still stand.
  if (post.holder || post.successor || post.step == name_of(Step::pool))
    reserve_wanderers(now, changes, post, /*stands=*/true);
  post.successor = {};
  post.lodger = false;
  post.next_at = now.time;
  if (post.holder) fall_vacant(now, post, end);
  note_setback(now, post, end);
}

void pass_on(const Moment& now, Changes& changes, const PostRecord& post, const Offer& offer) {
  if (post.holder)
    changes.send(post.holder, now.time, offer);
  else
    changes.send(offer.appointment.post, now.time,
                 AppointmentEnded{.offer = offer.appointment.offer,
                                  .name = post.predecessor_name,
                                  .why = Parting::nobody_there,
                                  .detail = now.world.roles[post.role].name});
}

void install(const Moment& now, Changes& changes, PostRecord& post, const PersonRecord& successor) {
  post.holder = std::exchange(post.successor, {});
  post.next_at = never;
  post.setbacks = {};
  ++post.successions;
  changes.successions.push_back(
      {.id = RecordId::from_hash(RecordType::succession, hash_of(post.id.value, post.offer)),
       .at = now.time,
       .vacant_since = std::min(post.vacant_since, now.time),
       .post = post.id,
       .role = post.role,
       .predecessor = post.predecessor,
       .predecessor_name = post.predecessor_name,
       .successor = successor.id,
       .successor_name = successor.name,
       .step = post.step});
}

void dismiss_successor(const Moment& now, Changes& changes, PostRecord& post) {
  post.next_at = never;
  post.lodger = false;
  changes.send(post.successor, now.time, Dismissal{terms_of(post, false)});
}

Appointment reopen(const Moment& now, Changes& changes, PostRecord& post) {
  if (const RecordId successor = std::exchange(post.successor, {})) {
    changes.send(successor, now.time, Dismissal{terms_of(post, true)});
    note_setback(now, post, {.person = successor, .why = Parting::by_operator});
  }
  ++post.offer;
  post.lodger = false;
  post.step = operator_step;
  post.next_at = never;
  // The new number withdraws any vacancy that waits in a pool.
  for (const PoolRef pool : now.world.roles[post.role].chain.pools)
    changes.send(pool_id(now.world.pools[pool]), now.time,
                 Reservation{terms_of(post, false), false});
  reserve_wanderers(now, changes, post, /*stands=*/true);
  return terms_of(post, false);
}

void review_rota(const Moment& now, Changes& changes, RecordBook& records, RoleRef role) {
  std::vector<RecordId> held;
  for (const PostRecord& post : records.all<PostRecord>())
    if (post.role == role && post.holder) held.push_back(post.id);
  std::ranges::sort(held);
  const bool has_shifts = now.world.roles[role].on_shift > 0;
  const auto turns = static_cast<std::int16_t>(has_shifts ? held.size() : 0);
  for (std::size_t index = 0; index < held.size(); ++index) {
    const auto turn = static_cast<std::int16_t>(has_shifts ? index : 0);
    const auto& told = records.get<PostRecord>(held[index]);
    if (told.turn == turn && told.turns == turns) continue;
    auto& post = records.change<PostRecord>(told.id);
    post.turn = turn;
    post.turns = turns;
    // A first offer that is yet to be made will say it.
    if (post.offer > 0) changes.send(post.holder, now.time, Rota{terms_of(post, true)});
  }
}

}  // namespace yonder::society
