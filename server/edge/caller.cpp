#include "server/edge/caller.h"

#include <grpcpp/server_context.h>

#include "server/security/credentials.h"

namespace yonder {

Caller caller_of(const grpc::CallbackServerContext& context, const security::Guard& guard) {
  try {
    return {.account = guard.account_of(security::token_of(context))};
  } catch (const security::BadToken& refusal) {
    return {.status = {grpc::StatusCode::UNAUTHENTICATED, refusal.what()}};
  }
}

}  // namespace yonder
