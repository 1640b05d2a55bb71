#include "server/gateway/connection.h"

namespace yonder {

int status_code(Ending ending) {
  enum Code : std::uint8_t {
    ok = 0,
    invalid_argument = 3,
    deadline_exceeded = 4,
    not_found = 5,
    permission_denied = 7,
    resource_exhausted = 8,
    failed_precondition = 9,
    aborted = 10,
    internal = 13,
    unavailable = 14,
  };
  switch (ending) {
    case Ending::finished: return ok;
    case Ending::bad_request: return invalid_argument;
    case Ending::no_such_character: return not_found;
    case Ending::name_taken:
    case Ending::kicked:
    case Ending::banned: return permission_denied;
    case Ending::account_full:
    case Ending::maintenance: return failed_precondition;
    case Ending::too_late:
    case Ending::stalled: return deadline_exceeded;
    case Ending::taken_over: return aborted;
    case Ending::full: return resource_exhausted;
    case Ending::unavailable: return unavailable;
    case Ending::failed: break;
  }
  return internal;
}

}  // namespace yonder
