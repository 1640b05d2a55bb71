// Both ends of a party's mail. Players ask, the party decides, and it tells everyone concerned the
// whole of what it now is. A player who is told of a seat or an invitation that they do not want
// asks to leave, so every race ends with the two sides agreeing.
#pragma once

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

// The party's end. One that is left with no members has disbanded, and is to be destroyed.

void receive(const Moment& now, Changes& changes, PartyRecord& party, const PartyRequest& request);
// For a request to a party that has disbanded.
void turn_away(const Moment& now, Changes& changes, const PartyRequest& request);
GameTime party_due(const Moment& now, const PartyRecord& party);
// Lets invitations lapse, and disbands the party of a sector that content no longer has.
void attend_to_party(const Moment& now, Changes& changes, PartyRecord& party);

// The player's end.

void receive(const Moment& now, Changes& changes, PlayerRecord& player, const PartyNews& news);
// Of one member. `number` tells it from the player's earlier parties.
PartyRecord found_party(const Moment& now, PlayerRecord& founder, std::int64_t number);
// False too when content no longer has the party's keeper.
bool has_party(const World& world, const Company& company);
bool has_companions(const World& world, const Company& company);
bool has_invitation(const Moment& now, const Company& company);

void ask_party(const Moment& now, Changes& changes, const PlayerRecord& member, PartyWish wish,
               RecordId subject);
void accept_invitation(const Moment& now, Changes& changes, PlayerRecord& player);
// These two do nothing for a player who has none.
void decline_invitation(const Moment& now, Changes& changes, PlayerRecord& player);
void leave_party(const Moment& now, Changes& changes, PlayerRecord& player);

}  // namespace yonder::society
