// Who may come in by each port. It reads the folder of keys again every second, so that keys and
// certificates rotate without a restart. Any thread may call it.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "server/security/keys.h"
#include "server/security/settings.h"
#include "server/security/tokens.h"

namespace yonder::security {

class Guard {
 public:
  // With no folder it believes everyone, and a token is an account's name. With one it starts a
  // thread, or throws std::runtime_error, naming the file that is missing or wrong.
  explicit Guard(Settings settings = {});

  // These three throw BadToken. `token` is empty when the caller sent none.
  std::string account_of(std::string_view token) const;
  Rank rank_of(std::string_view token) const;
  std::string operator_of(std::string_view token) const;  // the subject of an admin token
  bool admits_link(std::string_view secret) const;

  bool trusting() const { return settings_.keys_folder.empty(); }
  const Settings& settings() const { return settings_; }
  std::shared_ptr<const Keys> keys() const;
  // A folder that is wrong changes nothing, and is logged once.
  void reread();

 private:
  Settings settings_;
  std::mutex rereading_;
  std::string last_fault_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Keys> keys_;
  std::jthread reader_;
};

// From the values of a call's `authorization` metadata; empty when there are none. Throws BadToken.
std::string bearer_token(std::span<const std::string_view> authorizations);

}  // namespace yonder::security
