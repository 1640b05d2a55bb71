// Keeps a link to each of a list of addresses: it dials, says hello, listens for pulses, and dials
// again. It belongs to the router's lane.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/link/backlog.h"
#include "server/link/messages.h"
#include "server/link/network.h"
#include "server/link/route_table.h"
#include "server/link/router.h"
#include "server/runtime/runtime.h"

namespace yonder::link {

constexpr std::chrono::milliseconds check_every{250};
constexpr int silent_checks_to_give_up = 8;
constexpr std::chrono::seconds wait_after_refusal{5};

class Dialler {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void opened(LinkId id) = 0;
    virtual void heard(LinkId id, News news) = 0;
    // Of one that had opened.
    virtual void broke(LinkId id) = 0;
    // What `links`, `refusal` or `listed` says may have changed.
    virtual void changed() = 0;
  };

  Dialler(std::shared_ptr<const World> world, Runtime& runtime, std::shared_ptr<Lane> lane,
          Network& network, Owner& owner);

  // A link to a shard that is no longer listed is kept until it breaks.
  void list(const std::set<std::string>& addresses);
  // A shard that has this identity is in this process, under whatever address.
  void shun(std::uint64_t identity) { own_shard_ = identity; }
  // Call it at every `check_every`.
  void check();
  void close_all();

  // Any thread may call this. `then` runs on the lane, behind all the news that was read in terms
  // of the world before, and ahead of all that is read in terms of this one.
  void read_as(std::shared_ptr<const World> world, Task then);
  void write_as(std::shared_ptr<const World> world) { world_ = std::move(world); }

  void send(LinkId id, const Orders& orders);
  void send_to_all(const Orders& orders);

  std::size_t links() const;
  std::string refusal() const;
  std::vector<ShardRoute> listed() const;
  // Any thread may call these two.
  std::uint64_t bytes_sent() const { return bytes_sent_; }
  std::uint64_t bytes_received() const;

 private:
  struct Reading;
  class ShardReceiver;

  struct Peer {
    std::uint64_t identity = 0;  // that we give it
    bool listed = true;
    Instant dial_at;
    std::string trouble;  // the last that was logged
    bool refused = false;

    // The rest is of the present dialling.
    LinkId link = 0;
    std::shared_ptr<Pipe> pipe;  // null between diallings
    std::shared_ptr<std::atomic<int>> silent_checks;
    std::optional<std::uint64_t> shard;  // its identity, once the link is open
  };
  using Entry = std::map<std::string, Peer>::value_type;

  void send(const Peer& peer, std::string message);
  Entry* find(LinkId id);
  Hello hello_to(const Peer& peer) const;
  void dial(Entry& entry);
  void take(LinkId id, NewsReader::Message message);
  void greet(Entry& entry, const Hello& hello);
  void give_up(Entry& entry, const std::string& why, bool refused);
  void hang_up(Peer& peer);

  std::shared_ptr<const World> world_;  // of orders
  std::shared_ptr<Reading> reading_;
  Runtime& runtime_;
  std::shared_ptr<Lane> lane_;
  Network& network_;
  Owner& owner_;
  std::map<std::string, Peer> peers_;
  std::optional<std::uint64_t> own_shard_;
  LinkId last_link_ = 0;
  Instant pulse_at_;
  std::atomic<std::uint64_t> bytes_sent_ = 0;
};

}  // namespace yonder::link
