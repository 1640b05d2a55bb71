// The cluster service over gRPC. Its work waits for the database on a blocking lane of its own.
#pragma once

#include <memory>

#include "persistence/database.h"
#include "server/runtime/runtime.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_cluster_service(const Database& database, Runtime& runtime);

}  // namespace yonder
