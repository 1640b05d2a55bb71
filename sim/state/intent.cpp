#include "sim/state/intent.h"

namespace yonder {

Refusal admits(BodyState state, const Intent& intent) {
  switch (state) {
    case BodyState::idle:
    case BodyState::moving: return Refusal::none;
    // Moving breaks a cast off, but a cast is not replaced by accident.
    case BodyState::casting:
      return std::holds_alternative<intent::Cast>(intent) ? Refusal::busy : Refusal::none;
    case BodyState::evading: return Refusal::busy;
    case BodyState::dead: return Refusal::dead;
  }
  return Refusal::busy;
}

}  // namespace yonder
