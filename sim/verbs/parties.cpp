#include "sim/verbs/parties.h"

#include <algorithm>

#include "sim/far/parties.h"
#include "sim/society/parties.h"

namespace yonder::verbs {
namespace {

constexpr std::string_view usage_name = "party";

bool is_member(const Company& company, RecordId id) {
  return std::ranges::count(company.members, id, &Member::id) > 0;
}

bool is_invited(const Company& company, RecordId id) {
  return std::ranges::count(company.invited, id) > 0;
}

// The player's copy of the roster may be behind, so the party checks each request again.
Refusal check_leads(const World& world, const PlayerRecord& player) {
  if (!society::has_party(world, player.company)) return Refusal::no_party;
  return player.company.leader == player.id ? Refusal::none : Refusal::not_leader;
}

// Only a leader's requests need a limit: each of the others ends something that one of them began.
bool take_turn(SectorState& state, const PlayerRecord& player) {
  const RateLimit& limit = state.now.world.players.party.limit;
  if (!allows(limit, usage_of(player.usage, usage_name), state.now.time)) return false;
  count_use(state.records.change<PlayerRecord>(player.id).usage, usage_name, limit, state.now.time);
  return true;
}

Refusal ask(SectorState& state, const PlayerRecord& leader, PartyWish wish, RecordId subject) {
  if (!take_turn(state, leader)) return Refusal::too_fast;
  society::ask_party(state.now, state.changes, leader, wish, subject);
  return Refusal::none;
}

Refusal found_party(SectorState& state, const PlayerRecord& founder, RecordId guest) {
  if (founder.company.invitation.accepted) return Refusal::busy;
  if (!take_turn(state, founder)) return Refusal::too_fast;
  const PartyRecord party =
      society::found_party(state.now, state.records.change<PlayerRecord>(founder.id),
                           usage_of(founder.usage, usage_name).count);
  state.records.add(party);
  deliver(state, {}, PartyRequest{party.id, PartyWish::invite, party.members.front(), guest});
  return Refusal::none;
}

}  // namespace

Refusal perform(SectorState& state, Body& body, const command::Invite& order) {
  if (order.player.type() != RecordType::player || order.player == body.id)
    return Refusal::invalid_target;
  const auto& player = state.records.get<PlayerRecord>(body.id);
  const Company& company = player.company;
  const Refusal refusal = check_leads(state.now.world, player);
  if (refusal == Refusal::no_party) return found_party(state, player, order.player);
  if (refusal != Refusal::none) return refusal;
  if (is_member(company, order.player)) return Refusal::in_party;
  const std::int32_t size = state.now.world.players.party.size;
  if (std::ssize(company.members) >= size ||
      (std::ssize(company.invited) >= size && !is_invited(company, order.player)))
    return Refusal::party_full;
  return ask(state, player, PartyWish::invite, order.player);
}

Refusal perform(SectorState& state, Body& body, const command::AnswerInvitation& order) {
  const Company& company = state.records.get<PlayerRecord>(body.id).company;
  if (!society::has_invitation(state.now, company) || company.invitation.accepted)
    return Refusal::no_invitation;
  if (order.accept && society::has_companions(state.now.world, company)) return Refusal::in_party;
  auto& player = state.records.change<PlayerRecord>(body.id);
  if (order.accept)
    society::accept_invitation(state.now, state.changes, player);
  else
    society::decline_invitation(state.now, state.changes, player);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::LeaveParty&) {
  const Company& company = state.records.get<PlayerRecord>(body.id).company;
  if (!company.party && !company.invitation.accepted) return Refusal::no_party;
  auto& player = state.records.change<PlayerRecord>(body.id);
  if (company.invitation.accepted) society::decline_invitation(state.now, state.changes, player);
  society::leave_party(state.now, state.changes, player);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::Expel& order) {
  const auto& player = state.records.get<PlayerRecord>(body.id);
  if (const Refusal refusal = check_leads(state.now.world, player); refusal != Refusal::none)
    return refusal;
  if (order.player == body.id ||
      (!is_member(player.company, order.player) && !is_invited(player.company, order.player)))
    return Refusal::invalid_target;
  return ask(state, player, PartyWish::expel, order.player);
}

Refusal perform(SectorState& state, Body& body, const command::Promote& order) {
  const auto& player = state.records.get<PlayerRecord>(body.id);
  if (const Refusal refusal = check_leads(state.now.world, player); refusal != Refusal::none)
    return refusal;
  if (order.player == body.id || !is_member(player.company, order.player))
    return Refusal::invalid_target;
  return ask(state, player, PartyWish::promote, order.player);
}

bool deliver(SectorState& state, RecordId, const PartyRequest& request) {
  if (!state.records.find<PartyRecord>(request.party)) {
    society::turn_away(state.now, state.changes, request);
    return true;
  }
  society::receive(state.now, state.changes, state.records.change<PartyRecord>(request.party),
                   request);
  far::settle_party(state, request.party);
  return true;
}

bool deliver(SectorState& state, RecordId to, const PartyNews& news) {
  if (to.type() != RecordType::player) return false;
  society::receive(state.now, state.changes, state.records.change<PlayerRecord>(to), news);
  return true;
}

}  // namespace yonder::verbs
