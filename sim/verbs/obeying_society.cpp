#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "sim/far/assigning.h"
#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/society/appointments.h"
#include "sim/society/pools.h"
#include "sim/society/succession.h"
#include "sim/verbs/obeying.h"

namespace yonder::verbs {
namespace {

constexpr const char* has_it_already = "they have that role already, or are on the way to it";

const Appointment* appointment_to(const PersonRecord& person, RoleRef role) {
  const auto found = std::ranges::find(person.appointments, role, &Appointment::role);
  return found == person.appointments.end() ? nullptr : &*found;
}

graph::Objection remove_role(SectorState& state, const PersonRecord& person, RoleRef role) {
  const Appointment* found = appointment_to(person, role);
  if (!found) return "they do not have that role";
  if (found->assigned) {
    far::revoke_role(state, person.id, role);
    return std::nullopt;
  }
  if (!found->post) return "content's table of people gives them that membership; change it there";
  far::change_roles(state, person.id, [&, held = *found](PersonRecord& changed) {
    society::be_dismissed(state.now, state.changes, changed, held, Parting::by_operator);
  });
  return std::nullopt;
}

// One that nobody is coming to, if there is any; and of those, the longest vacant.
const PostRecord* post_for(const RecordBook& records, RoleRef role, RecordId wanted) {
  const auto rank = [](const PostRecord& post) {
    return std::tuple(static_cast<bool>(post.successor), post.vacant_since, post.id);
  };
  const PostRecord* best = nullptr;
  for (const PostRecord& post : records.all<PostRecord>()) {
    if (post.role != role || post.holder || (wanted && post.id != wanted)) continue;
    if (!best || rank(post) < rank(*best)) best = &post;
  }
  return best;
}

}  // namespace

graph::Objection obey(SectorState& state, const RoleOrder& order, Act& act) {
  const World& world = state.now.world;
  const RoleRef role = world.roles.find(order.role);
  const auto* person = state.records.find<PersonRecord>(act.subject);
  if (!role) return fmt::format("there is no role '{}'", order.role);
  if (!person) return "only people have roles";
  if (!person->health.alive()) return "they are dead";
  if (!order.assign) return remove_role(state, *person, role);
  if (world.roles[role].home) return "the role has come to have posts; order it again";
  if (appointment_to(*person, role)) return has_it_already;
  far::assign_role(state, person->id, role);
  return std::nullopt;
}

graph::Objection pass_on(SectorState& state, const AppointOrder& order) {
  const RoleRef role = state.now.world.roles.find(order.role);
  const auto is_theirs = [&](const PostRecord& it) {
    return it.role == role && (it.holder == order.person || it.successor == order.person);
  };
  if (std::ranges::any_of(state.records.all<PostRecord>(), is_theirs)) return has_it_already;
  const PostRecord* post = post_for(state.records, role, order.post);
  if (!post && order.post) return fmt::format("that is not a vacant post of '{}'", order.role);
  if (!post) return fmt::format("no post of '{}' is vacant; remove a holder first", order.role);
  const Appointment terms =
      society::reopen(state.now, state.changes, state.records.change<PostRecord>(post->id));
  far::place_post(state, post->id);
  state.changes.send(order.person, state.now.time, Nomination{order.act, terms});
  return std::nullopt;
}

graph::Objection take_up(SectorState& state, RecordId who, const Nomination& nomination) {
  const World& world = state.now.world;
  const Appointment& terms = nomination.appointment;
  if (!far::is_alive(state, who)) {
    society::refuse_for_the_buried(state.now, state.changes, who, {terms});
    return "they are dead";
  }
  if (const auto& person = state.records.get<PersonRecord>(who);
      appointment_to(person, terms.role)) {
    state.changes.send(terms.post, state.now.time,
                       AppointmentEnded{.offer = terms.offer,
                                        .person = who,
                                        .name = person.name,
                                        .why = Parting::has_as_good,
                                        .detail = world.roles[terms.role].name});
    return has_it_already;
  }
  far::change_roles(state, who, [&](PersonRecord& person) {
    // A pool strikes out only those whom it sends itself.
    if (person.pool)
      state.changes.send(pool_id(world.pools[person.pool]), state.now.time, MemberLost{who});
    society::accept(state.now, state.changes, person, terms);
  });
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const RefillOrder&, Act& act) {
  if (act.subject.type() != RecordType::pool) return "that is no pool";
  auto& pool = state.records.change<PoolRecord>(act.subject);
  std::vector<PersonRecord> newcomers =
      society::refill_at_once(state.now, state.changes, pool, max_newcomers_at_once);
  act.count = std::ssize(newcomers);
  far::welcome(state, pool, std::move(newcomers));
  return std::nullopt;
}

}  // namespace yonder::verbs
