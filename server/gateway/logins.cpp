#include "server/gateway/logins.h"

#include <spdlog/spdlog.h>

#include <random>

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
    case invalid: break;
  }
  return Ending::bad_request;
}

}  // namespace

Logins::Logins(const World& world, Runtime& runtime, Store& store, Roster& roster,
               ShardLink& shards)
    : world_(world),
      runtime_(runtime),
      store_(store),
      roster_(roster),
      shards_(shards),
      blocking_lane_(runtime.make_lane(LaneKind::blocking)) {
  std::random_device entropy;
  random_.state = std::uniform_int_distribution<std::uint64_t>()(entropy);
}

void Logins::begin(StreamId stream, LoginWish wish, Instant deadline, OnFailure on_failure) {
  const std::uint64_t ticket = random_.next();
  tickets_[ticket] = {stream, deadline + ticket_afterlife};
  ++waiting_;
  blocking_lane_->post(
      [this, wish = std::move(wish), ticket, deadline, on_failure = std::move(on_failure)] {
        if (runtime_.now() < deadline) store_login(wish, ticket, on_failure);
        --waiting_;
      });
}

std::optional<StreamId> Logins::redeem(std::uint64_t ticket) {
  const auto entry = tickets_.extract(ticket);
  if (entry.empty()) return std::nullopt;
  return entry.mapped().stream;
}

void Logins::expire(Instant now) {
  absl::erase_if(tickets_, [&](const auto& entry) { return now >= entry.second.expires; });
}

void Logins::store_login(const LoginWish& wish, std::uint64_t ticket, const OnFailure& on_failure) {
  try {
    const auto* name = std::get_if<std::string>(&wish.character);
    const CharacterEntry player =
        name ? accounts::own_or_new_character(world_, roster_, wish.account, *name)
             : accounts::own_character(roster_, wish.account, std::get<RecordId>(wish.character));
    if (!store_.send(encode(world_, Mail{.to_record = player.id, .message = Login{ticket}})))
      throw StoreRefused("a character that was just found does not exist");
    shards_.hint_mail();
  } catch (const accounts::Denial& denial) {
    on_failure(ending_of(denial.cause), denial.what());
  } catch (const StoreUnavailable& error) {
    spdlog::warn("cannot log in a character of '{}': {}", wish.account, error.what());
    on_failure(Ending::unavailable, "the database is away; join again shortly");
  } catch (const std::exception& error) {
    spdlog::error("cannot log in a character of '{}': {}", wish.account, error.what());
    on_failure(Ending::failed, "the database refused the login; the server's log says why");
  }
}

}  // namespace yonder
