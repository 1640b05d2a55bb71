// Which link leads to each sector. Only the highest epoch that has been heard of is heeded, so a
// shard that does not yet know that it has lost a sector misleads nobody.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "server/link/news.h"

namespace yonder::link {

// Of one dialling; it is never used again.
using LinkId = std::uint64_t;

// It belongs to the router's lane.
class RouteTable {
 public:
  struct Way {
    LinkId link = 0;
    std::int64_t epoch = 0;
  };

  explicit RouteTable(std::size_t sectors) : routes_(sectors) {}

  void start(GatewayLink& gateway) { gateway_ = &gateway; }
  void heed(LinkId from, News news);
  void lose_all_behind(LinkId broken);
  // With no way, the commands are answered by a report that the sector is moving or lost.
  std::optional<Way> way_for(SectorRef sector, const std::vector<Command>& commands);
  void forget(SectorRef sector);
  // Tells the gateway too. A sector that the new world lacks is first reported as lost.
  void adopt(const World& before, const std::shared_ptr<const World>& world);

  // Any thread may call this.
  std::vector<SectorRef> running() const;

 private:
  struct Route {
    std::int64_t epoch = 0;
    std::optional<LinkId> link;
    bool ended = false;  // by its shard's own word, so this epoch has no more to say
    int unforgotten = 0;
  };

  void report(SectorRef sector, SectorCondition condition);

  GatewayLink* gateway_ = nullptr;
  std::vector<Route> routes_;
  mutable std::mutex running_mutex_;
  std::set<SectorRef> running_;
};

}  // namespace yonder::link
