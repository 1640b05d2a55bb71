// A login is mail to the character's record, so it finds the character wherever it is. The answer
// comes back from whichever sector has it, and is known by a random ticket.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "persistence/roster.h"
#include "persistence/store.h"
#include "server/gateway/connection.h"
#include "server/link/link.h"
#include "server/runtime/runtime.h"
#include "sim/core/random.h"

namespace yonder {

struct LoginWish {
  std::string account;
  std::variant<RecordId, std::string> character;  // a name that is new creates one
};

class Logins {
 public:
  // Called on the blocking lane.
  using OnFailure = std::function<void(Ending, std::string explanation)>;

  Logins(const World& world, Runtime& runtime, Store& store, Roster& roster, ShardLink& shards);

  // Nothing is stored after `deadline`.
  void begin(StreamId stream, LoginWish wish, Instant deadline, OnFailure on_failure);
  // How many wait for the database, including those whose streams have gone.
  std::size_t waiting() const { return waiting_; }
  // The stream that asked, once, if the ticket is ours. That stream may have gone since.
  std::optional<StreamId> redeem(std::uint64_t ticket);
  void expire(Instant now);

 private:
  struct Ticket {
    StreamId stream = 0;
    Instant expires;
  };

  void store_login(const LoginWish& wish, std::uint64_t ticket, const OnFailure& on_failure);

  const World& world_;
  Runtime& runtime_;
  Store& store_;
  Roster& roster_;
  ShardLink& shards_;
  std::shared_ptr<Lane> blocking_lane_;
  Random random_;
  std::atomic<std::size_t> waiting_ = 0;
  absl::flat_hash_map<std::uint64_t, Ticket> tickets_;
};

}  // namespace yonder
