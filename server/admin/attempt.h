#pragma once

#include <spdlog/spdlog.h>

#include "persistence/store.h"
#include "server/admin/checks.h"

namespace yonder::admin {

// Runs `step` unless the call has ended, and ends it with whatever that throws.
void attempt(auto& call, const auto& step) {
  try {
    if (!call.ended()) step();
  } catch (const Rejection& rejection) {
    call.fail(rejection.code, rejection.what());
  } catch (const StoreUnavailable& error) {
    call.fail(grpc::StatusCode::UNAVAILABLE, fmt::format("the database is away: {}", error.what()));
  } catch (const std::exception& error) {
    spdlog::error("an admin call failed: {}", error.what());
    call.fail(grpc::StatusCode::INTERNAL, error.what());
  }
}

}  // namespace yonder::admin
