// Behind GatewayFigures. The gateway's lane writes, and any thread reads.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "server/gateway/connection.h"
#include "server/gateway/figures.h"
#include "yonder/v1/refusal.pb.h"

namespace yonder {

struct Counters {
  using Count = std::atomic<std::uint64_t>;

  Count open_streams = 0;
  Count logged_in = 0;
  Count streams_opened = 0;
  Count messages_received = 0;
  Count bytes_received = 0;
  Count messages_sent = 0;
  Count bytes_sent = 0;
  Count reads_delayed = 0;
  std::array<Count, v1::RefusalReason_ARRAYSIZE> refusals{};
  std::array<Count, static_cast<std::size_t>(Ending::failed) + 1> endings{};
  Count broken = 0;

  void count(Ending ending) { ++endings.at(static_cast<std::size_t>(ending)); }
  GatewayFigures figures() const;
};

}  // namespace yonder
