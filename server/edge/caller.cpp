#include "server/edge/caller.h"

#include <absl/strings/match.h>
#include <grpcpp/server_context.h>

namespace yonder {

std::optional<std::string> account_of(const grpc::CallbackServerContext& context,
                                      const accounts::Authenticator& authenticator) {
  constexpr std::string_view scheme = "Bearer ";
  const auto [first, end] = context.client_metadata().equal_range("authorization");
  if (first == end) return authenticator.account_of({});
  const std::string value(first->second.data(), first->second.size());
  if (std::next(first) != end || value.size() <= scheme.size() ||
      !absl::StartsWithIgnoreCase(value, std::string(scheme)))
    return std::nullopt;
  return authenticator.account_of(std::string_view(value).substr(scheme.size()));
}

}  // namespace yonder
