#include "server/security/guard.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "server/security/crypto.h"

namespace yonder::security {
namespace {

constexpr std::chrono::seconds reread_every{1};

// Says whether the time passed with no request to stop.
bool rested(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, reread_every,
                                                 [&] { return stop.stop_requested(); });
}

}  // namespace

Guard::Guard(Settings settings)
    : settings_(std::move(settings)),
      keys_(std::make_shared<const Keys>(trusting() ? Keys{} : read_keys(settings_))) {
  if (trusting()) return;
  reader_ = std::jthread([this](const std::stop_token& stop) {
    while (rested(stop)) reread();
  });
}

std::string Guard::account_of(std::string_view token) const {
  if (!trusting()) {
    return verify_token(token, keys()->players, settings_.audience, settings_.issuer,
                        std::chrono::system_clock::now())
        .subject;
  }
  if (token.empty()) return "dev";
  if (!is_subject(token))
    throw BadToken(fmt::format("the token is the account's name, and must be {}", subject_rule));
  return std::string(token);
}

Rank Guard::rank_of(std::string_view token) const {
  if (trusting()) return Rank::operating;
  const Claims claims =
      verify_token(token, keys()->admins, admin_audience, {}, std::chrono::system_clock::now());
  if (claims.role == "operator") return Rank::operating;
  if (claims.role == "viewer") return Rank::viewing;
  throw BadToken("the token's role must be 'viewer' or 'operator'");
}

std::string Guard::operator_of(std::string_view token) const {
  if (trusting()) return "dev";
  return verify_token(token, keys()->admins, admin_audience, {}, std::chrono::system_clock::now())
      .subject;
}

bool Guard::admits_link(std::string_view secret) const {
  const std::shared_ptr<const Keys> current = keys();
  return trusting() || std::ranges::any_of(current->link_secrets, [&](const std::string& known) {
           return same_secret(known, secret);
         });
}

std::shared_ptr<const Keys> Guard::keys() const {
  const std::scoped_lock lock(mutex_);
  return keys_;
}

void Guard::reread() {
  const std::scoped_lock one_at_a_time(rereading_);
  try {
    auto fresh = std::make_shared<const Keys>(read_keys(settings_));
    if (std::exchange(last_fault_, {}).empty() && *fresh == *keys()) return;
    spdlog::info("read the keys again: {} for players, {} for admins, {} for links",
                 fresh->players.size(), fresh->admins.size(), fresh->link_secrets.size());
    const std::scoped_lock lock(mutex_);
    keys_ = std::move(fresh);
  } catch (const std::exception& error) {
    if (std::exchange(last_fault_, error.what()) != error.what())
      spdlog::error("the keys stay as they were: {}", error.what());
  }
}

std::string bearer_token(std::span<const std::string_view> authorizations) {
  constexpr std::string_view scheme = "bearer ";
  if (authorizations.empty()) return {};
  const std::string_view value = authorizations.front();
  if (authorizations.size() > 1 || value.size() <= scheme.size() ||
      !std::ranges::equal(value.substr(0, scheme.size()), scheme, {}, absl::ascii_tolower))
    throw BadToken(no_token);
  return std::string(value.substr(scheme.size()));
}

}  // namespace yonder::security
