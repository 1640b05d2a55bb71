// A shard's end of its links. It takes each sector's news, and gives every gateway what concerns
// the players whom that gateway follows.
//
// Any thread may call. Stop the runtime and the network before destroying it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "server/link/network.h"
#include "server/link/outlet.h"
#include "server/runtime/runtime.h"

namespace yonder {

struct World;
struct News;

namespace link {
class Hall;
}

class Audience final : public Outlets {
 public:
  Audience(std::shared_ptr<const World> world, Runtime& runtime);

  // Once, before any sector runs. With no network, only a gateway in this process can.
  void start(Inlet& inlet, Network* network);

  std::unique_ptr<Outlet> open(SectorRef sector, std::int64_t epoch) override;

  // For a reload: when every outlet has made its last report, and before another is opened.
  void adopt(std::shared_ptr<const World> world);

  // The gateways in other processes that are linked now.
  std::size_t links() const;

  // The rest is for the router of this process, which hears all the news as it is. `hear` must
  // not call back. It returns the identity that this shard gives in its hellos.
  std::uint64_t attach(std::function<void(News)> hear);
  void detach();
  void recall(RecordId player);
  void submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands);

 private:
  void pulse();

  Runtime& runtime_;
  std::shared_ptr<link::Hall> hall_;
  std::atomic<Inlet*> inlet_ = nullptr;
  std::shared_ptr<Lane> pulse_lane_;
};

}  // namespace yonder
