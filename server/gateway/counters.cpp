#include "server/gateway/counters.h"

#include <absl/strings/ascii.h>

#include <string>
#include <string_view>

namespace yonder {
namespace {

const char* name_of(Ending ending) {
  switch (ending) {
    case Ending::finished: return "finished";
    case Ending::bad_request: return "bad_request";
    case Ending::no_such_character: return "no_such_character";
    case Ending::name_taken: return "name_taken";
    case Ending::account_full: return "account_full";
    case Ending::too_late: return "too_late";
    case Ending::stalled: return "stalled";
    case Ending::taken_over: return "taken_over";
    case Ending::full: return "full";
    case Ending::unavailable: return "unavailable";
    case Ending::kicked: return "kicked";
    case Ending::banned: return "banned";
    case Ending::maintenance: return "maintenance";
    case Ending::failed: break;
  }
  return "failed";
}

std::string name_of(v1::RefusalReason reason) {
  constexpr std::string_view prefix = "REFUSAL_REASON_";
  return absl::AsciiStrToLower(v1::RefusalReason_Name(reason).substr(prefix.size()));
}

}  // namespace

GatewayFigures Counters::figures() const {
  GatewayFigures now{.open_streams = open_streams,
                     .logged_in = logged_in,
                     .streams_opened = streams_opened,
                     .messages_received = messages_received,
                     .bytes_received = bytes_received,
                     .messages_sent = messages_sent,
                     .bytes_sent = bytes_sent,
                     .reads_delayed = reads_delayed};
  for (int reason = 0; reason < v1::RefusalReason_ARRAYSIZE; ++reason)
    if (v1::RefusalReason_IsValid(reason))
      now.refusals[name_of(static_cast<v1::RefusalReason>(reason))] = refusals.at(reason);
  for (std::size_t ending = 0; ending < endings.size(); ++ending)
    now.endings[name_of(static_cast<Ending>(ending))] = endings.at(ending);
  now.endings["broken"] = broken;
  return now;
}

}  // namespace yonder
