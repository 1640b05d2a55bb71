// The party's end of its mail.
#include <algorithm>
#include <limits>

#include "sim/society/parties.h"

namespace yonder::society {
namespace {

bool lists(const auto& list, RecordId id) {
  return std::ranges::any_of(list, [&](const auto& entry) { return entry.id == id; });
}

bool strike_out(auto& list, RecordId id) {
  return std::erase_if(list, [&](const auto& entry) { return entry.id == id; }) > 0;
}

// Makes a change known to the members, and to `others` whom it concerns.
void announce(const Moment& now, Changes& changes, PartyRecord& party,
              std::vector<RecordId> others) {
  ++party.version;
  for (const Member& member : party.members)
    if (std::ranges::count(others, member.id) == 0) others.push_back(member.id);
  if (party.members.empty() || party.members.size() + party.invited.size() < 2) {
    for (const Invitee& invitee : party.invited) others.push_back(invitee.id);
    party.members.clear();
    party.invited.clear();
    party.leader = {};
  } else if (!lists(party.members, party.leader)) {
    party.leader = party.members.front().id;
  }
  for (const RecordId id : others) changes.send(id, now.time, PartyNews{party});
}

// Each of these says whether it changed the party.

bool invite(const Moment& now, PartyRecord& party, const PartyRequest& request) {
  const PartyRules& rules = now.world.players.party;
  if (lists(party.members, request.subject) || std::ssize(party.members) >= rules.size)
    return false;
  if (!strike_out(party.invited, request.subject) && std::ssize(party.invited) >= rules.size)
    return false;
  party.invited.push_back({request.subject, request.from, now.time + rules.invitation_lasts});
  return true;
}

bool join(const Moment& now, PartyRecord& party, const Member& newcomer) {
  if (!strike_out(party.invited, newcomer.id)) return false;
  if (std::ssize(party.members) < now.world.players.party.size) party.members.push_back(newcomer);
  return true;
}

bool remove(PartyRecord& party, RecordId id) {
  return strike_out(party.members, id) || strike_out(party.invited, id);
}

bool promote(PartyRecord& party, RecordId id) {
  if (!lists(party.members, id)) return false;
  party.leader = id;
  return true;
}

bool grant(const Moment& now, PartyRecord& party, const PartyRequest& request) {
  const bool leads = request.from.id == party.leader;
  switch (request.wish) {
    case PartyWish::invite: return leads && invite(now, party, request);
    case PartyWish::join: return join(now, party, request.from);
    case PartyWish::leave: return remove(party, request.from.id);
    case PartyWish::expel: return leads && remove(party, request.subject);
    case PartyWish::promote: return leads && promote(party, request.subject);
  }
  return false;
}

}  // namespace

void receive(const Moment& now, Changes& changes, PartyRecord& party, const PartyRequest& request) {
  if (grant(now, party, request))
    announce(now, changes, party, {request.subject ? request.subject : request.from.id});
  else if (request.wish == PartyWish::join)
    changes.send(request.from.id, now.time, PartyNews{party});
}

void turn_away(const Moment& now, Changes& changes, const PartyRequest& request) {
  if (request.wish == PartyWish::leave) return;
  changes.send(
      request.from.id, now.time,
      PartyNews{{.id = request.party, .version = std::numeric_limits<std::int64_t>::max()}});
}

GameTime party_due(const Moment& now, const PartyRecord& party) {
  if (!now.sector) return now.time;
  GameTime due = never;
  for (const Invitee& invitee : party.invited) due = std::min(due, invitee.until);
  return due;
}

void attend_to_party(const Moment& now, Changes& changes, PartyRecord& party) {
  std::vector<RecordId> ousted;
  for (const Invitee& invitee : party.invited)
    if (invitee.until <= now.time) ousted.push_back(invitee.id);
  if (!now.sector)
    for (const Member& member : party.members) ousted.push_back(member.id);
  for (const RecordId id : ousted) remove(party, id);
  announce(now, changes, party, std::move(ousted));
}

}  // namespace yonder::society
