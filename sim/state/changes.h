#pragma once

#include <string>
#include <vector>

#include "sim/state/frame.h"
#include "sim/state/history.h"
#include "sim/state/mail.h"

namespace yonder {

struct Departure {
  Record record;
  SectorRef to;
};

struct UnusableMail {
  MailId id = 0;
  std::string reason;
};

// All that must last of some whole ticks. It is committed together or not at all.
struct Changes {
  std::vector<Record> records;
  std::vector<Departure> departures;
  std::vector<RecordId> destroyed;
  std::vector<Transfer> transfers;
  std::vector<Death> deaths;
  std::vector<Succession> successions;
  std::vector<Act> acts;
  std::vector<Mail> sent;
  std::vector<MailId> consumed;
  std::vector<UnusableMail> parked;
  // Its record had left. It is to be read again, by whichever sector has the record by then.
  std::vector<MailId> returned;
  std::vector<LedgerQuestion> questions;  // to be answered once the rest is committed
  Confirmations confirmations;            // true only once the rest is committed

  void send(RecordId to, GameTime at, Message message);
  std::size_t size() const;
};

}  // namespace yonder
