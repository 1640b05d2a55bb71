// The commands of `yonder ctl` about bans and maintenance.
#include <fmt/format.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/player_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using PlayerStub = v1::PlayerService::Stub;

struct LoginFlags {
  std::string account;
  std::string player;
  std::string reason;
  std::string span;
  Paging paging;
  std::string message;
  std::vector<std::string> allowed;
};

std::string account_of(const Options& options, const LoginFlags& flags) {
  if (flags.account.empty() == flags.player.empty())
    throw UsageError("give either an account or --player NAME");
  if (flags.player.empty()) return plain("the account", flags.account);
  // A whole name comes before every longer one that begins with it.
  const std::uint64_t id = id_of(options, {.player = flags.player});
  v1::ListPlayersRequest request;
  request.set_name(flags.player);
  request.set_page_size(1);
  const v1::ListPlayersResponse found = call(options, &PlayerStub::ListPlayers, request);
  if (found.players().empty() || found.players(0).id() != id)
    throw std::runtime_error("the character has just been deleted");
  return found.players(0).account();
}

std::string end_of(const v1::AccountBan& entry) {
  return entry.ends_unix_ms() == 0 ? "no end" : utc_text(entry.ends_unix_ms());
}

Report ban(const Options& options, const LoginFlags& flags) {
  v1::BanRequest request;
  request.set_reason(plain("--reason", flags.reason));
  if (!flags.span.empty()) request.set_duration_s(read_seconds("--for", flags.span));
  request.set_account(account_of(options, flags));
  const v1::BanResponse response = call(options, &PlayerStub::Ban, request);
  return {json_of(response),
          {fmt::format("{} is banned until {}; characters kicked: {}", request.account(),
                       end_of(response.ban()), response.kicked())}};
}

Report unban(const Options& options, const LoginFlags& flags) {
  v1::UnbanRequest request;
  request.set_account(account_of(options, flags));
  return {json_of(call(options, &PlayerStub::Unban, request)), {request.account() + " may log in"}};
}

Report bans(const Options& options, const LoginFlags& flags) {
  v1::ListBansRequest request;
  flags.paging.fill(request);
  const v1::ListBansResponse response = call(options, &PlayerStub::ListBans, request);
  Table table{{"ACCOUNT", "SINCE", "UNTIL", "REASON"}};
  for (const v1::AccountBan& entry : response.bans())
    table.push_back(
        {entry.account(), utc_text(entry.began_unix_ms()), end_of(entry), entry.reason()});
  return {json_of(response), {table, next_page_line(response.next_page_token())}};
}

Report close_logins(const Options& options, const LoginFlags& flags) {
  v1::CloseLoginsRequest request;
  request.set_message(plain("--message", flags.message));
  for (const std::string& account : flags.allowed)
    request.add_allowed_accounts(plain("--allow", account));
  return {json_of(call(options, &PlayerStub::CloseLogins, request)), {"logins are closed"}};
}

Report open_logins(const Options& options) {
  return {json_of(call(options, &PlayerStub::OpenLogins)), {"logins are open"}};
}

Report maintenance(const Options& options) {
  const v1::GetMaintenanceResponse response = call(options, &PlayerStub::GetMaintenance);
  if (!response.closed()) return {json_of(response), {"logins are open"}};
  const auto& allowed = response.allowed_accounts();
  return {json_of(response),
          {fmt::format("logins are closed since {}: {}", utc_text(response.began_unix_ms()),
                       response.message()),
           allowed.empty() ? "" : fmt::format("these may enter: {}", fmt::join(allowed, ", "))}};
}

}  // namespace

void add_login_commands(Commands& commands) {
  Family<LoginFlags> family(commands);
  LoginFlags& flags = family.flags();
  const auto of_account = [&](CommandLine line) {
    return line.text("account", flags.account, "The subject of its tokens")
        .text("--player", flags.player, "One of its characters, in place of the account");
  };
  of_account(family.add("ban", "Keep an account out, and kick its characters", ban))
      .text("--reason", flags.reason, "What the player is told", Need::required)
      .text("--for", flags.span, "How long, as 12h or 30d [no end]");
  of_account(family.add("unban", "Lift a ban", unban));
  add_paging_flags(family.add("bans", "List the bans in force", bans), flags.paging);
  family.add("close-logins", "Refuse logins, for maintenance", close_logins)
      .text("--message", flags.message, "What those who are refused are told", Need::required)
      .texts("--allow", flags.allowed, "An account that may still enter; may be repeated");
  commands.add("open-logins", "End maintenance", open_logins);
  commands.add("maintenance", "Say whether logins are closed", maintenance);
}

}  // namespace yonder::cli::ctl
