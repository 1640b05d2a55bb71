// How long the ledgers that grow with play are kept. An operator chooses, since it is a matter of
// disks and of the law; how long monsters' deaths are kept is content's choice.
#pragma once

#include <chrono>
#include <optional>

namespace yonder {

struct Keeping {
  using Span = std::optional<std::chrono::seconds>;  // real time; nothing is for good

  // Well over the 30 s for which a call waits to read its act.
  static constexpr std::chrono::seconds shortest = std::chrono::minutes(1);
  static constexpr std::chrono::seconds longest = std::chrono::days(36'500);

  Span transfers;
  Span player_deaths;
  Span acts;  // with their grants' keys, and the audit log
};

}  // namespace yonder
