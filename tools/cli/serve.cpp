#include <absl/strings/ascii.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <limits>

#include "server/edge/site/origins.h"
#include "server/logging/logging.h"
#include "server/node/node.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/commands.h"
#include "tools/cli/ctl_flags.h"
#include "tools/cli/open_files.h"
#include "tools/cli/open_world.h"
#include "tools/cli/settings.h"

namespace yonder::cli {
namespace {

constexpr std::size_t max_name_bytes = 63;
constexpr rlim_t enough_open_files = 65'536;  // for all that the listeners' own limits allow

struct ServeFlags {
  std::string world;
  std::string settings;
  bool dev = false;
  std::string log_format = "text";
  std::string log_level = "info";
  std::string data;
  std::string db;
  std::string db_password_file;
  std::string keep_transfers = "forever";
  std::string keep_player_deaths = "forever";
  std::string keep_acts = "forever";
  std::string record;
  std::string recordings = "yonder-recordings";
  std::string role = "all";
  std::string name;
  std::string game = to_string(EdgeAddresses{}.game);
  std::string admin = to_string(EdgeAddresses{}.admin);
  std::string http = to_string(EdgeAddresses{}.http);
  std::string link = to_string(NodeSettings{}.link);
  std::string web;
  std::string allow_hosts;
  std::string allow_origins;
  std::string console;
  std::string advertise;
  std::int64_t drain_wait_s = NodeSettings{}.drain_wait.count();
  std::int64_t threads = 0;
  std::int64_t seed = -1;
  std::string keys;
  std::string audience = security::default_audience;
  std::string issuer;
  std::string tls = "none";
  std::string tls_link_name = security::default_link_name;
};

Role role_of(const ServeFlags& flags, const Settings& given) {
  if (flags.role == "all") return Role::all;
  if (flags.role != "shard" && flags.role != "gateway")
    given.refuse("--role", "it must be all, shard or gateway");
  if (flags.db.empty())
    given.refuse("--role", "a shard or a gateway needs --db, the database that the cluster shares");
  if (flags.role == "shard") return Role::shard;
  if (!flags.record.empty()) given.refuse("--record", "a gateway runs no sector to record");
  return Role::gateway;
}

void check_name(const std::string& name, const Settings& given) {
  const auto plain = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '-' || letter == '_' || letter == '.';
  };
  if (name.size() > max_name_bytes || name.starts_with('-') || !std::ranges::all_of(name, plain)) {
    given.refuse("--name", fmt::format("it must be at most {} ASCII letters, digits, dots, "
                                       "underscores and dashes, with no dash first",
                                       max_name_bytes));
  }
}

void choose_addresses(const ServeFlags& flags, const Settings& given, NodeSettings& node) {
  const auto allowed = [&](const std::string& flag, const Address& address) {
    if (flags.dev && !is_loopback(address))
      given.refuse(flag, "--dev binds only to loopback, such as 127.0.0.1");
    return address;
  };
  const auto read = [&](const std::string& flag, const std::string& text) {
    return allowed(flag, address_flag(given.source_of(flag), text));
  };
  node.addresses = {read("--game", flags.game), read("--admin", flags.admin),
                    read("--http", flags.http)};
  if (!flags.web.empty()) node.addresses.web = read("--web", flags.web);
  node.link = read("--link", flags.link);
  if (!flags.advertise.empty()) {
    node.advertise = host_flag(given.source_of("--advertise"), flags.advertise);
    if (is_wildcard(allowed("--advertise", {node.advertise})))
      given.refuse("--advertise", "a gateway cannot dial a wildcard");
  } else if (is_wildcard(node.link) && node.role != Role::gateway) {
    given.refuse("--link", "a wildcard needs --advertise, the host by which gateways reach it");
  }
}

// Where a checkout builds it and where it is installed, seen from the program.
std::string default_console_folder() {
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return program.parent_path().parent_path() / "share/yonder/console";
}

WebSettings web_settings(const ServeFlags& flags, const Settings& given) {
  const auto read = [&](const std::string& flag, const std::string& text, const auto& parse) {
    std::vector<std::string> list;
    try {
      list = parse(text);
    } catch (const std::invalid_argument& error) {
      given.refuse(flag, error.what());
    }
    if (flags.dev && std::ranges::count(list, std::string("*")) > 0)
      given.refuse(flag, "--dev checks no tokens, so with * any site could use this server");
    return list;
  };
  return {.hosts = read("--allow-hosts", flags.allow_hosts, site::parse_hosts),
          .origins = read("--allow-origins", flags.allow_origins, site::parse_origins),
          .console_folder = flags.console.empty() ? default_console_folder() : flags.console};
}

security::Settings security_of(const ServeFlags& flags, const Settings& given, Role role) {
  security::Settings chosen{
      .keys_folder = flags.keys,
      .serves_players = role != Role::shard,
      .serves_links = role != Role::gateway,
      .audience = flags.audience,
      .issuer = flags.issuer,
      .link_name = host_flag(given.source_of("--tls-link-name"), flags.tls_link_name)};
  try {
    chosen.tls = security::parse_ports(flags.tls);
  } catch (const std::invalid_argument& error) {
    given.refuse("--tls", error.what());
  }
  if (flags.web.empty() && !flags.dev) chosen.tls.erase(security::Port::web);
  if (flags.dev && !flags.keys.empty())
    given.refuse("--keys", "--dev checks no tokens; give one or the other");
  if (flags.dev && !chosen.tls.empty()) given.refuse("--tls", "it needs --keys in place of --dev");
  if (!flags.dev && flags.keys.empty()) {
    throw UsageError(
        "serve needs --dev, which checks no tokens and binds only to loopback, or --keys DIR; "
        "`yonder token init DIR` makes trial keys");
  }
  return chosen;
}

// In either of libpq's forms: a URL, or pairs such as "host=db password=x".
bool has_password(std::string_view url) {
  const std::size_t scheme = url.find("://");
  if (scheme != std::string_view::npos) {
    const std::string_view rest = url.substr(scheme + 3);
    const std::size_t user_end = rest.substr(0, rest.find('?')).rfind('@');
    if (user_end != std::string_view::npos && rest.find(':') < user_end) return true;
  }
  return url.find("password=") != std::string_view::npos ||
         url.find("password =") != std::string_view::npos;
}

void check_database(const ServeFlags& flags, const Settings& given) {
  if (!flags.data.empty() && !flags.db.empty()) {
    throw UsageError(
        fmt::format("give {} or {}, not both", given.source_of("--data"), given.source_of("--db")));
  }
  if (!flags.dev && has_password(flags.db) && given.source_of("--db") == "--db") {
    given.refuse("--db",
                 "other users can read a password on the command line; use --db-password-file, "
                 "or put the URL in YONDER_DB");
  }
  if (!flags.db_password_file.empty() && (flags.db.empty() || has_password(flags.db)))
    given.refuse("--db-password-file", "it needs a --db that has no password of its own");
}

Keeping keeping_of(const ServeFlags& flags, const Settings& given) {
  const auto read = [&](const std::string& flag, const std::string& text) -> Keeping::Span {
    if (text == "forever") return std::nullopt;
    const std::chrono::seconds span(ctl::read_span_ms(given.source_of(flag), text) / 1000);
    if (span < Keeping::shortest || span > Keeping::longest)
      given.refuse(flag, "it must be from 1min to 36500d, or forever");
    return span;
  };
  return {.transfers = read("--keep-transfers", flags.keep_transfers),
          .player_deaths = read("--keep-player-deaths", flags.keep_player_deaths),
          .acts = read("--keep-acts", flags.keep_acts)};
}

NodeSettings node_settings(const ServeFlags& flags, const Settings& given) {
  if (flags.world.empty()) throw UsageError("serve needs WORLD, the world's folder");
  NodeSettings node;
  node.role = role_of(flags, given);
  node.security = security_of(flags, given, node.role);
  check_database(flags, given);
  check_name(flags.name, given);
  choose_addresses(flags, given, node);
  node.web = web_settings(flags, given);
  node.name = flags.name;
  node.drain_wait = std::chrono::seconds(flags.drain_wait_s);
  node.threads = static_cast<int>(flags.threads);
  node.version = program_version();
  node.database_url = flags.db;
  node.data_folder = flags.data.empty() ? "yonder-data" : flags.data;
  node.keeping = keeping_of(flags, given);
  if (flags.seed >= 0) node.seed = flags.seed;
  node.record_to = flags.record;
  node.recordings_folder = flags.recordings;
  node.dev = flags.dev;
  node.world_folder = std::filesystem::absolute(flags.world).lexically_normal();
  return node;
}

spdlog::level::level_enum log_level_of(const ServeFlags& flags, const Settings& given) {
  if (flags.log_level == "debug") return spdlog::level::debug;
  if (flags.log_level == "info") return spdlog::level::info;
  if (flags.log_level == "warning") return spdlog::level::warn;
  if (flags.log_level == "error") return spdlog::level::err;
  given.refuse("--log-level", "it must be debug, info, warning or error");
}

int check_and_serve(const ServeFlags& flags, const Settings& given) {
  for (const std::string& stray : given.strays()) spdlog::warn("{}", stray);
  const NodeSettings node = node_settings(flags, given);
  allow_open_files(enough_open_files);
  // libpq reads it there, so it is never part of a URL that an error might quote.
  if (!flags.db_password_file.empty())
    setenv("PGPASSWORD", security::read_secret_file(flags.db_password_file).c_str(), 1);
  return serve(open_world(flags.world, Complaints::logged), node) ? exit_ok : exit_failed;
}

int run(const ServeFlags& flags, const Settings& given) {
  const bool json = flags.log_format == "json";
  if (!json && flags.log_format != "text") given.refuse("--log-format", "it must be text or json");
  start_logging(json ? LogFormat::json : LogFormat::text, log_level_of(flags, given));
  try {
    return check_and_serve(flags, given);
  } catch (const std::exception& error) {
    // A collector of JSON would drop the plain last line that other commands end with.
    if (!json) throw;
    spdlog::critical("{}", error.what());
    return dynamic_cast<const UsageError*>(&error) ? exit_usage : exit_failed;
  }
}

}  // namespace

