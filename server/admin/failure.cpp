#include "server/admin/failure.h"

#include <spdlog/spdlog.h>

#include "persistence/store.h"
#include "server/admin/checks.h"

namespace yonder::admin {

grpc::Status status_of_failure() {
  try {
    throw;
  } catch (const Rejection& rejection) {
    return {rejection.code, rejection.what()};
  } catch (const StoreUnavailable& error) {
    return {grpc::StatusCode::UNAVAILABLE, fmt::format("the database is away: {}", error.what())};
  } catch (const std::exception& error) {
    spdlog::error("an admin call failed: {}", error.what());
    return {grpc::StatusCode::INTERNAL, error.what()};
  }
}

const std::vector<std::string>& status_names() {
  static const std::vector<std::string> names{"OK",
                                              "CANCELLED",
                                              "UNKNOWN",
                                              "INVALID_ARGUMENT",
                                              "DEADLINE_EXCEEDED",
                                              "NOT_FOUND",
                                              "ALREADY_EXISTS",
                                              "PERMISSION_DENIED",
                                              "RESOURCE_EXHAUSTED",
                                              "FAILED_PRECONDITION",
                                              "ABORTED",
                                              "OUT_OF_RANGE",
                                              "UNIMPLEMENTED",
                                              "INTERNAL",
                                              "UNAVAILABLE",
                                              "DATA_LOSS",
                                              "UNAUTHENTICATED"};
  return names;
}

}  // namespace yonder::admin
