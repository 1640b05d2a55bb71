// Players' and operators' tokens: JWTs, signed with keys that are never shared between the two.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/security/keys.h"

namespace yonder::security {

using WallTime = std::chrono::system_clock::time_point;

constexpr std::size_t max_token_bytes = 8192;
constexpr std::chrono::seconds clock_leeway{30};
constexpr const char* admin_audience = "yonder-admin";

constexpr std::size_t max_subject_bytes = 128;
constexpr const char* subject_rule = "1 to 128 characters of printable ASCII, with no blanks";
constexpr const char* no_token = "the metadata must have one 'authorization: Bearer TOKEN'";

// The sentence is for the caller, and quotes nothing of the token.
struct BadToken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Rank : std::uint8_t { viewing, operating };

struct Claims {
  std::string subject;  // a player's account, or an operator's name
  std::string audience = default_audience;
  std::string issuer;
  std::string role;  // "viewer" or "operator", in an admin token
};

bool is_subject(std::string_view name);

// For a player: sign_token(read_signing_key(folder, Purpose::player), {account}, expiry).
std::string sign_token(const Key& key, const Claims& claims, WallTime expiry);

// An empty `issuer` accepts any. Throws BadToken.
Claims verify_token(std::string_view token, std::span<const Key> keys, std::string_view audience,
                    std::string_view issuer, WallTime now);

}  // namespace yonder::security
