#include "sim/verbs/talking.h"

#include <algorithm>
#include <optional>

#include "sim/far/errands.h"
#include "sim/far/hearing.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"
#include "sim/verbs/handling.h"
#include "sim/verbs/quests/dialogue.h"

namespace yonder::verbs {
namespace {

RoleRef keeper_of(const World& world, const ContainerRecord& container) {
  if (container.sort != ContainerSort::shop) return {};
  const ContainerRef shop = world.containers.find(container.name);
  for (const RoleRef role : world.roles.refs())
    if (shop && world.roles[role].service.shop == shop) return role;
  return {};
}

bool is_at_work(const SectorState& state, const PersonRecord& person, RoleRef role) {
  const World& world = state.now.world;
  const PlaceRef workplace = society::workplace_of(world, person, role);
  const Errand errand = far::errand_of(state, person, state.now.time);
  const bool is_own_row =
      errand.entry && !errand.role && errand.entry->where != ScheduleEntry::Where::home;
  return (errand.role == role || is_own_row) &&
         (world.roles[role].workplaces.empty() ||
          society::is_by(world.atlas.places[workplace], state.bodies.find(person.id)->location,
                         world.roles[role].service.range_m));
}

// The nearest holder within the role's range who is not fighting, or null.
const Body* holder_by(const SectorState& state, Location where, RoleRef role, bool at_work) {
  const Body* nearest = nullptr;
  float range_m = state.now.world.roles[role].service.range_m;
  for (const Body& body : state.bodies) {
    if (body.location.map != where.map ||
        !within(body.location.position, where.position, range_m) || !body.alive() ||
        body.in_combat || body.has(Trait::stealthed))
      continue;
    const auto* person = state.records.find<PersonRecord>(body.id);
    if (!person || !society::holds(*person, role) || (at_work && !is_at_work(state, *person, role)))
      continue;
    nearest = &body;
    range_m = glm::distance(body.location.position, where.position);
  }
  return nearest;
}

// The role's posts in this sector; given a location, only those that are not worked elsewhere.
std::vector<const PostRecord*> posts_of(const SectorState& state, RoleRef role,
                                        std::optional<Location> where = {}) {
  const World& world = state.now.world;
  std::vector<const PostRecord*> posts;
  for (const RecordId id : world.roles[role].posts) {
    const PlaceRef workplace = world.society.posts.at(id).workplace;
    const auto* post = state.records.find<PostRecord>(id);
    if (post &&
        (!where || !workplace ||
         society::is_by(world.atlas.places[workplace], *where, world.roles[role].service.range_m)))
      posts.push_back(post);
  }
  return posts;
}

bool are_vacant(const std::vector<const PostRecord*>& posts) {
  return !posts.empty() && std::ranges::none_of(posts, [](const PostRecord* post) {
    return static_cast<bool>(post->holder);
  });
}

void tell(SectorState& state, Body& listener, const RoleDef& role, LineRef line,
          const Body* speaker, const std::string& name) {
  const LineParameters parameters{{"player", state.records.get<PlayerRecord>(listener.id).name},
                                  {"name", name},
                                  {"title", role.title}};
  far::hear(state, listener, {line, parameters, speaker, /*awaited=*/true});
}

// Of the roles that the player knows them by: the one asked for, a secret, or the one being played.
RoleRef speaking_role(const SectorState& state, const PlayerRecord& player,
                      const PersonRecord& person, RoleRef asked) {
  const World& world = state.now.world;
  const RoleRef played = far::errand_of(state, person, state.now.time).role;
  const auto order = [&](RoleRef role) {
    return std::pair(world.roles[role].secrecy.secret, role == played);
  };
  RoleRef best;
  for (const Appointment& appointment : person.appointments) {
    const RoleRef role = appointment.role;
    if (!appointment.arrived || !world.roles[role].service.talk || (asked && role != asked) ||
        !society::may_know(world, player, person.id, role))
      continue;
    if (!best || order(role) > order(best)) best = role;
  }
  return best;
}

Answer talk_to(SectorState& state, Body& body, const Body& other, RoleRef asked) {
  const World& world = state.now.world;
  if (other.is_player()) return {Refusal::invalid_target, "players are reached by chat, not talk"};
  if (!other.alive()) return {Refusal::invalid_target, "the dead do not talk"};
  const auto* person = state.records.find<PersonRecord>(other.id);
  const RoleRef role =
      person ? speaking_role(state, state.records.get<PlayerRecord>(body.id), *person, asked)
             : RoleRef{};
  if (const Refusal refusal =
          check_reach(state, body.location, other.location, talk_reach_m(world, other, role));
      refusal != Refusal::none)
    return {refusal};
  const QuestTalk of_quests =
      person && !other.in_combat ? talk_of_quests(state, body, other) : QuestTalk::none;
  if (of_quests == QuestTalk::spoke ||
      (of_quests == QuestTalk::counted && !role && !other.heeds_talk))
    return {};
  if (!other.heeds_talk && other.in_combat) return {Refusal::busy, "they are fighting"};
  if (!other.heeds_talk && !role) return {Refusal::nothing_to_say};
  state.events.spoken_to.push_back({other.handle, body.handle});
  if (other.heeds_talk) {
    // A scenario's handler may have to wait for its turn.
    body.attendance.hearing.talked_to = other.id;
    body.attendance.hearing.reply_by = state.now.tick + ticks_per_second;
    return {};
  }
  tell(state, body, world.roles[role], world.roles[role].service.talk, &other, person->name);
  return {};
}

Answer ask_for(SectorState& state, Body& body, RoleRef ref,
               const std::vector<const PostRecord*>& posts) {
  if (const Body* holder = holder_by(state, body.location, ref, /*at_work=*/false))
    return talk_to(state, body, *holder, ref);
  if (posts.empty()) return {Refusal::out_of_range, "nobody nearby holds that role"};
  if (!are_vacant(posts)) return {Refusal::closed};
  const RoleDef& role = state.now.world.roles[ref];
  if (role.service.vacant)
    tell(state, body, role, role.service.vacant, nullptr, posts.front()->predecessor_name);
  return {Refusal::vacant};
}

Answer ask_at_shop(SectorState& state, Body& body, const ContainerRecord& shop) {
  const World& world = state.now.world;
  const RoleRef role = keeper_of(world, shop);
  if (!role) return {Refusal::invalid_target, "it has no keeper to talk to"};
  const Refusal refusal =
      check_reach(state, body.location, shop.location, world.roles[role].service.range_m);
  if (refusal != Refusal::none) return {refusal};
  return ask_for(state, body, role, posts_of(state, role));
}

}  // namespace

Answer perform(SectorState& state, Body& body, const command::Talk& order) {
  const World& world = state.now.world;
  if (static_cast<bool>(order.target) == !order.role.empty())
    return {Refusal::malformed, "talk needs either a target or a role"};
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return {refusal};
  if (!order.target) {
    // A secret role answers as one that the world does not have.
    const RoleRef role = world.roles.find(order.role);
    if (!role || world.roles[role].secrecy.secret)
      return {Refusal::unknown_target, "the world has no such role"};
    return ask_for(state, body, role, posts_of(state, role, body.location));
  }
  if (const auto* shop = state.records.find<ContainerRecord>(order.target))
    return ask_at_shop(state, body, *shop);
  const Body* other = state.bodies.find(order.target);
  if (!other || other->has(Trait::stealthed)) return {Refusal::unknown_target};
  return talk_to(state, body, *other, {});
}

float talk_reach_m(const World& world, const Body& other, RoleRef role) {
  if (const float talk_m = world.kinds[other.kind].talk_m; talk_m > 0) return talk_m;
  return role ? world.roles[role].service.range_m : Service{}.range_m;
}

Refusal check_open(const SectorState& state, const ContainerRecord& container) {
  const RoleRef role = keeper_of(state.now.world, container);
  if (!role || holder_by(state, container.location, role, /*at_work=*/true)) return Refusal::none;
  return are_vacant(posts_of(state, role)) ? Refusal::vacant : Refusal::closed;
}

}  // namespace yonder::verbs
