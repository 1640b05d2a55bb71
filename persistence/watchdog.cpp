#include "persistence/watchdog.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "persistence/store.h"

namespace yonder::sql {

Watchdog::Watchdog(int socket) : socket_(fcntl(socket, F_DUPFD_CLOEXEC, 0)) {
  if (socket_ < 0)
    throw StoreUnavailable("the database is unavailable: this process has too many open files");
  thread_ = std::thread([this] { watch(); });
}

Watchdog::~Watchdog() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
  close(socket_);
}

void Watchdog::arm(std::chrono::milliseconds limit) {
  const std::scoped_lock lock(mutex_);
  deadline_ = Clock::now() + limit;
  // A busy connection wakes the thread once in each `limit`, not once for each call.
  if (!next_look_ || *deadline_ < *next_look_) changed_.notify_one();
}

bool Watchdog::disarm() {
  const std::scoped_lock lock(mutex_);
  deadline_.reset();
  return fired_;
}

void Watchdog::watch() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (deadline_ && *deadline_ <= Clock::now()) {
      shutdown(socket_, SHUT_RDWR);
      fired_ = true;
      deadline_.reset();
    }
    next_look_ = deadline_;
    if (next_look_)
      changed_.wait_until(lock, *next_look_);
    else
      changed_.wait(lock);
  }
}

}  // namespace yonder::sql
