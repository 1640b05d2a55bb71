// Mail for sectors themselves, and not for one of their records.
#pragma once

#include <utility>

#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder::society {

inline void send_to_sector(const Moment& now, Changes& changes, SectorRef sector, Message message) {
  changes.sent.push_back({.to_sector = sector, .at = now.time, .message = std::move(message)});
}

inline void send_to_other_sectors(const Moment& now, Changes& changes, const Message& message) {
  for (const SectorRef sector : now.world.atlas.sectors.refs())
    if (sector != now.sector) send_to_sector(now, changes, sector, message);
}

}  // namespace yonder::society
