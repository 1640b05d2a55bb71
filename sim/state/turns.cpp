#include "sim/state/turns.h"

#include <algorithm>
#include <utility>

#include "sim/core/cache.h"
#include "sim/state/growth.h"

namespace yonder {
namespace {

constexpr std::size_t latecomers_always_kept = 64;
constexpr std::size_t turns_per_line = cache_line_bytes / sizeof(Turn);

std::int64_t batch_of(const Turn& turn) {
  constexpr int log2_of_batch_ms = 19;  // nearly nine game minutes
  return turn.time.ms >> log2_of_batch_ms;
}

}  // namespace

void Turns::push(const Turn& turn) {
  ++size_;
  if (batch_of(turn) > open_batch_) {
    shelve(turn);
  } else {
    latecomers_.push_back(turn);
    std::ranges::push_heap(latecomers_, std::greater());
  }
  // The open batch may be far ahead, for want of any other when it was opened.
  if (latecomers_.size() > sorted_.size() + latecomers_always_kept) {
    for (const Turn& waiting : std::exchange(sorted_, {})) shelve(waiting);
    for (const Turn& waiting : std::exchange(latecomers_, {})) shelve(waiting);
  }
  open_next_batch();
}

void Turns::pop() {
  --size_;
  if (latecomer_is_first()) {
    std::ranges::pop_heap(latecomers_, std::greater());
    latecomers_.pop_back();
  } else {
    sorted_.pop_back();
    if (const Turn* later = ahead(3 * turns_per_line)) prefetch_line(later);
  }
  open_next_batch();
}

void Turns::erase_if(const std::function<bool(const Turn&)>& unwanted) {
  size_ -= std::erase_if(sorted_, unwanted) + std::erase_if(latecomers_, unwanted);
  std::ranges::make_heap(latecomers_, std::greater());
  for (auto& [number, batch] : batches_) size_ -= std::erase_if(batch, unwanted);
  std::erase_if(batches_, [](const auto& batch) { return batch.second.empty(); });
  open_next_batch();
}

void Turns::shelve(const Turn& turn) {
  std::vector<Turn>& batch = batches_[batch_of(turn)];
  // In larger steps than other tables, since each batch grows from nothing.
  make_room(batch, 4);
  batch.push_back(turn);
  if (batch.size() + turns_per_line < batch.capacity())
    prefetch_line(&batch.back() + turns_per_line);
}

// If the open one is used up.
void Turns::open_next_batch() {
  if (!sorted_.empty() || !latecomers_.empty() || batches_.empty()) return;
  auto next = batches_.extract(batches_.begin());
  open_batch_ = next.key();
  sorted_ = std::move(next.mapped());
  std::ranges::sort(sorted_, std::greater());
}

}  // namespace yonder
