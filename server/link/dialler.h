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

#include "server/link/messages.h"
#include "server/link/network.h"
#include "server/link/route_table.h"
#include "server/runtime/runtime.h"

namespace yonder::link {

constexpr std::chrono::milliseconds check_every{250};
constexpr int silent_checks_to_give_up = 8;
constexpr std::chrono::seconds wait_after_refusal{5};
// Of one link's frames, as they came, that the gateway has not finished with.
constexpr std::size_t max_backlog_bytes = std::size_t{64} << 20;

class Dialler {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void opened(LinkId id) = 0;
    virtual void heard(LinkId id, News news) = 0;
    // Of one that had opened.
    virtual void broke(LinkId id) = 0;
    // What `links` or `refusal` says may have changed.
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

  void send(LinkId id, const Orders& orders);
  void send_to_all(const Orders& orders);

  std::size_t links() const;
  std::string refusal() const;

 private:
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

  Entry* find(LinkId id);
  Hello hello_to(const Peer& peer) const;
  void dial(Entry& entry);
  void take(LinkId id, NewsReader::Message message);
  void greet(Entry& entry, const Hello& hello);
  void give_up(Entry& entry, const std::string& why, bool refused);
  void hang_up(Peer& peer);

  std::shared_ptr<const World> world_;
  Runtime& runtime_;
  std::shared_ptr<Lane> lane_;
  Network& network_;
  Owner& owner_;
  std::map<std::string, Peer> peers_;
  std::optional<std::uint64_t> own_shard_;
  LinkId last_link_ = 0;
  Instant pulse_at_;
};

}  // namespace yonder::link
