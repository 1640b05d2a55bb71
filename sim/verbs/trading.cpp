#include "sim/verbs/trading.h"

namespace yonder::verbs {

// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::ProposeTrade&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::OfferInTrade&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::AcceptTrade&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::CancelTrade&) {
  return Refusal::malformed;
}

}  // namespace yonder::verbs
