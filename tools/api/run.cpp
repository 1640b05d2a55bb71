#include <absl/synchronization/mutex.h>
#include <fmt/core.h>
#include <yonder/server.h>

#include "tools/api/additions.h"
#include "tools/cli/commands.h"

namespace yonder::api {

int run(int argc, char** argv, const Additions& additions) {
  using namespace cli;
  // Debian builds Abseil to look for deadlocks at every lock, under one more lock that all threads
  // share. That takes a tenth of gRPC's time.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  try {
    install_additions(additions);
  } catch (const std::invalid_argument& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return exit_failed;
  }
  return run_command_line(argc, argv, [](CommandLine program) {
    for (const auto add : {add_new, add_serve, add_token, add_probe, add_check, add_import,
                           add_path, add_simulate, add_test, add_calibrate, add_tune, add_motion,
                           add_replay, add_bots, add_ctl, add_bench, add_export})
      add(program);
  });
}

}  // namespace yonder::api
