// Carries the gateway's streams over gRPC.
#pragma once

#include <memory>

#include "server/accounts/authenticator.h"
#include "server/gateway/gateway.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_game_service(Gateway& gateway,
                                                 const accounts::Authenticator& authenticator);

}  // namespace yonder
