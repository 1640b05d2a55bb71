#pragma once

#include "persistence/store.h"

namespace yonder {

// While it lives, a crash of this thread is the fault of that sector.
class Suspicion {
 public:
  explicit Suspicion(const Lease& lease) { current = &lease; }
  Suspicion(const Suspicion&) = delete;
  Suspicion& operator=(const Suspicion&) = delete;
  ~Suspicion() { current = nullptr; }

  // Null when the thread works for no sector. A signal's handler may call it.
  static const Lease* suspect() { return current; }

 private:
  static inline thread_local const Lease* volatile current = nullptr;
};

}  // namespace yonder
