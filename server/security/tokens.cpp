// Only the signatures are cpp-jwt's. Its own `decode` lets a token go without an expiry, refuses a
// list of audiences, aborts on an unknown algorithm, and compares an HMAC in variable time.
#include "server/security/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <openssl/err.h>
#include <jwt/algorithm.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "server/security/crypto.h"

namespace yonder::security {
namespace {

using Json = nlohmann::json;

constexpr const char* malformed = "the token is not a JWT";

std::string name_of(Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::hs256: return "HS256";
    case Algorithm::rs256: return "RS256";
    case Algorithm::es256: break;
  }
  return "ES256";
}

jwt::sign_result_t raw_signature(const Key& key, const std::string& text) {
  switch (key.algorithm) {
    case Algorithm::hs256: return jwt::HMACSign<jwt::algo::HS256>::sign(key.material, text);
    case Algorithm::rs256: return jwt::PEMSign<jwt::algo::RS256>::sign(key.material, text);
    case Algorithm::es256: break;
  }
  return jwt::PEMSign<jwt::algo::ES256>::sign(key.material, text);
}

std::string signature_of(const Key& key, const std::string& text) {
  const auto [bytes, error] = raw_signature(key, text);
  if (error) throw std::runtime_error(fmt::format("the key '{}' cannot sign", key.id));
  return absl::WebSafeBase64Escape(bytes);
}

bool has_signed(const Key& key, const std::string& text, const std::string& signature) {
  if (key.algorithm == Algorithm::hs256) return same_secret(signature_of(key, text), signature);
  const auto [right, error] =
      key.algorithm == Algorithm::rs256
          ? jwt::PEMSign<jwt::algo::RS256>::verify(key.material, text, signature)
          : jwt::PEMSign<jwt::algo::ES256>::verify(key.material, text, signature);
  ERR_clear_error();  // or it would be taken for an error of this thread's next TLS call
  return right && !error;
}

// Only the one right spelling of some bytes passes, which is all that cpp-jwt decodes safely.
std::string decoded(const std::string& part) {
  std::string bytes;
  if (part.empty() || !absl::WebSafeBase64Unescape(part, &bytes) ||
      absl::WebSafeBase64Escape(bytes) != part)
    throw BadToken(malformed);
  return bytes;
}

Json object_in(const std::string& part) {
  Json object = Json::parse(decoded(part), nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw BadToken(malformed);
  return object;
}

// Empty unless it is text.
std::string text_of(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : std::string();
}

// A `kid` that is no key's id counts for nothing, since not every one can be a file's name.
void check_signature(const std::vector<std::string>& parts, std::span<const Key> keys) {
  const Json header = object_in(parts[0]);
  if (header.contains("crit")) throw BadToken("the token has critical extensions");
  decoded(parts[2]);
  const auto named = std::ranges::find(keys, text_of(header, "kid"), &Key::id);
  if (named != keys.end()) keys = {named, 1};
  const std::string algorithm = text_of(header, "alg");
  const std::string text = parts[0] + '.' + parts[1];
  const bool genuine = std::ranges::any_of(keys, [&](const Key& key) {
    return name_of(key.algorithm) == algorithm && has_signed(key, text, parts[2]);
  });
  if (!genuine)
    throw BadToken(
        "the token is not signed by a key that this port accepts, as HS256, RS256 or ES256");
}

void check_times(const Json& claims, WallTime now) {
  const double now_s = std::chrono::duration<double>(now.time_since_epoch()).count();
  const auto leeway_s = static_cast<double>(clock_leeway.count());
  const auto expiry = claims.find("exp");
  if (expiry == claims.end() || !expiry->is_number())
    throw BadToken("the token has no expiry, as a number of seconds");
  if (now_s >= expiry->get<double>() + leeway_s) throw BadToken("the token has expired");
  const auto start = claims.find("nbf");
  if (start != claims.end() && (!start->is_number() || now_s < start->get<double>() - leeway_s))
    throw BadToken("the token is not valid yet");
}

bool is_for(const Json& claims, const std::string& audience) {
  const auto found = claims.find("aud");
  if (found == claims.end()) return false;
  if (!found->is_array()) return *found == audience;
  return std::ranges::any_of(*found, [&](const Json& each) { return each == audience; });
}

}  // namespace

bool is_subject(std::string_view name) {
  return !name.empty() && name.size() <= max_subject_bytes &&
         std::ranges::all_of(name, absl::ascii_isgraph);
}

std::string sign_token(const Key& key, const Claims& claims, WallTime expiry) {
  const Json header{{"alg", name_of(key.algorithm)}, {"typ", "JWT"}, {"kid", key.id}};
  Json payload{{"sub", claims.subject},
               {"aud", claims.audience},
               {"exp", std::chrono::system_clock::to_time_t(expiry)}};
  if (!claims.issuer.empty()) payload["iss"] = claims.issuer;
  if (!claims.role.empty()) payload["role"] = claims.role;
  const std::string text =
      absl::WebSafeBase64Escape(header.dump()) + '.' + absl::WebSafeBase64Escape(payload.dump());
  return text + '.' + signature_of(key, text);
}

Claims verify_token(std::string_view token, std::span<const Key> keys, std::string_view audience,
                    std::string_view issuer, WallTime now) {
  if (token.empty()) throw BadToken(no_token);
  if (token.size() > max_token_bytes)
    throw BadToken(fmt::format("the token has more than {} bytes", max_token_bytes));
  const std::vector<std::string> parts = absl::StrSplit(std::string(token), '.');
  if (parts.size() != 3) throw BadToken(malformed);
  check_signature(parts, keys);

  const Json payload = object_in(parts[1]);
  check_times(payload, now);
  Claims claims{text_of(payload, "sub"), std::string(audience), text_of(payload, "iss"),
                text_of(payload, "role")};
  if (!is_for(payload, claims.audience))
    throw BadToken(fmt::format("the token is not for the audience '{}'", audience));
  if (!issuer.empty() && claims.issuer != issuer)
    throw BadToken(fmt::format("the token is not from the issuer '{}'", issuer));
  if (!is_subject(claims.subject))
    throw BadToken(fmt::format("the token's subject must be a string of {}", subject_rule));
  return claims;
}

}  // namespace yonder::security
