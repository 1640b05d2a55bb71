// The commands of `yonder ctl` about the content that a cluster runs.

#include <fmt/format.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/content_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using Contents = v1::ContentService::Stub;

struct ContentFlags {
  bool check_only = false;
};

void add_problems(Report& report, const v1::ReloadReport& reload) {
  add_problem_lines(report, reload.errors(), "error");
  add_problem_lines(report, reload.warnings(), "warning");
}

std::string fate_text(v1::LeftoverFate fate) {
  switch (fate) {
    case v1::LEFTOVER_FATE_DORMANT: return "kept, not run";
    case v1::LEFTOVER_FATE_KEPT: return "kept, unused";
    case v1::LEFTOVER_FATE_MENDED: return "mended";
    default: return "unknown";
  }
}

void add_leftovers(Report& report, const v1::ListLeftoversResponse& response) {
  Table table{{"SECTOR", "RECORDS", "FATE", "WHAT", "FIRST ID"}};
  for (const v1::Leftover& leftover : response.leftovers()) {
    table.push_back({leftover.sector(), std::to_string(leftover.count()),
                     fate_text(leftover.fate()), leftover.what(),
                     id_text(leftover.record_ids().empty() ? 0 : leftover.record_ids(0))});
  }
  report.parts.emplace_back(table);
  if (response.cut_short()) report.parts.emplace_back("There are more.");
  if (!response.absent().empty())
    report.parts.emplace_back(
        fmt::format("Not running, so not asked: {}", fmt::join(response.absent(), ", ")));
}

std::string outcome_text(const v1::ReloadResponse& response) {
  const v1::ReloadReport& reload = response.report();
  const std::string who = reload.processes() == 1
                              ? "the one process"
                              : fmt::format("all {} processes", reload.processes());
  if (reload.result() == v1::RELOAD_RESULT_UNCHANGED)
    return fmt::format("Nothing to do: {} had the content {} already", who, reload.fingerprint());
  if (reload.result() == v1::RELOAD_RESULT_CHECKED)
    return fmt::format("Checked: {} could take up the content {}", who, reload.fingerprint());
  return fmt::format("Reloaded in {} ms: {} took up the content {}, as generation {}",
                     reload.took_ms(), who, reload.fingerprint(), response.generation());
}

Report reload(const Options& options, const ContentFlags& flags) {
  v1::ReloadRequest request;
  request.set_check_only(flags.check_only);
  const v1::ReloadResponse response = call(options, &Contents::Reload, request);
  Report report{json_of(response)};
  add_problems(report, response.report());
  report.parts.emplace_back(outcome_text(response));
  if (const auto& removed = response.report().removed(); !removed.empty())
    report.parts.emplace_back(
        fmt::format("That content no longer has: {}", fmt::join(removed, ", ")));
  if (flags.check_only) return report;
  const v1::ListLeftoversResponse leftovers = call(options, &Contents::ListLeftovers);
  report.json["leftovers"] = json_of(leftovers)["leftovers"];
  if (leftovers.leftovers().empty()) return report;
  report.parts.emplace_back("These stored records name what the content lacks:");
  add_leftovers(report, leftovers);
  return report;
}

Report content(const Options& options, const ContentFlags&) {
  const v1::GetContentResponse response = call(options, &Contents::GetContent);
  Table table{{"PROCESS", "ROLE", "CONTENT", "SILENCE"}};
  for (const v1::ProcessContent& process : response.processes()) {
    table.push_back({process.name(), process.role(), process.fingerprint(),
                     fmt::format("{} s", process.silence_ms() / 1000)});
  }
  Report report{json_of(response), {table}};
  const v1::ReloadReport& last = response.last_reload();
  if (last.reasons().empty()) return report;
  report.parts.emplace_back(
      fmt::format("This process's last reload failed: {}", fmt::join(last.reasons(), "; ")));
  add_problems(report, last);
  return report;
}

Report leftovers(const Options& options, const ContentFlags&) {
  const v1::ListLeftoversResponse response = call(options, &Contents::ListLeftovers);
  Report report{json_of(response)};
  add_leftovers(report, response);
  return report;
}

}  // namespace

void add_content_commands(Commands& commands) {
  Family<ContentFlags> family(commands);
  family.add("reload", "Have every process read its world's folder again, and run that", reload)
      .flag("--check", family.flags().check_only, "Only find out whether they all could");
  family.add("content", "List what content each process runs", content);
  family.add("leftovers", "List stored records that name what the content lacks", leftovers);
}

}  // namespace yonder::cli::ctl
