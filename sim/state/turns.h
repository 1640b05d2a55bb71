// Far people's turns, in order of time. A large sector's would not fit the cache as one heap. So
// they wait unsorted, in batches by time, and a batch is sorted when it comes first. That also
// shows who is next, in time to fetch their memory.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "sim/core/time.h"

namespace yonder {

struct Turn {
  GameTime time;
  std::uint32_t slot = 0;
  std::uint16_t stamp = 0;  // it is void once the itinerary has another
  auto operator<=>(const Turn&) const = default;
};

class Turns {
 public:
  std::size_t size() const { return size_; }
  // There must be one.
  const Turn& first() const { return latecomer_is_first() ? latecomers_.front() : sorted_.back(); }
  // One that will come after about so many others; null if that is not known yet.
  const Turn* ahead(std::size_t others) const {
    return others < sorted_.size() ? &sorted_[sorted_.size() - 1 - others] : nullptr;
  }

  void push(const Turn& turn);
  void pop();
  void erase_if(const std::function<bool(const Turn&)>& unwanted);

 private:
  bool latecomer_is_first() const {
    return !latecomers_.empty() && (sorted_.empty() || latecomers_.front() < sorted_.back());
  }
  void shelve(const Turn& turn);
  void open_next_batch();

  std::map<std::int64_t, std::vector<Turn>> batches_;  // all later than the open one
  std::int64_t open_batch_ = -1;
  std::vector<Turn> sorted_;      // the open batch, with its first last
  std::vector<Turn> latecomers_;  // a heap of those that came after it was sorted
  std::size_t size_ = 0;
};

}  // namespace yonder
