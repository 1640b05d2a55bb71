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
    case Refusal::unknown_target: return "nobody with that id is in view";
    case Refusal::unknown_portal: return "this map has no such portal";
    case Refusal::invalid_target: return "that target cannot be attacked";
    case Refusal::out_of_range: return "it is too far away";
    case Refusal::out_of_sight: return "something is in the way";
    case Refusal::on_cooldown: return "the skill is not ready";
  }
  return "unknown";
}

}  // namespace yonder
