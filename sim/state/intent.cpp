#include "sim/state/intent.h"

namespace yonder {
namespace {

// Whether it asks the body to leave the spot.
bool is_a_move(const Intent& intent) {
  return !std::holds_alternative<intent::Halt>(intent) &&
         !std::holds_alternative<intent::Face>(intent) &&
         !std::holds_alternative<intent::Cast>(intent) &&
         !std::holds_alternative<intent::Evade>(intent);
}

}  // namespace

Refusal admits(BodyState state, const Intent& intent) {
  switch (state) {
    case BodyState::idle:
    case BodyState::moving: return Refusal::none;
    // Moving breaks a cast off, but a cast is not replaced by accident.
    case BodyState::casting:
      return std::holds_alternative<intent::Cast>(intent) ? Refusal::busy : Refusal::none;
    // Nothing forbids an evade, or a monster could be held beyond its leash.
    case BodyState::staggered:
    case BodyState::down:
      return std::holds_alternative<intent::Evade>(intent) ? Refusal::none : Refusal::controlled;
    case BodyState::evading: return Refusal::busy;
    case BodyState::dead: return Refusal::dead;
  }
  return Refusal::busy;
}

bool defers(BodyState state, const Intent& intent) {
  return state == BodyState::staggered && admits(state, intent) != Refusal::none;
}

Refusal permits(Traits traits, const Intent& intent) {
  if (std::holds_alternative<intent::Face>(intent) && traits.controlled())
    return Refusal::controlled;
  const bool forbidden =
      is_a_move(intent) ? traits.controlled() || traits.has(Trait::rooted)
                        : std::holds_alternative<intent::Halt>(intent) && traits.has(Trait::feared);
  return forbidden ? Refusal::controlled : Refusal::none;
}

}  // namespace yonder
