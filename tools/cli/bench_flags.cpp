#include "tools/cli/bench_flags.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/cli/commands.h"
#include "tools/cli/ctl_flags.h"

namespace yonder::cli {

double BenchFlags::times() const {
  const double factor = ctl::read_number("--scale", scale);
  if (factor >= 0.02 && factor <= 10) return factor;
  throw UsageError(fmt::format("--scale: '{}' is not a number from 0.02 to 10", scale));
}

int BenchFlags::scaled(std::int64_t size) const {
  return static_cast<int>(std::lround(times() * static_cast<double>(size)));
}

int BenchFlags::print(const bench::Report& report) const {
  if (json) {
    nlohmann::ordered_json out{{"ours", report.ours},
                               {"baseline", report.baseline},
                               {"unit", report.unit},
                               {"ratio", report.ratio()}};
    for (const auto& [key, figure] : report.figures) out[key] = figure;
    for (const auto& [key, note] : report.notes) out[key] = note;
    out["faults"] = report.faults;
    fmt::print("{}\n", out.dump());
  } else {
    fmt::print("ours: {:.1f} {}\nbaseline: {:.1f} {}\nratio: {:.2f}\n", report.ours, report.unit,
               report.baseline, report.unit, report.ratio());
    for (const auto& [key, figure] : report.figures) fmt::print("{}: {:g}\n", key, figure);
    for (const auto& [key, note] : report.notes) fmt::print("{}: {}\n", key, note);
  }
  for (const std::string& fault : report.faults) fmt::print(stderr, "error: {}\n", fault);
  return report.faults.empty() ? exit_ok : exit_failed;
}

}  // namespace yonder::cli
