#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <filesystem>
#include <limits>

#include "server/node/node.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_world.h"

namespace yonder::cli {
namespace {

struct Flags {
  std::string world;
  bool dev = false;
  bool verbose = false;
  std::string data;
  std::string db;
  std::string record;
  std::string role = "all";
  std::string game = to_string(EdgeAddresses{}.game);
  std::string admin = to_string(EdgeAddresses{}.admin);
  std::string http = to_string(EdgeAddresses{}.http);
  std::string link;
  std::int64_t seed = -1;
};

Address loopback_address(const std::string& flag, const std::string& text) {
  Address address = address_flag(flag, text);
  if (!is_loopback(address))
    throw UsageError(flag + ": --dev binds only to loopback, such as 127.0.0.1");
  return address;
}

NodeSettings settings_from(const Flags& flags) {
  if (!flags.dev) {
    throw UsageError(
        "serve needs --dev: the server checks no tokens, so it listens only on loopback");
  }
  if (flags.role != "all")
    throw UsageError("--role: a shard and its gateway run in one process, so it must be 'all'");
  if (!flags.data.empty() && !flags.db.empty()) throw UsageError("give --data or --db, not both");
  if (!flags.link.empty()) loopback_address("--link", flags.link);
  NodeSettings settings{.database_url = flags.db,
                        .data_folder = flags.data,
                        .addresses = {.game = loopback_address("--game", flags.game),
                                      .admin = loopback_address("--admin", flags.admin),
                                      .http = loopback_address("--http", flags.http)}};
  if (flags.data.empty()) settings.data_folder = "yonder-data";
  if (flags.seed >= 0) settings.seed = flags.seed;
  settings.record_to = flags.record;
  settings.world_folder = std::filesystem::absolute(flags.world).lexically_normal();
  return settings;
}

int run(const Flags& flags) {
  const NodeSettings settings = settings_from(flags);
  spdlog::set_default_logger(spdlog::stderr_color_mt("yonder"));
  spdlog::set_pattern("%Y-%m-%d %T.%e %^%l%$ %v");
  if (flags.verbose) spdlog::set_level(spdlog::level::debug);
  return serve(open_world(flags.world), settings) ? exit_ok : exit_failed;
}

}  // namespace

void add_serve(CommandLine program) {
  const auto flags = std::make_shared<Flags>();
  program.subcommand("serve", "Run the server")
      .text("WORLD", flags->world, "The world's folder", Need::required)
      .flag("--dev", flags->dev, "Ask for no tokens, and bind only to loopback")
      .text("--data", flags->data, "Run a private PostgreSQL in this folder [./yonder-data]")
      .text("--db", flags->db, "Use the PostgreSQL database at this URL instead")
      .text("--role", flags->role, "What this process runs")
      .text("--game", flags->game, "HOST:PORT for game clients; port 0 picks a free one")
      .text("--admin", flags->admin, "HOST:PORT for admin RPCs")
      .text("--http", flags->http, "HOST:PORT for /readyz and /healthz")
      .text("--link", flags->link, "HOST:PORT for other processes' links; role 'all' opens none")
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "For a new database, in place of the world's own seed")
      .text("--record", flags->record, "Write a new file from which `replay` repeats this run")
      .flag("--verbose", flags->verbose, "Log more")
      .runs([flags] { return run(*flags); });
}

}  // namespace yonder::cli
