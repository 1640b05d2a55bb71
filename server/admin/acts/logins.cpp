// Bans and maintenance, which gateways look up at each login.
#include <fmt/core.h>

#include "server/admin/acts/orders.h"
#include "server/admin/acts/player_acts.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr double longest_ban_s = 100.0 * 365 * 24 * 3600;
constexpr double max_allowed_accounts = 100;
constexpr std::size_t max_account_bytes = 256;

void write(const BanEntry& entry, v1::AccountBan& out) {
  out.set_account(entry.account);
  out.set_reason(entry.reason);
  out.set_began_unix_ms(entry.began_unix_ms);
  out.set_ends_unix_ms(entry.ends_unix_ms);
}

}  // namespace

Pending<v1::BanResponse> ban(const Office& office, const v1::BanRequest& request) {
  const auto world = office.world.get();
  check_text("account", request.account(), max_account_bytes);
  check_text("reason", request.reason());
  check_range("duration in seconds", static_cast<double>(request.duration_s()), 0, longest_ban_s);
  // In this order, and to those that seem offline too: see accounts::check_not_banned.
  const BanEntry stored =
      office.database.accounts->ban(request.account(), request.reason(), request.duration_s());
  std::vector<RecordId> kicks;
  for (const CharacterEntry& character : office.database.roster->characters_of(request.account())) {
    const KickOrder order{
        .act = kicks.emplace_back(fresh_act_id()), .reason = request.reason(), .banned = true};
    post_to_creature(office, *world, character.id, order);
  }
  return awaiting<v1::BanResponse>(office, kicks, [stored](const auto& acts, auto& response) {
    write(stored, *response.mutable_ban());
    response.set_kicked(static_cast<std::int32_t>(std::ranges::count(acts, 1, &Act::count)));
  });
}

v1::UnbanResponse unban(const Office& office, const v1::UnbanRequest& request) {
  check_text("account", request.account(), max_account_bytes);
  if (office.database.accounts->unban(request.account())) return {};
  throw not_found(fmt::format("the account '{}' is not banned", request.account()));
}

v1::ListBansResponse list_bans(const Office& office, const v1::ListBansRequest& request) {
  const std::int32_t size = read_page_size(request.page_size());
  if (!request.page_token().empty())
    check_text("page token", request.page_token(), max_account_bytes);
  std::vector<BanEntry> bans = office.database.accounts->bans(request.page_token(), size + 1);
  v1::ListBansResponse response;
  if (std::ssize(bans) > size) {
    bans.pop_back();
    response.set_next_page_token(bans.back().account);
  }
  for (const BanEntry& entry : bans) write(entry, *response.add_bans());
  return response;
}

v1::CloseLoginsResponse close_logins(const Office& office, const v1::CloseLoginsRequest& request) {
  check_text("message", request.message());
  check_range("number of accounts", request.allowed_accounts_size(), 0, max_allowed_accounts);
  const auto& allowed = request.allowed_accounts();
  for (const std::string& account : allowed) check_text("account", account, max_account_bytes);
  office.database.accounts->close_logins({request.message(), {allowed.begin(), allowed.end()}});
  return {};
}

v1::OpenLoginsResponse open_logins(const Office& office, const v1::OpenLoginsRequest&) {
  office.database.accounts->open_logins();
  return {};
}

v1::GetMaintenanceResponse get_maintenance(const Office& office, const v1::GetMaintenanceRequest&) {
  v1::GetMaintenanceResponse response;
  if (const std::optional<Maintenance> found = office.database.accounts->maintenance()) {
    response.set_closed(true);
    response.set_message(found->message);
    response.mutable_allowed_accounts()->Assign(found->allowed.begin(), found->allowed.end());
    response.set_began_unix_ms(found->began_unix_ms);
  }
  return response;
}

}  // namespace yonder::admin
