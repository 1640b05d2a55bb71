#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/shard/visit.h"

namespace yonder::admin {

constexpr std::size_t max_breakpoints = 16;
constexpr std::chrono::seconds usual_hold{300};

struct Breakpoint {
  RecordId who;
  std::string node;
  Instant lapses_at;
  std::int32_t hits = 0;
};

// Holds its sector after a tick in which a brain has entered one of the nodes.
class Breakpoints final : public Lookout {
 public:
  void ticked(Visit& visit, const Outputs& outputs) override;

  // It replaces one on the same node. Says whether there was room.
  bool set(Visit& visit, Breakpoint breakpoint);
  // None, or an empty path, stands for any.
  void clear(RecordId who, const std::string& node);

  const std::vector<Breakpoint>& all(Instant now);
  // In the latest tick.
  const std::optional<Breakpoint>& hit() const { return hit_; }

 private:
  std::vector<Breakpoint> all_;
  std::optional<Breakpoint> hit_;
};

}  // namespace yonder::admin
