// Ends a call to a server that neither answers nor hangs up, as a frozen one does: its own timeouts
// are frozen with it, and its kernel still answers keepalives.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace yonder::sql {

class Watchdog {
 public:
  explicit Watchdog(int socket);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // Shuts the socket down unless `disarm` comes within `limit`.
  void arm(std::chrono::milliseconds limit);
  // Says whether it has ever had to.
  bool disarm();

 private:
  using Clock = std::chrono::steady_clock;

  void watch();

  int socket_;  // a duplicate, since libpq may close its own and the number be used again
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Clock::time_point> deadline_;
  std::optional<Clock::time_point> next_look_;
  bool fired_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace yonder::sql
