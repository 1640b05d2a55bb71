#pragma once

#include <spdlog/spdlog.h>

#include "persistence/store.h"

namespace yonder {

// Says whether the database answered. The heartbeat tells of an outage, so there is no need to
// here.
bool ask_store(const char* purpose, const auto& call) {
  try {
    call();
    return true;
  } catch (const StoreUnavailable& error) {
    spdlog::debug("cannot {}: {}", purpose, error.what());
  } catch (const std::exception& error) {
    spdlog::error("cannot {}: {}", purpose, error.what());
  }
  return false;
}

}  // namespace yonder
