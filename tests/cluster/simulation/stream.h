// One stream between a simulated client and a gateway: the transport, and what the client has been
// told on it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/gateway/connection.h"
#include "tests/cluster/simulation/process.h"
#include "tools/client/picture.h"

namespace yonder {
class Gateway;
struct World;
}  // namespace yonder

namespace yonder::cluster {

// A gateway as clients find it.
struct Entrance {
  struct Spell {
    Time from;
    Time until;
  };

  // Of the time between those two, how much it spent frozen or partitioned.
  Time cut_off_within(Spell period) const;

  Process& process;
  const World& world;
  Gateway* gateway = nullptr;  // while it listens
  bool stopping = false;
  std::vector<Spell> cut_off;
};

// The commands of a stream that wait for their one answer.
class Unanswered {
 public:
  void add(std::uint64_t sequence, std::int64_t id) { ids_.emplace(sequence, id); }
  void accept_up_to(std::uint64_t sequence) {
    ids_.erase(ids_.begin(), ids_.upper_bound(sequence));
  }
  // The command's id; nothing if it has had its answer.
  std::optional<std::int64_t> refuse(std::uint64_t sequence) {
    const auto command = ids_.extract(sequence);
    return command.empty() ? std::nullopt : std::optional(command.mapped());
  }
  bool empty() const { return ids_.empty(); }

 private:
  std::map<std::uint64_t, std::int64_t> ids_;
};

class Stream : public Connection, public std::enable_shared_from_this<Stream> {
 public:
  // The client's side. Neither is called after `drop`.
  struct Handlers {
    std::function<void(Stream&, const v1::PlayResponse&)> heard;
    std::function<void(Stream&, Ending, const std::string& explanation)> ended;
  };

  Stream(Scheduler& scheduler, Entrance& at, Handlers handlers);

  void open(const std::string& name);
  // Gives it the next sequence, and returns that.
  std::uint64_t send(v1::Command command);
  // The gateway finds out after `unnoticed`.
  void drop(Time unnoticed);
  bool over() const { return over_; }

  void read() override;
  void write(std::string message) override;
  void end(Ending ending, std::string explanation) override;
  void cut() override { end(Ending::too_late, "it was cut"); }

  Entrance& entrance;
  client::Picture picture;
  Time last_heard;
  std::int64_t last_receipt = 0;
  std::int64_t acknowledged = 0;
  std::int64_t login_before = 0;  // the character's, as the stream opened
  Unanswered unanswered;

 private:
  void transmit(const v1::PlayRequest& request);
  void at_gateway(Time delay, std::function<void(Gateway&)> task);
  void hand_over(Gateway& gateway);
  void close(Time delay);

  Scheduler& scheduler_;
  Handlers handlers_;
  const Time latency_;
  StreamId id_ = 0;
  std::uint64_t last_sequence_ = 0;
  std::deque<std::string> on_the_way_;
  std::size_t arrived_ = 0;  // of those
  bool reading_ = false;
  bool closed_ = false;  // as the gateway has been told
  bool over_ = false;    // as the client knows
};

}  // namespace yonder::cluster
