// The admin service over gRPC. Its work waits for the database on the runtime's blocking lanes, and
// never on a thread of gRPC's.
#pragma once

#include <memory>

#include "persistence/archive.h"
#include "persistence/store.h"
#include "server/runtime/runtime.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_admin_service(std::shared_ptr<const World> world, Store& store,
                                                  Archive& archive, Runtime& runtime);

}  // namespace yonder
