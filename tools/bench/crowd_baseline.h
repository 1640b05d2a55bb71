// DetourCrowd, set up as Recast's demo sets it up for high quality, on the server's own navmesh.
#pragma once

#include <DetourCrowd.h>

#include <memory>

#include "tools/bench/throng.h"

namespace yonder::bench {

class DetourUsher final : public Usher {
 public:
  DetourUsher(const World& world, int walkers);

  void add(Vec3 start) override;
  void send(int walker, Vec3 goal) override;
  void tick() override;
  Vec3 position_of(int walker) const override;

 private:
  std::shared_ptr<const dtNavMesh> mesh_;
  std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

}  // namespace yonder::bench
