#include "server/gateway/logins.h"

#include <spdlog/spdlog.h>

#include <random>

#include "sim/state/world.h"

namespace yonder {
namespace {

// A ticket outlives its stream, so that a login that is accepted late can be logged out.
constexpr std::chrono::minutes ticket_afterlife{2};

}  // namespace

Logins::Logins(const World& world, Runtime& runtime, Store& store, ShardLink& shards)
    : world_(world),
      runtime_(runtime),
      store_(store),
      shards_(shards),
      blocking_lane_(runtime.make_lane(LaneKind::blocking)) {
  std::random_device entropy;
  random_.state = std::uniform_int_distribution<std::uint64_t>()(entropy);
}

void Logins::begin(StreamId stream, std::string name, Instant deadline, OnFailure on_failure) {
  const std::uint64_t ticket = random_.next();
  tickets_[ticket] = {stream, deadline + ticket_afterlife};
  ++waiting_;
  blocking_lane_->post(
      [this, name = std::move(name), ticket, deadline, on_failure = std::move(on_failure)] {
        if (runtime_.now() < deadline) store_login(name, ticket, on_failure);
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

void Logins::store_login(const std::string& name, std::uint64_t ticket,
                         const OnFailure& on_failure) {
  try {
    const PlayerRecord player = new_player(world_, name);
    const Mail arrival{.to_sector = world_.atlas.sector_of(player.location.map),
                       .message = Arrival<PlayerRecord>{player}};
    store_.admit(encode(world_, Record{player}), encode(world_, arrival));
    if (!store_.send(encode(world_, Mail{.to_record = player.id, .message = Login{ticket}})))
      throw StoreRefused("the record that was just admitted does not exist");
    shards_.hint_mail();
  } catch (const StoreUnavailable& error) {
    spdlog::warn("cannot log in '{}': {}", name, error.what());
    on_failure(Ending::unavailable, "the database is away; join again shortly");
  } catch (const std::exception& error) {
    spdlog::error("cannot log in '{}': {}", name, error.what());
    on_failure(Ending::failed, "the database refused the login; the server's log says why");
  }
}

}  // namespace yonder
