#include <absl/synchronization/mutex.h>

#include "tools/cli/commands.h"

int main(int argc, char** argv) {
  using namespace yonder::cli;
  // Debian builds Abseil to look for deadlocks at every lock, under one more lock that all threads
  // share. That takes a tenth of gRPC's time.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  return run_command_line(argc, argv, [](CommandLine program) {
    for (const auto add : {add_serve, add_token, add_probe, add_check, add_import, add_path,
                           add_simulate, add_test, add_calibrate, add_tune, add_motion, add_replay,
                           add_bots, add_ctl, add_bench, add_export})
      add(program);
  });
}
