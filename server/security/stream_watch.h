#pragma once

#include "server/security/guard.h"

namespace grpc {
class ServerBuilder;
}

namespace yonder::security {

// Ends a server's stream as UNAUTHENTICATED, in place of its next message, once its admin token has
// expired or lost its key. The guard must outlive the server.
void watch_admin_streams(const Guard& guard, grpc::ServerBuilder& builder);

}  // namespace yonder::security
