// What a shard's sectors and its gateways share, under one lock: who is linked, whom each follows,
// and what a newcomer must be told. A gateway has a seat in it from when it dials.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/link/cast.h"
#include "server/link/messages.h"
#include "server/link/shares.h"
#include "server/runtime/runtime.h"

namespace yonder::link {

constexpr std::size_t max_seats = 1024;
constexpr std::size_t max_followed = 200'000;  // by one gateway
constexpr int silent_pulses_to_unseat = 20;

class Hall {
 public:
  // A sector in one epoch.
  using Run = std::pair<SectorRef, std::int64_t>;
  using Hear = std::function<void(News)>;

  struct Hearers {
    std::shared_ptr<const Hear> local;  // may be null
    std::vector<Listener> linked;
  };

  Hall(std::shared_ptr<const World> world, Runtime& runtime);

  std::shared_ptr<const World> world() const;
  // Once every sector has made its last report.
  void adopt(std::shared_ptr<const World> world);
  std::uint64_t identity() const { return hello_.identity; }

  // For sectors. Each of the three adds to `news` what follows from it, and says who hears it.
  void open(Run run);
  Hearers published(News& news, const std::function<bool(RecordId)>& is_here);
  Hearers confirmed(News& news);
  Hearers reported(News& news);
  // It may come after the next world, whose refs mean other sectors.
  void close(Run run, const World& world);

  // For the gateway of this process.
  void attach(Hear hear);
  void detach();
  void recall(RecordId player);

  // For linked gateways.
  SeatId seat(std::shared_ptr<Pipe> pipe, const std::string& peer);
  // Says whether the gateway is still seated. Throws Malformed.
  bool obey(SeatId id, const Orders& orders);
  // Sends it, unless there has been a reload since `world`.
  void answer(SeatId id, const World& world, const News& news);
  // Tells the gateway why, and logs it.
  void refuse(SeatId id, const std::string& why);
  void unseat(SeatId id, const std::string& why);
  void pulse();
  std::size_t links() const;

 private:
  struct Hosted {
    Cast cast;
    std::optional<SectorCondition> condition;  // nothing while it loads
  };
  struct Seat {
    std::shared_ptr<Pipe> pipe;
    std::string peer;
    std::optional<Hello> hello;  // once it is linked
    std::set<RecordId> followed;
    int silent_pulses = 0;
    std::uint64_t fresh_starts = 0;
  };

  bool follow(SeatId id, RecordId player);

  // The lock is held for all of these.
  Hearers hearers_of(const News& news) const;
  void announce(const Hear& hear) const;
  void recall(RecordId player, const Hear& hear) const;
  Hear sender_to(const Seat& to) const;
  void greet(SeatId id, const Hello& hello);
  void unfollow(SeatId id, RecordId player);
  void turn_away(SeatId id, const std::string& why);
  void remove(SeatId id, const std::string& why);

  Runtime& runtime_;
  const Hello hello_;

  mutable std::mutex mutex_;
  std::shared_ptr<const World> world_;
  std::string hello_bytes_;
  std::map<Run, Hosted> hosted_;
  std::shared_ptr<const Hear> local_;
  std::map<SeatId, Seat> seats_;
  absl::flat_hash_map<RecordId, std::vector<SeatId>> followers_;
  SeatId last_seat_ = 0;
  Instant next_complaint_;
};

}  // namespace yonder::link
