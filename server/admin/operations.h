// What each admin call does, apart from gRPC's threads. These block, and throw Rejection or what
// the store throws.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <optional>
#include <stdexcept>

#include "persistence/archive.h"
#include "persistence/store.h"
#include "yonder/v1/admin_service.pb.h"

namespace yonder::admin {

struct Rejection : std::runtime_error {
  Rejection(grpc::StatusCode status_code, const std::string& explanation)
      : std::runtime_error(explanation), code(status_code) {}
  grpc::StatusCode code;
};

v1::ListSectorsResponse list_sectors(Archive& archive);
v1::ListDeathsResponse list_deaths(Archive& archive, const v1::ListDeathsRequest& request);
v1::ListRolesResponse list_roles(const World& world, Archive& archive,
                                 const v1::ListRolesRequest& request);
v1::AuditResponse audit(Archive& archive);

// Each mails the order, and returns the id of the act that will answer it.
RecordId order(const World& world, Store& store, const v1::KillRequest& request);
RecordId order(const World& world, Store& store, const v1::InterruptRequest& request);
RecordId order(const World& world, Store& store, const v1::SignalRequest& request);

// Nothing until the subject's sector has committed its answer.
std::optional<Act> outcome_of(Archive& archive, RecordId act);

}  // namespace yonder::admin
