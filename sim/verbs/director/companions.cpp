#include "sim/verbs/director/companions.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/thinking.h"
#include "sim/far/travel.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/state/standing.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/handling.h"
#include "sim/verbs/talking.h"

namespace yonder::verbs {
namespace {

void write_patron(SectorState& state, RecordId person, RecordId patron) {
  society::change_affairs(state.records, person).patron = patron;
  far::note_location(state, person);
}

void release(SectorState& state, RecordId person, std::string_view why) {
  Director& director = state.teamwork.director;
  director.note(state.now.tick, fmt::format("{} goes home: {}.", far::name_of(state, person), why));
  Body* body = state.bodies.find(person);
  if (body) far::halt_brain(state, *body);
  director.companions.erase(person);
  write_patron(state, person, {});
  if (!body) {
    far::settle_in(state, person, state.now.time);
    return;
  }
  body->engagement.side = {};
  body->engagement.serves_player = false;
  body->vitals.summoner = {};
  body->intent = intent::Halt{};
  body->routine.under_way = false;
  // Or it would finish, with nobody to blame, what its patron began.
  if (body->in_combat) give_up(state, *body);
}

// Through the far model, which knows how to send a person to any map of any sector.
void bring_to(SectorState& state, RecordId person, Companion& companion, Location to) {
  companion.holds = false;
  companion.orders.clear();
  far::teleport_person(state, person, to);
  if (!state.records.has(person)) state.teamwork.director.companions.erase(person);
}

void keep_with(SectorState& state, RecordId person, Companion& companion, const Body& patron) {
  const World& world = state.now.world;
  const Location there = patron.location;
  const Location here = far::location_of(state, person, state.now.time);
  if (here.map != there.map ||
      !within(here.position, there.position, world.atlas.maps[there.map].view_m)) {
    bring_to(state, person, companion, there);
    return;
  }
  Body* body = state.bodies.find(person);
  if (!body) return;
  // As for a minion, these make its patron's fights, credit and crimes its own.
  body->vitals.summoner = patron.handle;
  body->engagement.side = faction_of(world, patron);
  body->engagement.serves_player = true;
  body->home = there.position;
  if (companion.rescue_began == 0) companion.ward = patron.handle;
}

void look_after(SectorState& state, RecordId person, Companion& companion) {
  if (!far::is_alive(state, person)) {
    state.teamwork.director.companions.erase(person);
    return;
  }
  const auto* player = state.records.find<PlayerRecord>(companion.patron);
  const auto gone = std::ranges::find(state.events.departed, companion.patron, &Departed::player);
  if (player) companion.together_at = state.now.tick;
  if (!state.now.world.kinds[far::kind_of(state, person)].recruitable)
    release(state, person, "their kind can no longer be recruited");
  else if (gone != state.events.departed.end())
    bring_to(state, person, companion, gone->to);
  else if (player && !player->logged_in())
    release(state, person, "their patron has logged out");
  else if (state.now.tick - companion.together_at > companion_patience_ticks)
    release(state, person, "their patron is not in this sector");
  else if (const Body* patron = state.bodies.find(companion.patron))
    keep_with(state, person, companion, *patron);
}

Answer check_recruit(SectorState& state, const Body& player, const Body& other) {
  const World& world = state.now.world;
  const auto* person = state.records.find<PersonRecord>(other.id);
  const KindDef& kind = world.kinds[other.kind];
  if (!person || !other.alive() || !kind.recruitable)
    return {Refusal::invalid_target, "they cannot be recruited"};
  const float reach_m = talk_reach_m(world, other);
  if (const Refusal refusal = check_reach(state, player.location, other.location, reach_m);
      refusal != Refusal::none)
    return {refusal};
  if (person->patron()) return {Refusal::not_yours, "they are somebody's companion already"};
  if (are_enemies(world, player, other)) return {Refusal::declined, "they are no friend of yours"};
  const auto holds = [&](const Lock& lock) { return lock.until > state.now.time; };
  if (other.in_combat || other.beaten ||
      (person->affairs && std::ranges::any_of(person->affairs->locks, holds)))
    return {Refusal::busy, "they have other business just now"};
  const std::int32_t most = world.director.companions.per_player;
  if (std::ranges::count(state.teamwork.director.companions, player.id,
                         [](const auto& it) { return it.second.patron; }) >= most)
    return {Refusal::no_room, fmt::format("a character may have {} companions", most)};
  return {};
}

}  // namespace

Answer perform(SectorState& state, Body& body, const command::Recruit& order) {
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return {refusal};
  Body* other = state.bodies.find(order.companion);
  if (!other || other->has(Trait::stealthed)) return {Refusal::unknown_target};
  if (Answer answer = check_recruit(state, body, *other); answer.refusal != Refusal::none)
    return answer;
  far::halt_brain(state, *other);
  other->intent = intent::Halt{};
  other->routine.intention = 0;
  write_patron(state, other->id, body.id);
  Director& director = state.teamwork.director;
  Companion& companion = director.companions[other->id] = {body.id, state.now.tick};
  director.note(state.now.tick,
                fmt::format("{} is recruited by {}.", far::name_of(state, other->id),
                            far::name_of(state, body.id)));
  keep_with(state, other->id, companion, body);
  return {};
}

Answer perform(SectorState& state, Body& body, const command::Dismiss& order) {
  if (!companion_of(state, body, order.companion))
    return {Refusal::not_yours, "that is no companion of the character's"};
  if (const Body* other = state.bodies.find(order.companion); other && other->in_combat)
    return {Refusal::busy, "they are fighting; call them off first"};
  release(state, order.companion, "their patron has dismissed them");
  return {};
}

Companion* companion_of(SectorState& state, const Body& player, RecordId person) {
  auto& companions = state.teamwork.director.companions;
  const auto found = companions.find(person);
  const bool is_theirs = found != companions.end() && found->second.patron == player.id &&
                         far::is_alive(state, person);
  return is_theirs ? &found->second : nullptr;
}

void look_after_companions(SectorState& state) {
  auto& companions = state.teamwork.director.companions;
  // Each may leave the list.
  for (auto next = companions.begin(); next != companions.end();) {
    auto& [person, companion] = *next++;
    look_after(state, person, companion);
  }
}

}  // namespace yonder::verbs
