#include "sim/inspect/party_violations.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace yonder::inspect {
namespace {

struct Agreement {
  std::map<RecordId, const PlayerRecord*> players;
  std::map<RecordId, const PartyRecord*> parties;
  std::vector<std::string> found;

  void expect(bool holds, RecordId id, std::string_view otherwise) {
    if (!holds) found.push_back(fmt::format("{} {}", id.value, otherwise));
  }

  const Company& company_of(RecordId id) const {
    static const Company none;
    const auto player = players.find(id);
    return player == players.end() || player->second->deleted ? none : player->second->company;
  }

  const PartyRecord& party_with(RecordId id) const {
    static const PartyRecord none;
    const auto party = parties.find(id);
    return party == parties.end() ? none : *party->second;
  }

  void check(const PlayerRecord& player) {
    const Company& company = player.company;
    const PartyRecord& party = party_with(company.party);
    expect(!company.party || std::ranges::count(party.members, player.id, &Member::id) == 1,
           player.id, "claims a party that they are not in");
    expect(company.leader == party.leader && company.members == party.members &&
               std::ranges::equal(company.invited, party.invited, {}, {}, &Invitee::id),
           player.id, "has a roster that differs from their party's");
    const Invitation& invitation = company.invitation;
    expect(!invitation.party ||
               (!invitation.accepted && std::ranges::count(party_with(invitation.party).invited,
                                                           player.id, &Invitee::id) == 1),
           player.id, "holds an invitation that is not open");
  }

  void check(const PartyRecord& party) {
    expect(party.members.size() + party.invited.size() >= 2, party.id,
           "is a party that should have disbanded");
    expect(std::ranges::count(party.members, party.leader, &Member::id) == 1, party.id,
           "is a party led by no member");
    for (const Member& member : party.members)
      expect(company_of(member.id).party == party.id, member.id, "is wrongly listed in a party");
    for (const Invitee& invitee : party.invited) {
      expect(company_of(invitee.id).invitation.party == party.id, invitee.id,
             "is wrongly listed as invited to a party");
    }
  }
};

}  // namespace

std::vector<std::string> party_violations(std::span<const Record> records) {
  Agreement agreement;
  for (const Record& record : records) {
    if (const auto* player = std::get_if<PlayerRecord>(&record))
      agreement.players.emplace(player->id, player);
    if (const auto* party = std::get_if<PartyRecord>(&record))
      agreement.parties.emplace(party->id, party);
  }
  for (const auto& [id, player] : agreement.players) agreement.check(*player);
  for (const auto& [id, party] : agreement.parties) agreement.check(*party);
  return agreement.found;
}

}  // namespace yonder::inspect
