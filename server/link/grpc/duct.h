// One gRPC stream as a pipe, from either end. Whoever sends only adds to a list. One thread, the
// pump, starts every write, cancel and finish, so none of them costs a tick anything and no two
// race.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "server/link/network.h"

namespace yonder::link {

// How long a pipe that is closed may take to deliver what was sent.
constexpr std::chrono::seconds time_to_flush{1};

class Pump;

class Duct : public Pipe, public std::enable_shared_from_this<Duct> {
 public:
  Duct(std::shared_ptr<Pump> pump, std::size_t most_unsent_bytes)
      : pump_(std::move(pump)), most_unsent_bytes_(most_unsent_bytes) {}

  void send(std::string message) final;
  void close() final;

  // Joins the pump, and only then asks for its receiver. False when the pump is stopping.
  bool begin(const std::function<std::shared_ptr<Receiver>()>& make_receiver);
  // On the pump's thread. Says whether gRPC has finished with the stream.
  bool work(std::chrono::steady_clock::time_point now);
  void tell_closed(const std::string& why);

 protected:
  // On the pump's thread, with no lock held.
  virtual void start_stream() {}
  virtual void start_write(std::vector<std::string> messages) = 0;
  // Once, after the last write.
  virtual void finish_stream() = 0;
  virtual void cancel_stream(bool finished) = 0;
  virtual void release_stream() {}

  // From gRPC's reactions.
  void deliver(const std::string& message);
  void written(bool ok);
  void other_end_stopped();
  void done(const std::string& why);

 private:
  std::vector<std::string> take_batch();
  void begin_closing(std::chrono::seconds patience);
  void wake();

  std::shared_ptr<Pump> pump_;
  std::size_t most_unsent_bytes_;

  std::mutex mutex_;
  std::deque<std::string> waiting_;
  std::size_t unsent_bytes_ = 0;
  std::size_t writing_bytes_ = 0;  // above zero while a write is in flight
  std::optional<std::chrono::steady_clock::time_point> cancel_at_;  // set once it is closing
  bool overflowed_ = false;
  bool woken_ = false;
  bool done_ = false;

  // The pump's own.
  bool started_ = false;
  bool finished_ = false;
  bool cancelled_ = false;

  std::mutex receiver_mutex_;
  std::shared_ptr<Receiver> receiver_;
};

class Pump {
 public:
  Pump();

  // It keeps the duct until gRPC has finished with it. False when it is stopping.
  bool admit(std::shared_ptr<Duct> duct);
  void wake(std::shared_ptr<Duct> duct);

  // Admits no more, closes all, and waits a little longer than they have to flush.
  void drain();
  // Ends the thread. No receiver is called after it.
  void stop();

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::set<std::shared_ptr<Duct>> ducts_;
  std::vector<std::shared_ptr<Duct>> woken_;
  bool draining_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace yonder::link