void add_serve(CommandLine program) {
  const auto flags = std::make_shared<ServeFlags>();
  CommandLine command = program.subcommand(
      "serve", "Run the server. Each flag is also a variable, as in YONDER_DRAIN_WAIT");
  command.text("WORLD", flags->world, "The world's folder")
      .text("--settings", flags->settings, "A YAML file of more flags, as in 'drain-wait: 5'")
      .flag("--dev", flags->dev, "Ask for no tokens, and bind only to loopback")
      .text("--data", flags->data, "Run a private PostgreSQL in this folder [./yonder-data]")
      .text("--db", flags->db, "Use the PostgreSQL database at this URL instead")
      .text("--db-password-file", flags->db_password_file, "A file with that database's password")
      .text("--keep-transfers", flags->keep_transfers, "How long, as 30d or forever")
      .text("--keep-player-deaths", flags->keep_player_deaths, "Likewise")
      .text("--keep-acts", flags->keep_acts, "Likewise, with the audit log and grants' keys")
      .text("--role", flags->role, "all, shard or gateway; the last two need --db")
      .text("--name", flags->name, "The process's name, for operators [HOST-PID]")
      .text("--game", flags->game, "HOST:PORT for game clients; port 0 picks a free one")
      .text("--admin", flags->admin, "HOST:PORT for admin RPCs")
      .text("--http", flags->http, "HOST:PORT for probes, metrics and the console")
      .text("--web", flags->web, "HOST:PORT for game clients that use a WebSocket [none]")
      .text("--allow-origins", flags->allow_origins, "Sites whose pages may use --web, with commas")
      .text("--allow-hosts", flags->allow_hosts, "Names for --http, besides localhost and numbers")
      .text("--console", flags->console, "The console's files [those built with the program]")
      .text("--link", flags->link, "HOST:PORT for gateways' links to this shard")
      .text("--advertise", flags->advertise, "The host by which gateways reach --link [its own]")
      .number("--drain-wait", flags->drain_wait_s, 0, 3600,
              "Seconds that SIGTERM waits for players' fights")
      .number("--threads", flags->threads, 1, 256, "For ticks [one for each core, and 2 at least]")
      .text("--keys", flags->keys, "The folder of keys; `yonder token init` makes one")
      .text("--audience", flags->audience, "That players' tokens must name")
      .text("--issuer", flags->issuer, "That players' tokens must name [any]")
      .text("--tls", flags->tls,
            "Where to speak TLS: all, none, or some of game,web,admin,http,link")
      .text("--tls-link-name", flags->tls_link_name, "That shards' certificates must name")
      .number("--seed", flags->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "For a new database, in place of the world's own seed")
      .text("--record", flags->record, "Write a new file from which `replay` repeats this run")
      .text("--recordings", flags->recordings, "The folder for recordings that operators start")
      .text("--log-format", flags->log_format, "text, or json for an object a line")
      .text("--log-level", flags->log_level, "debug, info, warning or error")
      .runs([flags, command] { return run(*flags, Settings(command, flags->settings)); });
}

}  // namespace yonder::cli
