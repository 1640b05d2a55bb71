#include <fmt/core.h>

#include <memory>

#include "server/security/tokens.h"
#include "server/security/trial_keys.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/commands.h"

namespace yonder::cli {
namespace {

using namespace security;

constexpr std::int64_t minutes_in_a_year = 525'600;

struct TokenFlags {
  std::string folder;
  std::vector<std::string> hosts;
  std::string db_password_file;
  std::string subject;
  std::string kid;
  std::string audience;
  std::string issuer;
  std::int64_t minutes = 60;
};

std::string folder_of(const TokenFlags& flags) {
  std::string folder = given_or_variable(flags.folder, "YONDER_KEYS");
  if (folder.empty()) throw UsageError("name the folder of keys, or set YONDER_KEYS");
  return folder;
}

int init(const TokenFlags& flags) {
  std::vector<std::string> hosts;
  hosts.reserve(flags.hosts.size());
  for (const std::string& host : flags.hosts) hosts.push_back(host_flag("--host", host));
  std::vector<std::filesystem::path> made = make_trial_keys(folder_of(flags), hosts);
  if (!flags.db_password_file.empty() && make_database_password(flags.db_password_file))
    made.emplace_back(flags.db_password_file);
  for (const std::filesystem::path& file : made) fmt::print("made {}\n", file.string());
  if (made.empty()) fmt::print("the keys exist, and are left as they are\n");
  return exit_ok;
}

int print_token(const TokenFlags& flags, Purpose purpose, const security::Claims& claims) {
  if (!is_subject(claims.subject))
    throw UsageError(fmt::format("the name must be {}", subject_rule));
  const Key key = read_signing_key(folder_of(flags), purpose, flags.kid);
  const WallTime expiry = std::chrono::system_clock::now() + std::chrono::minutes(flags.minutes);
  fmt::print("{}\n", sign_token(key, claims, expiry));
  return exit_ok;
}

int print_player_token(const TokenFlags& flags) {
  const std::string audience = given_or_variable(flags.audience, "YONDER_AUDIENCE");
  return print_token(flags, Purpose::player,
                     {.subject = flags.subject,
                      .audience = audience.empty() ? default_audience : audience,
                      .issuer = given_or_variable(flags.issuer, "YONDER_ISSUER")});
}

}  // namespace

void add_token(CommandLine program) {
  const auto flags = std::make_shared<TokenFlags>();
  CommandLine token = program.subcommand("token", "Make trial keys, or sign a token");
  token.subcommand("init", "Make each kind of key that a folder lacks; nothing is overwritten")
      .text("DIR", flags->folder, "The folder of keys [$YONDER_KEYS]")
      .texts("--host", flags->hosts, "One more name or number for the certificate; may be repeated")
      .text("--db-password-file", flags->db_password_file,
            "Also make a database password, which all who can enter its folder can read")
      .runs([flags] { return init(*flags); });

  const auto signing = [&](const std::string& name, const std::string& about) {
    return token.subcommand(name, about)
        .text("NAME", flags->subject, "Whose it is", Need::required)
        .text("--keys", flags->folder, "The folder of keys [$YONDER_KEYS]")
        .text("--kid", flags->kid, "The id of the key to sign with [the last by name]")
        .number("--minutes", flags->minutes, 1, minutes_in_a_year, "Until it expires");
  };
  signing("player", "Print a token for a player's account")
      .text("--audience", flags->audience, "The server's [$YONDER_AUDIENCE, or yonder]")
      .text("--issuer", flags->issuer, "The server's [$YONDER_ISSUER]")
      .runs([flags] { return print_player_token(*flags); });
  const auto for_admin = [&](const std::string& role, const std::string& about) {
    signing(role, about).runs([flags, role] {
      return print_token(*flags, Purpose::admin,
                         {.subject = flags->subject, .audience = admin_audience, .role = role});
    });
  };
  for_admin("viewer", "Print a token for the admin calls that change nothing");
  for_admin("operator", "Print a token for every admin call");
}

}  // namespace yonder::cli
