// A shard's end of its links. It takes each sector's news, and gives every gateway what concerns
// the players whom that gateway follows.
//
// Any thread may call. Stop the runtime and the network, and destroy every outlet, before it.
#pragma once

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

class Audience final : public Outlets {
 public:
  Audience(std::shared_ptr<const World> world, Runtime& runtime);
  ~Audience() override;

  // Once, before any gateway attaches. With no network, only a gateway in this process can.
  void start(Inlet& inlet, Network* network);

  std::unique_ptr<Outlet> open(SectorRef sector, std::int64_t epoch) override;

  // The gateways in other processes that are linked now.
  std::size_t links() const;

  // The rest is for the router of this process, which hears all the news as it is. `hear` must
  // not call back.
  void attach(std::function<void(News)> hear);
  void recall(RecordId player);
  void submit(SectorRef sector, std::int64_t epoch, std::vector<Command> commands);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder
