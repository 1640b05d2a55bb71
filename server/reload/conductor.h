// Sees one reload through, once this process has read sound content: it proposes that, waits for
// every process to find the same, orders it, and waits for every process to run it.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/diagnostics.h"
#include "persistence/noticeboard.h"
#include "server/runtime/runtime.h"

namespace yonder {

constexpr std::chrono::seconds longest_reload_stage{60};

enum class ReloadResult : std::uint8_t { adopted, unchanged, checked, refused, busy, partial };

struct ReloadReport {
  ReloadResult result = ReloadResult::refused;
  std::string fingerprint;
  std::vector<std::string> reasons;
  std::vector<formats::Diagnostic> errors;
  std::vector<formats::Diagnostic> warnings;
  std::vector<std::string> removed;
  std::int32_t processes = 0;
  Instant::duration took{};
  std::int64_t number = 0;
};

class Conductor {
 public:
  Conductor(Noticeboard& noticeboard, ProcessId own, bool check_only, ReloadReport& report,
            Instant now)
      : noticeboard_(noticeboard),
        own_(own),
        check_only_(check_only),
        report_(report),
        stage_ends_(now + longest_reload_stage) {}

  // Says whether it is over, and the report complete. It blocks, and outlasts a database that is
  // away for a while.
  bool go_on(Instant now);

 private:
  enum class Stage : std::uint8_t { proposing, gathering, ordering, adopting, over };
  using Processes = std::vector<ProcessReport>;

  void propose(const Processes& processes, Instant now);
  void gather(const Processes& processes, Instant now);
  void order(Instant now);
  void await_adoption(const Processes& processes, Instant now);
  void enter(Stage stage, Instant now);
  void end(ReloadResult result);
  void close_order();

  Noticeboard& noticeboard_;
  const ProcessId own_;
  const bool check_only_;
  ReloadReport& report_;
  Stage stage_ = Stage::proposing;
  Instant stage_ends_;
  std::int64_t order_ = 0;
};

}  // namespace yonder
