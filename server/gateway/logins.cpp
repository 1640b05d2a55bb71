#include "server/gateway/logins.h"

#include <spdlog/spdlog.h>

#include "server/accounts/admission.h"
#include "server/accounts/characters.h"
#include "sim/state/world.h"

namespace yonder {
namespace {

// A ticket outlives its stream, so that a login that is accepted late can be logged out.
constexpr std::chrono::minutes ticket_afterlife{2};

Ending ending_of(accounts::Denial::Cause cause) {
  using enum accounts::Denial::Cause;
  switch (cause) {
    case not_found: return Ending::no_such_character;
    case name_taken: return Ending::name_taken;
    case account_full: return Ending::account_full;
    case banned: return Ending::banned;
    case maintenance: return Ending::maintenance;
    case invalid: break;
  }
  return Ending::bad_request;
}

}  // namespace

Logins::Logins(Runtime& runtime, Lane& lane, Store& store, Roster& roster, ShardLink& shards)
    : runtime_(runtime),
      lane_(lane),
      store_(store),
      roster_(roster),
      shards_(shards),
      blocking_lane_(runtime.make_lane(LaneKind::blocking)) {}

std::uint64_t Logins::begin(StreamId stream, LoginWish wish, Instant deadline,
                            OnFailure on_failure) {
  const std::uint64_t ticket = runtime_.entropy();
  const Ticket& entry =
      tickets_[ticket] = {.stream = stream, .expires = deadline + ticket_afterlife};
  ++waiting_;
  blocking_lane_->post([this, wish = std::move(wish), ticket, deadline, abandoned = entry.abandoned,
                        on_failure = std::move(on_failure)] {
    if (runtime_.now() < deadline && !*abandoned) store_login(wish, ticket, on_failure);
    lane_.post([this, ticket] {
      --waiting_;
      // Without a character, nothing was stored.
      if (const auto it = tickets_.find(ticket); it != tickets_.end() && !it->second.player)
        tickets_.erase(it);
    });
  });
  return ticket;
}

void Logins::abandon(std::uint64_t ticket) {
  if (const auto it = tickets_.find(ticket); it != tickets_.end()) *it->second.abandoned = true;
}

std::optional<StreamId> Logins::asker(RecordId player, std::uint64_t ticket) const {
  const auto it = tickets_.find(ticket);
  if (it == tickets_.end() || it->second.player != player) return std::nullopt;
  return it->second.stream;
}

void Logins::close(std::uint64_t ticket) {
  const auto entry = tickets_.extract(ticket);
  if (entry && entry.mapped().player) shards_.unfollow(entry.mapped().player);
}

std::vector<StreamId> Logins::close_all(RecordId player) {
  std::vector<StreamId> askers;
  for (auto it = tickets_.begin(); it != tickets_.end();) {
    const auto& [ticket, entry] = *it++;
    if (entry.player != player) continue;
    askers.push_back(entry.stream);
    close(ticket);
  }
  return askers;
}

void Logins::note_turned_away(const PlayerGone& gone) {
  turned_away_until_[{gone.player, gone.login}] = runtime_.now() + ticket_afterlife;
}

bool Logins::was_turned_away(const AcceptedLogin& accepted) const {
  return turned_away_until_.contains({accepted.player, accepted.login});
}

void Logins::expire(Instant now) {
  std::erase_if(turned_away_until_, [&](const auto& entry) { return now >= entry.second; });
  for (auto it = tickets_.begin(); it != tickets_.end();) {
    const auto& [ticket, entry] = *it++;
    if (now >= entry.expires) close(ticket);
  }
}

void Logins::follow(RecordId player, std::uint64_t ticket) {
  shards_.follow(player);
  lane_.post([this, player, ticket] {
    if (const auto it = tickets_.find(ticket); it != tickets_.end())
      it->second.player = player;
    else
      shards_.unfollow(player);
  });
}

void Logins::store_login(const LoginWish& wish, std::uint64_t ticket, const OnFailure& on_failure) {
  const auto fail = [&](Ending ending, const std::string& explanation) {
    lane_.post([on_failure, ending, explanation] { on_failure(ending, explanation); });
  };
  try {
    const auto* name = std::get_if<std::string>(&wish.character);
    const CharacterEntry player =
        name ? accounts::own_or_new_character(*wish.world, roster_, wish.account, *name)
             : accounts::own_character(roster_, wish.account, std::get<RecordId>(wish.character));
    accounts::check_admission(roster_, player);
    follow(player.id, ticket);
    if (!store_.send(encode(*wish.world, Mail{.to_record = player.id, .message = Login{ticket}})))
      throw StoreRefused("a character that was just found does not exist");
    accounts::check_not_banned(roster_, wish.account);
  } catch (const accounts::Denial& denial) {
    fail(ending_of(denial.cause), denial.what());
  } catch (const StoreUnavailable& error) {
    spdlog::warn("cannot log in a character of {:?}: {:?}", wish.account,
                 std::string(error.what()));
    fail(Ending::unavailable, "the database is away; join again shortly");
  } catch (const std::exception& error) {
    spdlog::error("cannot log in a character of {:?}: {:?}", wish.account,
                  std::string(error.what()));
    fail(Ending::failed, "the database refused the login; the server's log says why");
  }
}

}  // namespace yonder
