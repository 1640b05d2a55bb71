#include "sim/scene/scene.h"

namespace yonder::scene {

const std::vector<std::string>& area_names() {
  static const std::vector<std::string> names{"blocked", "ground", "water", "safe", "low", "road"};
  return names;
}

const std::vector<std::string>& question_end_names() {
  static const std::vector<std::string> names{"answered", "withdrawn", "timed_out", "abandoned"};
  return names;
}

const std::vector<std::string>& state_names() {
  static const std::vector<std::string> names(body_state_names.begin(), body_state_names.end());
  return names;
}

const std::vector<std::string>& refusal_names() {
  static const std::vector<std::string> names{"none",
                                              "malformed",
                                              "not_here",
                                              "overloaded",
                                              "receipts_unacknowledged",
                                              "dead",
                                              "not_dead",
                                              "too_soon",
                                              "busy",
                                              "unreachable",
                                              "unknown_skill",
                                              "unknown_target",
                                              "unknown_portal",
                                              "invalid_target",
                                              "out_of_range",
                                              "out_of_sight",
                                              "on_cooldown",
                                              "repeated",
                                              "too_fast",
                                              "controlled",
                                              "no_energy",
                                              "unknown_item",
                                              "not_enough",
                                              "no_room",
                                              "cannot_afford",
                                              "price_changed",
                                              "not_allowed",
                                              "not_yours",
                                              "no_trade",
                                              "offer_changed",
                                              "no_party",
                                              "in_party",
                                              "not_leader",
                                              "party_full",
                                              "no_invitation",
                                              "unknown_command",
                                              "declined",
                                              "vacant",
                                              "closed",
                                              "worn",
                                              "level_too_low",
                                              "not_dealt_in",
                                              "partner_busy",
                                              "partner_lacks_offer",
                                              "partner_has_no_room",
                                              "script_failed",
                                              "nothing_to_say",
                                              "no_question",
                                              "unknown_answer",
                                              "sector_full",
                                              "queued"};
  return names;
}

}  // namespace yonder::scene
