#include "server/node/signals.h"

#include <atomic>
#include <ctime>

#include "server/shard/ask_store.h"
#include "server/shard/suspicion.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr timespec briefly{.tv_nsec = std::chrono::nanoseconds(20ms).count()};
constexpr int waits_for_blame = 100;

// A handler can safely do no more than note these, and sleep.
struct Crash {
  std::atomic<int> signal = 0;
  std::atomic<const Lease*> culprit = nullptr;
  std::atomic<bool> blamed = false;
};
constinit Crash crash;

void hold_crash(int signal) {
  if (const Lease* suspect = Suspicion::suspect()) {
    crash.signal = signal;
    crash.culprit = suspect;
    for (int waited = 0; waited < waits_for_blame && !crash.blamed; ++waited)
      nanosleep(&briefly, nullptr);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

StopSignals::StopSignals() {
  sigemptyset(&signals_);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals_, signal);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

bool StopSignals::wait() const {
  return sigtimedwait(&signals_, nullptr, &briefly) > 0;
}

void hold_crashes() {
  struct sigaction action{};
  action.sa_handler = hold_crash;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(signal, &action, nullptr);
}

void blame_crash(Registry& registry) {
  const Lease* culprit = crash.culprit.exchange(nullptr);
  if (!culprit) return;
  const std::string why = fmt::format("it crashed its shard, with signal {}", crash.signal.load());
  spdlog::critical("sector {}: {}", culprit->sector, why);
  ask_store("blame the sector", [&] { registry.blame(*culprit, why); });
  crash.blamed = true;
}

}  // namespace yonder
