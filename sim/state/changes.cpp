#include "sim/state/changes.h"

namespace yonder {

void Changes::send(RecordId to, GameTime at, Message message) {
  sent.push_back({.to_record = to, .at = at, .message = std::move(message)});
}

std::size_t Changes::size() const {
  return records.size() + departures.size() + destroyed.size() + transfers.size() + deaths.size() +
         successions.size() + acts.size() + sent.size() + consumed.size() + parked.size() +
         returned.size() + questions.size() + confirmations.logins.size() +
         confirmations.receipts.size();
}

}  // namespace yonder
