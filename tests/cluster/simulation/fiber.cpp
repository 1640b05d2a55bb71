#include "tests/cluster/simulation/fiber.h"

#include <cxxabi.h>
#include <sys/mman.h>

#include <new>
#include <utility>

namespace yonder::cluster {
namespace {

constexpr std::size_t stack_bytes = 1 << 20;
constexpr std::size_t guard_bytes = 1 << 16;

// makecontext can pass no pointer.
thread_local Fiber* entering = nullptr;

}  // namespace

Fiber::Fiber() {
  void* memory = mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  mprotect(memory, guard_bytes, PROT_NONE);
  stack_ = {static_cast<std::byte*>(memory), stack_bytes};
  getcontext(&inside_);
  inside_.uc_stack.ss_sp = stack_.data();
  inside_.uc_stack.ss_size = stack_.size();
  makecontext(&inside_, enter, 0);
}

Fiber::~Fiber() {
  munmap(stack_.data(), stack_.size());
}

void Fiber::run(Task task) {
  task_ = std::move(task);
  resume();
}

void Fiber::resume() {
  entering = this;
  swap_exceptions();
  swapcontext(&outside_, &inside_);
  swap_exceptions();
}

void Fiber::wait() {
  swapcontext(&inside_, &outside_);
}

void Fiber::enter() {
  for (Fiber& self = *entering;; self.wait()) {
    self.task_();
    self.task_ = nullptr;
  }
}

void Fiber::swap_exceptions() {
  std::swap(exceptions_, *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals()));
}

}  // namespace yonder::cluster
