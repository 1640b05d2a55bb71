#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/metrics/sheet.h"
#include "server/shard/meters.h"

namespace yonder::metrics {

// Any thread may call. The meters that it opens may outlive it.
class ShardMeters final : public Meters {
 public:
  explicit ShardMeters(const Runtime& runtime);

  std::unique_ptr<SectorMeter> open(const std::string& sector) override;
  void count(LeaseChange change) override;
  void beat(std::int64_t generation) override;

  void write(Sheet& sheet) const;

 private:
  struct Board;
  class Meter;
  std::shared_ptr<Board> board_;
};

}  // namespace yonder::metrics
