#pragma once

#include <grpcpp/support/status.h>

#include <string>

#include "server/security/guard.h"

namespace grpc {
class CallbackServerContext;
}

namespace yonder {

// Whose a player's call is. With no account, the status says why.
struct Caller {
  std::string account;
  grpc::Status status;
};

// By the call's `authorization` metadata.
Caller caller_of(const grpc::CallbackServerContext& context, const security::Guard& guard);

}  // namespace yonder
