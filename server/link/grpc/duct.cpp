#include "server/link/grpc/duct.h"

namespace yonder::link {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t batch_bytes = std::size_t{1} << 20;  // or one message, if that is more
constexpr std::chrono::milliseconds sweep_every{250};

// So that empty messages cannot pile up for nothing.
std::size_t cost_of(const std::string& message) {
  return message.size() + sizeof(std::string);
}

}  // namespace

void Duct::send(std::string message) {
  const std::scoped_lock lock(mutex_);
  if (cancel_at_) return;
  unsent_bytes_ += cost_of(message);
  if (unsent_bytes_ > most_unsent_bytes_) {
    overflowed_ = true;
    waiting_.clear();
    begin_closing({});
    return;
  }
  waiting_.push_back(std::move(message));
  if (writing_bytes_ == 0) wake();
}

void Duct::close() {
  const std::scoped_lock lock(mutex_);
  begin_closing(time_to_flush);
}

bool Duct::begin(const std::function<std::shared_ptr<Receiver>()>& make_receiver) {
  const std::scoped_lock receiving(receiver_mutex_);
  if (!pump_->admit(shared_from_this())) return false;
  receiver_ = make_receiver();
  const std::scoped_lock lock(mutex_);
  wake();
  return true;
}

bool Duct::work(Clock::time_point now) {
  std::unique_lock lock(mutex_);
  woken_ = false;
  if (done_) {
    lock.unlock();
    release_stream();
    return true;
  }
  std::vector<std::string> batch = take_batch();
  const bool finishing = cancel_at_ && writing_bytes_ == 0;
  const bool cancelling = cancel_at_ && (overflowed_ || now >= *cancel_at_);
  const bool overflowed = overflowed_;
  lock.unlock();

  if (!std::exchange(started_, true)) start_stream();
  if (!batch.empty()) start_write(std::move(batch));
  if (cancelling && !std::exchange(cancelled_, true)) {
    // Now, since gRPC may take long to give up a write to a frozen process.
    tell_closed(overflowed ? "more than " + std::to_string(most_unsent_bytes_) +
                                 " bytes were waiting to be written"
                           : "the other end did not close in time");
    cancel_stream(finished_);
  }
  if (finishing && !std::exchange(finished_, true)) finish_stream();
  return false;
}

std::vector<std::string> Duct::take_batch() {
  std::vector<std::string> batch;
  if (writing_bytes_ > 0) return batch;
  while (!waiting_.empty() &&
         (batch.empty() || writing_bytes_ + cost_of(waiting_.front()) <= batch_bytes)) {
    writing_bytes_ += cost_of(waiting_.front());
    batch.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
  }
  return batch;
}

void Duct::deliver(const std::string& message) {
  const std::scoped_lock receiving(receiver_mutex_);
  if (receiver_) receiver_->received(message);
}

void Duct::tell_closed(const std::string& why) {
  const std::scoped_lock receiving(receiver_mutex_);
  if (receiver_) std::exchange(receiver_, nullptr)->closed(why);
}

void Duct::written(bool ok) {
  const std::scoped_lock lock(mutex_);
  unsent_bytes_ -= std::exchange(writing_bytes_, 0);
  if (!ok) {
    waiting_.clear();
    begin_closing(time_to_flush);
  }
  if (cancel_at_ || !waiting_.empty()) wake();
}

void Duct::other_end_stopped() {
  const std::scoped_lock lock(mutex_);
  waiting_.clear();
  begin_closing(time_to_flush);
}

void Duct::done(const std::string& why) {
  const std::shared_ptr<Duct> self = shared_from_this();
  tell_closed(why);
  const std::scoped_lock lock(mutex_);
  done_ = true;
  begin_closing({});
}

void Duct::begin_closing(std::chrono::seconds patience) {
  if (!cancel_at_) cancel_at_ = Clock::now() + patience;
  wake();
}

void Duct::wake() {
  if (!std::exchange(woken_, true)) pump_->wake(shared_from_this());
}

Pump::Pump() : thread_([this] { run(); }) {}

bool Pump::admit(std::shared_ptr<Duct> duct) {
  const std::scoped_lock lock(mutex_);
  return !draining_ && ducts_.insert(std::move(duct)).second;
}

void Pump::wake(std::shared_ptr<Duct> duct) {
  const std::scoped_lock lock(mutex_);
  if (stopping_ || !ducts_.contains(duct)) return;
  woken_.push_back(std::move(duct));
  changed_.notify_all();
}

void Pump::drain() {
  std::unique_lock lock(mutex_);
  draining_ = true;
  const auto open = ducts_;
  lock.unlock();
  for (const auto& duct : open) duct->close();
  lock.lock();
  changed_.wait_for(lock, time_to_flush + 2 * sweep_every, [this] { return ducts_.empty(); });
}

// A duct that gRPC still holds stays in the set, and so is never freed under it.
void Pump::stop() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, 2 * sweep_every, [this] { return ducts_.empty(); });
  stopping_ = true;
  changed_.notify_all();
  lock.unlock();
  thread_.join();
  lock.lock();
  woken_.clear();
  const auto stuck = ducts_;
  lock.unlock();
  for (const auto& duct : stuck) duct->tell_closed("this process is stopping");
}

void Pump::run() {
  std::unique_lock lock(mutex_);
  for (Clock::time_point sweep_at; !stopping_;) {
    changed_.wait_until(lock, sweep_at, [this] { return stopping_ || !woken_.empty(); });
    std::vector<std::shared_ptr<Duct>> due = std::exchange(woken_, {});
    const Clock::time_point now = Clock::now();
    if (now >= sweep_at) {
      sweep_at = now + sweep_every;
      due.assign(ducts_.begin(), ducts_.end());
    }
    lock.unlock();
    std::erase_if(due, [&](const std::shared_ptr<Duct>& duct) { return !duct->work(now); });
    lock.lock();
    for (const auto& duct : due) ducts_.erase(duct);
    if (!due.empty()) changed_.notify_all();
  }
}

}  // namespace yonder::link
