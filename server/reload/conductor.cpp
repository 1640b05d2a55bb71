#include "server/reload/conductor.h"

#include <fmt/core.h>

#include <algorithm>

#include "persistence/store.h"

namespace yonder {
namespace {

std::vector<ProcessReport> those_heard(std::vector<ProcessEntry> entries) {
  std::vector<ProcessReport> heard;
  for (ProcessEntry& entry : entries)
    if (entry.silence < longest_process_silence) heard.push_back(std::move(entry.report));
  return heard;
}

}  // namespace

bool Conductor::go_on(Instant now) {
  try {
    const Processes processes = those_heard(noticeboard_.processes());
    report_.processes = static_cast<std::int32_t>(processes.size());
    if (stage_ == Stage::proposing)
      propose(processes, now);
    else if (stage_ == Stage::gathering)
      gather(processes, now);
    else if (stage_ == Stage::adopting)
      await_adoption(processes, now);
    if (stage_ == Stage::ordering) order(now);
    if (stage_ == Stage::over) close_order();
  } catch (const std::exception& error) {
    if (now < stage_ends_) return false;
    if (stage_ != Stage::over) {
      report_.reasons.push_back(fmt::format("the database did not answer: {}", error.what()));
      end(stage_ < Stage::ordering ? ReloadResult::refused : ReloadResult::partial);
    }
  }
  return stage_ == Stage::over;
}

void Conductor::propose(const Processes& processes, Instant now) {
  const auto runs_it = [&](const ProcessReport& it) {
    return it.fingerprint == report_.fingerprint;
  };
  const std::optional<std::int64_t> number = noticeboard_.propose(own_, report_.fingerprint);
  if (!number) {
    if (now < stage_ends_) return;
    report_.reasons.emplace_back("another reload is under way");
    end(ReloadResult::busy);
    return;
  }
  order_ = *number;
  if (!processes.empty() && std::ranges::all_of(processes, runs_it))
    end(ReloadResult::unchanged);
  else
    enter(Stage::gathering, now);
}

void Conductor::gather(const Processes& processes, Instant now) {
  const auto has_answered = [&](const ProcessReport& it) { return it.answered == order_; };
  if (now < stage_ends_ && !std::ranges::all_of(processes, has_answered)) return;
  for (const ProcessReport& process : processes) {
    if (!has_answered(process))
      report_.reasons.push_back(fmt::format("{} has not read its folder in time", process.name));
    else if (!process.objection.empty())
      report_.reasons.push_back(fmt::format("{}: {}", process.name, process.objection));
  }
  if (!report_.reasons.empty())
    end(ReloadResult::refused);
  else if (check_only_)
    end(ReloadResult::checked);
  else
    enter(Stage::ordering, now);
}

void Conductor::order(Instant now) {
  if (noticeboard_.advance(order_, ReloadStage::ordered)) {
    enter(Stage::adopting, now);
    return;
  }
  report_.reasons.emplace_back("another reload took its place");
  end(ReloadResult::busy);
}

void Conductor::await_adoption(const Processes& processes, Instant now) {
  std::vector<std::string> failures;
  for (const ProcessReport& process : processes) {
    if (process.fingerprint == report_.fingerprint) continue;
    if (process.answered == order_ && !process.objection.empty())
      failures.push_back(fmt::format("{}: {}", process.name, process.objection));
    else if (now >= stage_ends_)
      failures.push_back(fmt::format("{} is still taking it up", process.name));
    else
      return;
  }
  report_.reasons = std::move(failures);
  end(report_.reasons.empty() ? ReloadResult::adopted : ReloadResult::partial);
}

void Conductor::enter(Stage stage, Instant now) {
  stage_ = stage;
  stage_ends_ = now + longest_reload_stage;
}

void Conductor::end(ReloadResult result) {
  stage_ = Stage::over;
  report_.result = result;
}

void Conductor::close_order() {
  const bool was_ordered =
      report_.result == ReloadResult::adopted || report_.result == ReloadResult::partial;
  if (order_ != 0)
    noticeboard_.advance(order_, was_ordered ? ReloadStage::closed : ReloadStage::dropped);
}

}  // namespace yonder
