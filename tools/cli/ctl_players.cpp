// The commands of `yonder ctl` about characters.
#include <fmt/format.h>

#include <charconv>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/player_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using PlayerStub = v1::PlayerService::Stub;

struct PlayerFlags {
  Subject subject;
  std::string name;
  std::string account;
  bool online = false;
  Paging paging;
  std::string reason;
  std::string span;
  std::string text;
  std::string sector;
  std::string key;
  std::vector<std::string> items;
  std::string source;
};

std::string state_of(const v1::ListedPlayer& player) {
  std::vector<std::string> words{player.online() ? "online" : "offline"};
  if (player.queued()) words = {"queued"};
  if (!player.alive()) words.emplace_back("dead");
  if (player.banned()) words.emplace_back("banned");
  if (player.muted_until_ms() != 0)
    words.push_back("muted until " + calendar_text(player.muted_until_ms()));
  return fmt::format("{}", fmt::join(words, ", "));
}

Report players(const Options& options, const PlayerFlags& flags) {
  v1::ListPlayersRequest request;
  request.set_name(plain("--name", flags.name));
  request.set_account(plain("--account", flags.account));
  request.set_online(flags.online);
  flags.paging.fill(request);
  const v1::ListPlayersResponse response = call(options, &PlayerStub::ListPlayers, request);
  Table table{{"ID", "NAME", "ACCOUNT", "LEVEL", "SECTOR", "MAP", "STATE"}};
  for (const v1::ListedPlayer& player : response.players()) {
    table.push_back({id_text(player.id()), player.name(), player.account(),
                     std::to_string(player.level()), player.sector(), player.map(),
                     state_of(player)});
  }
  return {json_of(response), {table, next_page_line(response.next_page_token())}};
}

Report kick(const Options& options, const PlayerFlags& flags) {
  v1::KickRequest request;
  request.set_reason(plain("--reason", flags.reason));
  request.set_player_id(id_of(options, flags.subject));
  return done_at(call(options, &PlayerStub::Kick, request).time_ms());
}

Report mute(const Options& options, const PlayerFlags& flags) {
  v1::MuteRequest request;
  request.set_reason(plain("--reason", flags.reason));
  request.set_duration_s(read_seconds("--for", flags.span));
  request.set_player_id(id_of(options, flags.subject));
  return done_at(call(options, &PlayerStub::Mute, request).time_ms());
}

Report unmute(const Options& options, const PlayerFlags& flags) {
  v1::UnmuteRequest request;
  request.set_player_id(id_of(options, flags.subject));
  return done_at(call(options, &PlayerStub::Unmute, request).time_ms());
}

Report announce(const Options& options, const PlayerFlags& flags) {
  v1::AnnounceRequest request;
  request.set_text(plain("the text", flags.text));
  request.set_sector(plain("--sector", flags.sector));
  return done_at(call(options, &PlayerStub::Announce, request).time_ms());
}

void read_item(const std::string& pair, v1::GrantedItem& item) {
  const std::size_t equals = plain("--item", pair).rfind('=');
  std::int64_t count = 1;
  if (equals != std::string::npos) {
    const char* end = pair.data() + pair.size();
    const auto [stop, error] = std::from_chars(pair.data() + equals + 1, end, count);
    if (error != std::errc() || stop != end)
      throw UsageError("--item takes NAME or NAME=COUNT, not '" + pair + "'");
  }
  item.set_item(pair.substr(0, equals));
  item.set_count(count);
}

Report grant(const Options& options, const PlayerFlags& flags) {
  v1::GrantItemsRequest request;
  request.set_key(plain("--key", flags.key));
  request.set_source(plain("--source", flags.source));
  for (const std::string& pair : flags.items) read_item(pair, *request.add_items());
  request.set_player_id(id_of(options, flags.subject));
  const v1::GrantItemsResponse response = call(options, &PlayerStub::GrantItems, request);
  return {json_of(response),
          {fmt::format("granted on {}{}", calendar_text(response.time_ms()),
                       response.repeated() ? ", by an earlier call" : "")}};
}

}  // namespace

void add_player_commands(Commands& commands) {
  Family<PlayerFlags> family(commands);
  PlayerFlags& flags = family.flags();
  const auto of_player = [&](CommandLine line) {
    return add_subject_flags(line, flags.subject, "A player");
  };
  add_paging_flags(family.add("players", "List characters, in order of name", players),
                   flags.paging)
      .text("--name", flags.name, "Only names that begin so")
      .text("--account", flags.account, "Only this account's")
      .flag("--online", flags.online, "Only those in the world or in a queue");
  of_player(family.add("kick", "Log a character out", kick))
      .text("--reason", flags.reason, "What the player is told", Need::required);
  of_player(family.add("mute", "Keep a character from chatting for a while", mute))
      .text("--for", flags.span, "How long, as 30min or 7d", Need::required)
      .text("--reason", flags.reason, "What the player is told", Need::required);
  of_player(family.add("unmute", "Let a character chat again", unmute));
  family.add("announce", "Tell everyone who is playing", announce)
      .text("text", flags.text, "What they are told", Need::required)
      .text("--sector", flags.sector, "Only those in this sector");
  of_player(family.add("grant", "Give a character items, once for each key", grant))
      .text("--key", flags.key, "Names this grant for good, so that repeating it is safe",
            Need::required)
      .texts("--item", flags.items, "NAME or NAME=COUNT; may be repeated")
      .text("--source", flags.source, "What the item ledger says after 'grant:' [operator]");
}

}  // namespace yonder::cli::ctl
