#include "server/accounts/characters.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>

#include "server/accounts/admission.h"
#include "server/accounts/names.h"
#include "sim/state/world.h"

namespace yonder::accounts {
namespace {

using Cause = Denial::Cause;

// What the client wrote is not repeated, since it may be of any length.
template <class Option>
const Option& choose(std::string_view what, const std::string& chosen,
                     const std::vector<Option>& options, const auto& name_of) {
  const auto found = std::ranges::find(options, chosen, name_of);
  if (found != options.end()) return *found;
  const std::string names = absl::StrJoin(
      options, ", ", [&](std::string* out, const Option& it) { *out += name_of(it); });
  throw Denial(Cause::invalid, fmt::format("the {} must be empty, or one of: {}", what, names));
}

PlayerRecord record_for(const World& world, const std::string& account, const Wish& wish) {
  const Name name = read_name(wish.name);
  if (wish.looks.size() > max_looks_bytes) {
    throw Denial(Cause::invalid, fmt::format("the looks have {} bytes, and the limit is {}",
                                             wish.looks.size(), max_looks_bytes));
  }
  PlayerRecord player = new_player(world, name.shown);
  player.account = account;
  player.name_key = name.key;
  player.looks = absl::Base64Escape(wish.looks);
  if (!wish.kind.empty()) {
    player.kind = choose("kind", wish.kind, world.players.kinds,
                         [&](KindRef kind) { return world.kinds[kind].name; });
    player.health.points = stats_of(world, player.kind, player.level)[stat::health];
  }
  if (!wish.start.empty()) {
    const auto name_of = [](const StartDef& start) { return start.name; };
    player.location = choose("start", wish.start, world.players.starts, name_of).location;
  }
  return player;
}

Denial name_taken(const std::string& name) {
  return {Cause::name_taken, fmt::format("the name '{}', or one like it, is taken", name)};
}

}  // namespace

CharacterEntry create_character(const World& world, Roster& roster, const std::string& account,
                                const Wish& wish) {
  PlayerRecord player = record_for(world, account, wish);
  check_not_banned(roster, account);
  player.id = player_id(player.name_key, roster.earlier_bearers(player.name_key));
  const Mail arrival{.to_sector = world.atlas.sector_of(player.location.map),
                     .message = Arrival<PlayerRecord>{player}};
  const std::int32_t limit = world.players.characters_per_account;
  const Enrolment outcome =
      roster.enrol(account, limit, encode(world, Record{player}), encode(world, arrival));
  if (outcome == Enrolment::name_taken) throw name_taken(player.name);
  if (outcome == Enrolment::account_full) {
    throw Denial(Cause::account_full,
                 fmt::format("an account may have {} characters; delete one first", limit));
  }
  return {.id = player.id,
          .account = account,
          .name = player.name,
          .kind = world.kinds[player.kind].name,
          .looks = player.looks,
          .level = player.level,
          .map = world.atlas.maps[player.location.map].name};
}

CharacterEntry own_character(Roster& roster, const std::string& account, RecordId id) {
  const std::vector<CharacterEntry> characters = roster.characters_of(account);
  const auto found = std::ranges::find(characters, id, &CharacterEntry::id);
  if (found != characters.end()) return *found;
  throw Denial(Cause::not_found,
               fmt::format("the account has no character with the id {}", id.value));
}

CharacterEntry own_or_new_character(const World& world, Roster& roster, const std::string& account,
                                    const std::string& name) {
  const Name wanted = read_name(name);
  std::optional<CharacterEntry> bearer = roster.named(wanted.key);
  if (!bearer) {
    try {
      return create_character(world, roster, account, {.name = name});
    } catch (const Denial&) {
      bearer = roster.named(wanted.key);  // another call may have just created it
      if (!bearer) throw;
    }
  }
  if (bearer->account != account) throw name_taken(wanted.shown);
  return *bearer;
}

}  // namespace yonder::accounts
