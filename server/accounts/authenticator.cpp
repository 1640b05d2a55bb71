#include "server/accounts/authenticator.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace yonder::accounts {

std::optional<std::string> TrustingAuthenticator::account_of(std::string_view token) const {
  if (token.empty()) return "dev";
  if (token.size() > max_account_bytes || !std::ranges::all_of(token, absl::ascii_isgraph))
    return std::nullopt;
  return std::string(token);
}

}  // namespace yonder::accounts
