// Finding players, and what moderators do to them.
#include <fmt/core.h>

#include "server/accounts/names.h"
#include "server/admin/acts/orders.h"
#include "server/admin/acts/player_acts.h"
#include "server/rpc/common_types.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr double longest_mute_s = 10.0 * 365 * 24 * 3600;
constexpr std::size_t max_announcement_bytes = 1000;

void write(const PlayerEntry& player, v1::ListedPlayer& out) {
  const CharacterEntry& character = player.character;
  out.set_id(character.id.value);
  out.set_name(character.name);
  out.set_account(character.account);
  out.set_kind(character.kind);
  out.set_level(character.level);
  out.set_sector(player.sector);
  out.set_map(character.map);
  wire::fill(*out.mutable_position(), player.position);
  out.set_online(character.online);
  out.set_queued(player.queued);
  out.set_alive(player.alive);
  out.set_banned(player.banned);
  out.set_muted_until_ms(player.muted_until.ms);
  out.set_mute_reason(player.mute_reason);
}

template <class Response>
Pending<Response> to_player(const Office& office, std::uint64_t number, const auto& order) {
  const RecordId id{number};
  if (id.type() != RecordType::player ||
      !post(office, *office.world.get(), {.to_record = id, .message = order}))
    throw not_found(fmt::format("no player has the id {}", number));
  return awaiting<Response>(office, {order.act});
}

}  // namespace

v1::ListPlayersResponse list_players(const Office& office, const v1::ListPlayersRequest& request) {
  const std::int32_t size = read_page_size(request.page_size());
  const PlayerQuery query{.name_key = accounts::name_key(text_if_given("name", request.name())),
                          .account = text_if_given("account", request.account()),
                          .logged_in = request.online(),
                          .after = read_page_id(request.page_token(), RecordType::player),
                          .limit = size + 1};
  std::vector<PlayerEntry> players = office.database.accounts->players(query);
  v1::ListPlayersResponse response;
  if (std::ssize(players) > size) {
    players.pop_back();
    response.set_next_page_token(std::to_string(players.back().character.id.value));
  }
  for (const PlayerEntry& player : players) write(player, *response.add_players());
  return response;
}

Pending<v1::KickResponse> kick(const Office& office, const v1::KickRequest& request) {
  check_text("reason", request.reason());
  return to_player<v1::KickResponse>(office, request.player_id(),
                                     KickOrder{fresh_act_id(), request.reason()});
}

Pending<v1::MuteResponse> mute(const Office& office, const v1::MuteRequest& request) {
  check_text("reason", request.reason());
  check_range("duration in seconds", static_cast<double>(request.duration_s()), 1, longest_mute_s);
  return to_player<v1::MuteResponse>(
      office, request.player_id(),
      MuteOrder{fresh_act_id(), request.duration_s() * 1000, request.reason()});
}

Pending<v1::UnmuteResponse> unmute(const Office& office, const v1::UnmuteRequest& request) {
  return to_player<v1::UnmuteResponse>(office, request.player_id(), MuteOrder{fresh_act_id()});
}

Pending<v1::AnnounceResponse> announce(const Office& office, const v1::AnnounceRequest& request) {
  const auto world = office.world.get();
  check_text("text", request.text(), max_announcement_bytes);
  const RecordId announcement = fresh_act_id();
  return awaiting<v1::AnnounceResponse>(
      office, post_to_sectors(office, *world, request.sector(), [&](RecordId act) {
        return AnnounceOrder{act, announcement, request.text(), request.sector().empty()};
      }));
}

}  // namespace yonder::admin
