// What a shard tells a gateway of one sector, whether by a link or by a plain call.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/link/link.h"

namespace yonder {

// Any part may be missing. They take effect in this order.
struct News {
  SectorRef sector;  // none when the gateway's content lacks it
  std::int64_t epoch = 0;
  std::optional<SectorCondition> condition;
  std::vector<Stranger> strangers;
  std::shared_ptr<const Frame> frame;
  Confirmations confirmations;
  std::optional<RollCall> roll;
};

inline bool is_final(SectorCondition condition) {
  return condition == SectorCondition::moving || condition == SectorCondition::lost;
}

}  // namespace yonder
