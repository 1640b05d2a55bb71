// All that passes between shards and gateways. Neither knows the other by any other interface.
// Any thread may call; calls return at once, and those about one sector keep their order.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/state/commands.h"
#include "sim/state/frame.h"

namespace yonder {

class ShardLink {
 public:
  virtual ~ShardLink() = default;

  // Each command with a sequence is answered in a frame: by a refusal, or by `last_sequence`.
  // Only a sector that is lost leaves commands unanswered.
  virtual void submit(SectorRef sector, std::vector<Command> commands) = 0;
  // Mail has been stored. It would be found without this, only later.
  virtual void hint_mail() = 0;
};

enum class SectorCondition : std::uint8_t {
  running,
  paused,  // the database has been away too long; commands are refused
  lost,    // forget its cells: when it runs again, it publishes them afresh
};

class GatewayLink {
 public:
  virtual ~GatewayLink() = default;

  virtual void publish(std::shared_ptr<const Frame> frame) = 0;
  virtual void confirm(Confirmations confirmations) = 0;
  virtual void report(SectorRef sector, SectorCondition condition) = 0;
};

}  // namespace yonder
