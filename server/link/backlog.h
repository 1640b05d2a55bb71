// The frames from one shard that a gateway has not finished with. Any thread may call.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>

#include "sim/state/frame.h"

namespace yonder::link {

constexpr std::size_t max_backlog_bytes = std::size_t{64} << 20;
constexpr const char* too_far_behind = "this gateway has fallen too far behind its frames";

class Backlog {
 public:
  // The frame counts until the last copy of the pointer that this returns is gone.
  std::shared_ptr<const Frame> count(std::shared_ptr<const Frame> frame, std::size_t bytes) const {
    *bytes_ += bytes;
    const Frame* plain = frame.get();
    return {plain,
            [kept = std::move(frame), total = bytes_, bytes](const Frame*) { *total -= bytes; }};
  }

  bool is_full() const { return *bytes_ > max_backlog_bytes; }
  bool is_empty() const { return *bytes_ == 0; }

 private:
  std::shared_ptr<std::atomic<std::size_t>> bytes_ = std::make_shared<std::atomic<std::size_t>>(0);
};

// Roughly what a frame takes in memory.
inline std::size_t bytes_of(const Frame& frame) {
  const auto of = [](const auto&... lists) { return ((lists.size() * sizeof(lists[0])) + ...); };
  std::size_t bytes = sizeof(Frame) + of(frame.cells, frame.players, frame.queue, frame.refusals,
                                         frame.lines, frame.chat, frame.contents, frame.trades);
  for (const CellChanges& cell : frame.cells)
    bytes += of(cell.left, cell.entered, cell.changed, cell.strikes);
  for (const ChatLine& line : frame.chat) bytes += of(line.text, line.hearers);
  return bytes;
}

}  // namespace yonder::link
