// Carries accounts' calls about their characters over gRPC.
#pragma once

#include <memory>

#include "persistence/database.h"
#include "server/content/current_world.h"
#include "server/runtime/runtime.h"
#include "server/security/guard.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_character_service(const CurrentWorld& world,
                                                      const Database& database, Runtime& runtime,
                                                      const security::Guard& guard);

}  // namespace yonder
