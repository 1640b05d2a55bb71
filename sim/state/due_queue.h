#pragma once

#include <absl/container/flat_hash_map.h>

#include <set>
#include <utility>

#include "sim/core/ids.h"
#include "sim/core/time.h"

namespace yonder {

// When each record next needs attention. A record has one such time at most, and ties go by id.
class DueQueue {
 public:
  // Replaces the record's time; `never` removes it.
  void set(RecordId id, GameTime time) {
    if (const auto old = by_record_.extract(id)) in_order_.erase({old.mapped(), id});
    if (time == never) return;
    by_record_.emplace(id, time);
    in_order_.emplace(time, id);
  }

  GameTime next() const { return in_order_.empty() ? never : in_order_.begin()->first; }

  RecordId pop() {
    const RecordId id = in_order_.begin()->second;
    set(id, never);
    return id;
  }

 private:
  std::set<std::pair<GameTime, RecordId>> in_order_;
  absl::flat_hash_map<RecordId, GameTime> by_record_;
};

}  // namespace yonder
