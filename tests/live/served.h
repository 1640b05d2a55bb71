// The real program, serving on free ports of loopback, and what its users do with it.
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/process.h"
#include "tools/client/game_client.h"

namespace yonder::test {

class Served {
 public:
  // `flags` has --data or --db, and may have others. With no --keys it runs under --dev. Returns
  // once it listens, and throws its log when it exits instead.
  explicit Served(const std::vector<std::string>& flags,
                  const std::filesystem::path& world = source_dir() / "worlds/vale");

  bool is_ready() const;
  Served& when_ready();
  bool has_logged(std::string_view text) const;
  // Runs `yonder ctl --json`, which must succeed.
  nlohmann::json ctl(std::vector<std::string> arguments) const;
  // Runs `yonder ctl`, which may fail.
  Finished try_ctl(std::vector<std::string> arguments) const;
  // For a Process that runs it meanwhile.
  std::vector<std::string> ctl_command(std::vector<std::string> arguments) const;

  Process process;
  std::string game;  // empty for a shard
  std::string admin;
  std::string http;
};

// Each throws unless it holds, at once or within a minute.
void insist(bool holds, const std::string& otherwise);
void await(const std::string& what, const std::function<bool()>& condition);

// Of the world's first currency.
std::uint32_t money_id(const client::Picture& picture);
std::int64_t money_held(const client::Picture& picture);

// Each throws when the player cannot do it.
void wait_in_sector(client::GameClient& player);
// Until its sector takes commands, for the stream may not yet have told of a change.
void wait_to_act(client::GameClient& player);
// The server must accept the command.
void must(client::GameClient& player, const v1::Command& command);
void wait_for(const client::GameClient& player, const std::string& what,
              const std::function<bool(const client::Picture&)>& condition);
// Goes to the nearest container of that sort, opens it, and returns what it holds.
v1::Contents open_nearest(client::GameClient& player, v1::ContainerSort sort);
void pass_portal_to(client::GameClient& player, const std::string& map);
// Closes in on the nearest of a kind and strikes until `done`, and returns its id.
std::uint64_t attack(client::GameClient& player, const std::string& kind,
                     const std::function<bool(const client::Picture&)>& done);

}  // namespace yonder::test
