#include "server/edge/caller.h"

#include <grpcpp/server_context.h>

#include <vector>

namespace yonder {

Caller caller_of(const grpc::CallbackServerContext& context, const security::Guard& guard) {
  std::vector<std::string_view> values;
  for (const auto& [key, value] : context.client_metadata())
    if (key == "authorization") values.emplace_back(value.data(), value.size());
  try {
    return {.account = guard.account_of(security::bearer_token(values))};
  } catch (const security::BadToken& refusal) {
    return {.status = {grpc::StatusCode::UNAUTHENTICATED, refusal.what()}};
  }
}

}  // namespace yonder
