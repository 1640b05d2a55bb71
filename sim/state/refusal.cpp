#include "sim/state/refusal.h"

namespace yonder {

std::string_view explain(Refusal refusal) {
  switch (refusal) {
    case Refusal::none: return "accepted";
    case Refusal::malformed:
      return "a value in it makes no sense, such as a direction that is not along the ground";
    case Refusal::not_here: return "the character is between sectors";
    case Refusal::overloaded: return "the sector has too many commands waiting";
    case Refusal::receipts_unacknowledged: return "too many receipts are unacknowledged";
    case Refusal::dead: return "the character is dead";
    case Refusal::not_dead: return "only the dead respawn";
    case Refusal::too_soon: return "the wait after death is not over";
    case Refusal::busy: return "the character is in the middle of something else";
    case Refusal::unreachable: return "no path leads there";
    case Refusal::unknown_skill: return "the character has no such skill";
    case Refusal::unknown_target: return "nothing in view has that id and suits the command";
    case Refusal::unknown_portal: return "this map has no such portal";
    case Refusal::invalid_target: return "it cannot be used on that target";
    case Refusal::out_of_range: return "it is too far away";
    case Refusal::out_of_sight: return "something is in the way";
    case Refusal::on_cooldown: return "the skill is not ready";
    case Refusal::repeated: return "a command with this id or a higher one was accepted before";
    case Refusal::too_fast: return "the limit on such commands is reached";
    case Refusal::controlled: return "a status prevents it";
    case Refusal::no_energy: return "the character lacks the energy";
    case Refusal::unknown_item: return "the world has no such item";
    case Refusal::not_enough: return "there are not that many";
    case Refusal::no_room: return "there is no room for it";
    case Refusal::cannot_afford: return "the buyer lacks the money";
    case Refusal::price_changed: return "the price is not within the command's limit";
    case Refusal::not_allowed: return "that cannot be done with this item, container or character";
    case Refusal::not_yours: return "others have the right to it for now";
    case Refusal::no_trade: return "no trade is open";
    case Refusal::offer_changed: return "an offer has changed since that revision";
    case Refusal::no_party: return "the character is in no party";
    case Refusal::in_party: return "the character is in a party already";
    case Refusal::not_leader: return "only the party's leader may";
    case Refusal::party_full: return "the party is full";
    case Refusal::no_invitation: return "no invitation is open";
    case Refusal::unknown_command: return "the world has no such command";
    case Refusal::declined: return "the command's handler declined it";
    case Refusal::vacant: return "the post is vacant";
    case Refusal::closed: return "nobody is at work there now";
    case Refusal::worn: return "the item is being worn";
    case Refusal::level_too_low: return "the character's level is too low for the item";
    case Refusal::not_dealt_in: return "the shop does not deal in that item";
    case Refusal::partner_busy: return "the other player has a trade or a proposal open";
    case Refusal::partner_lacks_offer:
      return "the other player can no longer give what they offered";
    case Refusal::partner_has_no_room: return "the other player has no room for it";
    case Refusal::script_failed: return "the command's script failed; the server's log says why";
    case Refusal::nothing_to_say: return "they have nothing to say to the character";
    case Refusal::no_question:
      return "the character has no open question of that number; it may have ended already";
    case Refusal::unknown_answer: return "the question has no such answer";
    case Refusal::sector_full: return "the sector beyond is full; try again later";
    case Refusal::queued: return "the character is waiting for room in its sector";
    case Refusal::muted: return "an operator has muted the character";
  }
  return "unknown";
}

}  // namespace yonder
