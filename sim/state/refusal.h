#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace yonder {

// Why a command or an intent changed nothing. Players and brains meet the same rules.
enum class Refusal : std::uint8_t {
  none,
  malformed,
  not_here,  // the player has left this sector, or a later login has taken over
  overloaded,
  receipts_unacknowledged,
  dead,
  not_dead,
  too_soon,
  busy,
  unreachable,
  unknown_skill,
  unknown_target,
  unknown_portal,
  invalid_target,
  out_of_range,
  out_of_sight,
  on_cooldown,
  repeated,
  too_fast,
  controlled,
  no_energy,
  unknown_item,
  not_enough,
  no_room,
  cannot_afford,
  price_changed,
  not_allowed,
  not_yours,
  no_trade,
  offer_changed,
  no_party,
  in_party,
  not_leader,
  party_full,
  no_invitation,
  unknown_command,
  declined,
  vacant,
  closed,
  worn,
  level_too_low,
  not_dealt_in,
  partner_busy,
  partner_lacks_offer,
  partner_has_no_room,
  script_failed,
  nothing_to_say,
  no_question,
  unknown_answer,
  sector_full,
  queued,
  muted,
};

struct Answer {
  Refusal refusal = Refusal::none;
  std::string detail;  // in place of the refusal's usual sentence; may be empty
};

// A sentence for a client's programmer.
std::string_view explain(Refusal refusal);

}  // namespace yonder
