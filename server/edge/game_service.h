// Carries the gateway's streams over gRPC.
#pragma once

#include <memory>

#include "server/gateway/gateway.h"
#include "server/security/guard.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_game_service(Gateway& gateway, const security::Guard& guard);

}  // namespace yonder
