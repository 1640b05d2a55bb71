// A login is mail to the character's record, so it finds the character wherever it is. The answer
// comes back from whichever sector has it, and is known by a random ticket. The gateway follows the
// character from before the mail is stored for as long as it keeps the ticket.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "persistence/roster.h"
#include "persistence/store.h"
#include "server/gateway/connection.h"
#include "server/link/link.h"
#include "server/runtime/runtime.h"

namespace yonder {

struct LoginWish {
  std::shared_ptr<const World> world;
  std::string account;
  std::variant<RecordId, std::string> character;  // a name that is new creates one
};

// It is used on the gateway's lane, and calls back there.
class Logins {
 public:
  using OnFailure = std::function<void(Ending, const std::string& explanation)>;

  Logins(Runtime& runtime, Lane& lane, Store& store, Roster& roster, ShardLink& shards);

  // Returns the ticket. Nothing is stored after `deadline`.
  std::uint64_t begin(StreamId stream, LoginWish wish, Instant deadline, OnFailure on_failure);
  // Stores nothing if it has not yet, since the client may be joining somewhere else by now.
  void abandon(std::uint64_t ticket);
  // How many wait for the database, including those whose streams have gone.
  std::size_t waiting() const { return waiting_; }

  // The stream that asked, if the ticket is ours and still open. That stream may have gone since.
  std::optional<StreamId> asker(RecordId player, std::uint64_t ticket) const;
  void close(std::uint64_t ticket);
  // Returns the streams that asked.
  std::vector<StreamId> close_all(RecordId player);

  // A sector says so at once, and only its commit says whose ticket that login was.
  void note_turned_away(const PlayerGone& gone);
  bool was_turned_away(const AcceptedLogin& accepted) const;

  void expire(Instant now);

 private:
  struct Ticket {
    StreamId stream = 0;
    RecordId player;  // none until the roster has answered
    Instant expires;
    std::shared_ptr<std::atomic<bool>> abandoned = std::make_shared<std::atomic<bool>>(false);
  };

  // These two run on the blocking lane.
  void store_login(const LoginWish& wish, std::uint64_t ticket, const OnFailure& on_failure);
  void follow(RecordId player, std::uint64_t ticket);

  Runtime& runtime_;
  Lane& lane_;
  Store& store_;
  Roster& roster_;
  ShardLink& shards_;
  std::shared_ptr<Lane> blocking_lane_;
  std::size_t waiting_ = 0;
  std::map<std::uint64_t, Ticket> tickets_;
  std::map<std::pair<RecordId, std::int64_t>, Instant> turned_away_until_;  // by player and login
};

}  // namespace yonder
