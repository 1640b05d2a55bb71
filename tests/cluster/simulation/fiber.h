// A task with a stack of its own, so that it can wait in the middle of a blocking call while the
// rest of the cluster goes on, all on one thread.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <span>

#include "server/runtime/runtime.h"

namespace yonder::cluster {

// Destroy it only while it is not busy.
class Fiber {
 public:
  Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  // Each returns when the task has ended or is waiting. The task must not throw.
  void run(Task task);
  void resume();
  bool busy() const { return task_ != nullptr; }

  // For its own task: returns after the next `resume`.
  void wait();

 private:
  // The C++ runtime's record of the exceptions in hand. It keeps one for each thread, and a task
  // may wait inside a `catch`.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  static void enter();
  void swap_exceptions();

  std::span<std::byte> stack_;
  ucontext_t inside_{};
  ucontext_t outside_{};
  Exceptions exceptions_;
  Task task_;
};

}  // namespace yonder::cluster
