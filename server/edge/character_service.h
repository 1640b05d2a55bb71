// Carries accounts' calls about their characters over gRPC.
#pragma once

#include <memory>

#include "persistence/database.h"
#include "server/accounts/authenticator.h"
#include "server/link/link.h"
#include "server/runtime/runtime.h"

namespace grpc {
class Service;
}

namespace yonder {

std::unique_ptr<grpc::Service> make_character_service(std::shared_ptr<const World> world,
                                                      const Database& database, ShardLink& shards,
                                                      Runtime& runtime,
                                                      const accounts::Authenticator& authenticator);

}  // namespace yonder
