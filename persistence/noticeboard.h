// Where every process of a cluster, gateways too, says what content it runs, and reads whether it
// should take up other content. Calls block, and throw as Store's do.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace yonder {

// A reload waits for no process that has been silent for so long, and its own proposal lapses.
constexpr std::chrono::milliseconds longest_process_silence{4000};
constexpr std::chrono::milliseconds process_forgotten_after{10'000};

using ProcessId = std::int64_t;

struct GatewayReport {
  std::int32_t streams = 0;
  std::int32_t players = 0;
  std::vector<std::string> unreached;
};

struct ProcessReport {
  ProcessId id = 0;
  std::string name;
  std::string role;
  std::string version;
  std::string fingerprint;    // that all of it runs
  std::int64_t answered = 0;  // the last order for which it has read its folder
  std::string objection;      // why it cannot follow that order; usually empty
  std::optional<GatewayReport> gateway;
};

struct ProcessEntry {
  ProcessReport report;
  std::chrono::milliseconds silence{0};
};

// These numbers are stored.
enum class ReloadStage : std::uint8_t {
  proposed = 0,  // each is to read and check its folder
  dropped = 1,
  ordered = 2,  // each is to take it up
  closed = 3,   // likewise for any that comes late, and another may be proposed
};

struct ReloadOrder {
  std::int64_t number = 0;
  std::string fingerprint;
  ReloadStage stage = ReloadStage::proposed;
  std::chrono::milliseconds age{0};
};

class Noticeboard {
 public:
  virtual ~Noticeboard() = default;

  // One statement. Returns the latest order, if there ever was one.
  virtual std::optional<ReloadOrder> check_in(const ProcessReport& report) = 0;
  virtual void check_out(ProcessId process) = 0;
  // In order of name.
  virtual std::vector<ProcessEntry> processes() = 0;

  // Returns its number, or nothing while another process is seeing one through.
  virtual std::optional<std::int64_t> propose(ProcessId by, const std::string& fingerprint) = 0;
  // Says whether that order is still the latest.
  virtual bool advance(std::int64_t number, ReloadStage stage) = 0;
};

}  // namespace yonder
