// The player's end of a party's mail.
#include <algorithm>

#include "sim/core/hash.h"
#include "sim/society/mailing.h"
#include "sim/society/parties.h"

namespace yonder::society {
namespace {

// A keeper that content no longer has takes no mail. It disbands its parties unasked.
void post(const Moment& now, Changes& changes, const std::string& keeper, PartyRequest request) {
  if (const SectorRef to = now.world.atlas.sectors.find(keeper))
    send_to_sector(now, changes, to, std::move(request));
}

Member as_member(const PlayerRecord& player) {
  return {player.id, player.name};
}

void copy_roster(Company& company, const PartyRecord& party) {
  company.party = party.id;
  company.keeper = party.keeper;
  company.version = party.version;
  company.leader = party.leader;
  company.members = party.members;
  company.invited.resize(party.invited.size());
  std::ranges::transform(party.invited, company.invited.begin(), &Invitee::id);
}

void forget_invitation(Company& company) {
  company.invited_by = {};
  company.invitation = {};
}

bool is_old_news(const Company& company, const PartyRecord& party) {
  return (company.party == party.id && party.version <= company.version) ||
         (company.invitation.party == party.id && party.version <= company.invitation.version);
}

bool can_be_invited(const Moment& now, const PlayerRecord& player) {
  return !player.deleted && !has_companions(now.world, player.company) &&
         !has_invitation(now, player.company);
}

}  // namespace

void receive(const Moment& now, Changes& changes, PlayerRecord& player, const PartyNews& news) {
  const PartyRecord& party = news.party;
  Company& company = player.company;
  if (is_old_news(company, party)) return;
  const bool was_member = company.party == party.id;
  const bool was_invited = company.invitation.party == party.id;
  const bool accepted = was_invited && company.invitation.accepted;
  if (was_member) copy_roster(company, {});
  if (was_invited) forget_invitation(company);

  const bool seated = std::ranges::count(party.members, player.id, &Member::id) > 0;
  const auto invitee = std::ranges::find(party.invited, player.id, &Invitee::id);
  const bool invited = invitee != party.invited.end();
  if (seated && (was_member || accepted)) {
    copy_roster(company, party);
  } else if (invited && can_be_invited(now, player)) {
    company.invited_by = invitee->by;
    company.invitation = {party.id, party.keeper, party.version, invitee->until, accepted};
  } else if (seated || invited) {
    post(now, changes, party.keeper, {party.id, PartyWish::leave, as_member(player)});
  }
}

PartyRecord found_party(const Moment& now, PlayerRecord& founder, std::int64_t number) {
  PartyRecord party{.id = RecordId::from_hash(RecordType::party, hash_of(founder.id.value, number)),
                    .keeper = now.world.atlas.sectors[now.sector].name,
                    .leader = founder.id,
                    .members = {as_member(founder)}};
  copy_roster(founder.company, party);
  return party;
}

bool has_party(const World& world, const Company& company) {
  return company.party && world.atlas.sectors.find(company.keeper);
}

bool has_companions(const World& world, const Company& company) {
  return has_party(world, company) && company.members.size() > 1;
}

bool has_invitation(const Moment& now, const Company& company) {
  const Invitation& invitation = company.invitation;
  return invitation.party && now.world.atlas.sectors.find(invitation.keeper) &&
         (invitation.accepted || now.time < invitation.until);
}

void ask_party(const Moment& now, Changes& changes, const PlayerRecord& member, PartyWish wish,
               RecordId subject) {
  post(now, changes, member.company.keeper,
       {member.company.party, wish, as_member(member), subject});
}

void accept_invitation(const Moment& now, Changes& changes, PlayerRecord& player) {
  leave_party(now, changes, player);
  Invitation& invitation = player.company.invitation;
  invitation.accepted = true;
  post(now, changes, invitation.keeper, {invitation.party, PartyWish::join, as_member(player)});
}

void decline_invitation(const Moment& now, Changes& changes, PlayerRecord& player) {
  const Invitation& invitation = player.company.invitation;
  if (!invitation.party) return;
  post(now, changes, invitation.keeper, {invitation.party, PartyWish::leave, as_member(player)});
  forget_invitation(player.company);
}

void leave_party(const Moment& now, Changes& changes, PlayerRecord& player) {
  if (!player.company.party) return;
  ask_party(now, changes, player, PartyWish::leave, {});
  copy_roster(player.company, {});
}

}  // namespace yonder::society
