// Whose a call is. A client sends a token, and all else that the server does goes by the account.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace yonder::accounts {

constexpr std::size_t max_account_bytes = 128;

// Any thread may call it, and it does not block.
class Authenticator {
 public:
  virtual ~Authenticator() = default;

  // `token` is empty when the client sent none. Returns nothing when it names no account.
  virtual std::optional<std::string> account_of(std::string_view token) const = 0;
};

// For --dev: the token is the account's name, and no token is the account "dev".
class TrustingAuthenticator final : public Authenticator {
 public:
  std::optional<std::string> account_of(std::string_view token) const override;
};

}  // namespace yonder::accounts
