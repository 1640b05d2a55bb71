#include "server/accounts/admission.h"

namespace yonder::accounts {
namespace {

void refuse_if_banned(const Obstacles& obstacles) {
  if (obstacles.ban.empty()) return;
  // The end comes first, since a WebSocket cuts a long reason short.
  const std::string until = obstacles.ban_ends.empty() ? "" : "(until " + obstacles.ban_ends + ") ";
  throw Denial(Denial::Cause::banned, until + obstacles.ban);
}

}  // namespace

void check_admission(Roster& roster, const CharacterEntry& character) {
  const Obstacles obstacles = roster.obstacles_for(character.account);
  refuse_if_banned(obstacles);
  if (!obstacles.maintenance.empty() && !character.online)
    throw Denial(Denial::Cause::maintenance, obstacles.maintenance);
}

void check_not_banned(Roster& roster, const std::string& account) {
  refuse_if_banned(roster.obstacles_for(account));
}

}  // namespace yonder::accounts
