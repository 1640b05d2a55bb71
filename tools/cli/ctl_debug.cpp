// The commands of `yonder ctl` that pause, step and record a sector.

#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/debug_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using Debug = v1::DebugService::Stub;

struct DebugFlags {
  std::string sector;
  std::int64_t seconds = 0;
  std::int64_t ticks = 1;
  std::int64_t id = 0;
  std::string node;
  std::string name;
};

template <class Request>
Request about_sector(const DebugFlags& flags) {
  Request request;
  request.set_sector(plain("sector", flags.sector));
  return request;
}

Report shown(const v1::DebugState& state) {
  Report report{json_of(state)};
  const std::string when = fmt::format("tick {}, {}", state.tick(), calendar_text(state.time_ms()));
  report.parts.emplace_back(
      state.has_hold() ? fmt::format("{} is paused at {}, for {} s more: {}", state.sector(), when,
                                     state.hold().left_ms() / 1000, state.hold().reason())
                       : fmt::format("{} is running, at {}", state.sector(), when));
  if (!state.recording().empty())
    report.parts.emplace_back("It is recorded to " + state.recording() + ", on its shard");
  if (state.breakpoints().empty()) return report;
  Table table{{"ENTITY", "NODE", "HITS", "LAPSES IN"}};
  for (const v1::Breakpoint& breakpoint : state.breakpoints()) {
    table.push_back({id_text(breakpoint.entity_id()), breakpoint.node(),
                     std::to_string(breakpoint.hits()),
                     fmt::format("{} s", breakpoint.left_ms() / 1000)});
  }
  report.parts.emplace_back(table);
  return report;
}

Report debug_state(const Options& options, const DebugFlags& flags) {
  return shown(
      call(options, &Debug::GetDebugState, about_sector<v1::GetDebugStateRequest>(flags)).state());
}

Report pause_sector(const Options& options, const DebugFlags& flags) {
  auto request = about_sector<v1::PauseSectorRequest>(flags);
  request.set_seconds(static_cast<std::int32_t>(flags.seconds));
  return shown(call(options, &Debug::PauseSector, request).state());
}

Report step(const Options& options, const DebugFlags& flags) {
  auto request = about_sector<v1::StepSectorRequest>(flags);
  request.set_ticks(static_cast<std::int32_t>(flags.ticks));
  return shown(call(options, &Debug::StepSector, request).state());
}

Report resume(const Options& options, const DebugFlags& flags) {
  return shown(
      call(options, &Debug::ResumeSector, about_sector<v1::ResumeSectorRequest>(flags)).state());
}

Report set_breakpoint(const Options& options, const DebugFlags& flags) {
  v1::SetBreakpointRequest request;
  request.set_entity_id(flags.id);
  request.set_node(plain("node", flags.node));
  request.set_seconds(static_cast<std::int32_t>(flags.seconds));
  return shown(call(options, &Debug::SetBreakpoint, request).state());
}

Report clear_breakpoints(const Options& options, const DebugFlags& flags) {
  auto request = about_sector<v1::ClearBreakpointsRequest>(flags);
  request.set_entity_id(flags.id);
  request.set_node(plain("--node", flags.node));
  return shown(call(options, &Debug::ClearBreakpoints, request).state());
}

Report start_recording(const Options& options, const DebugFlags& flags) {
  auto request = about_sector<v1::StartRecordingRequest>(flags);
  request.set_name(plain("name", flags.name));
  return shown(call(options, &Debug::StartRecording, request).state());
}

Report stop_recording(const Options& options, const DebugFlags& flags) {
  const auto response =
      call(options, &Debug::StopRecording, about_sector<v1::StopRecordingRequest>(flags));
  return {json_of(response),
          {fmt::format("The recording is {}, on the sector's shard{}", response.path(),
                       response.complete() ? "" : "; it had ended early")}};
}

}  // namespace

void add_debug_commands(Commands& commands) {
  Family<DebugFlags> family(commands);
  DebugFlags& flags = family.flags();
  const auto add = [&](const std::string& name, const std::string& about, auto* command) {
    return family.add(name, about, command)
        .text("sector", flags.sector, "A name from `ctl sectors`", Need::required);
  };
  add("debug", "Show whether a sector is paused, its breakpoints and its recording", debug_state);
  add("pause", "Hold a sector still", pause_sector)
      .number("--seconds", flags.seconds, 1, 3600, "Until it goes on by itself [300]");
  add("step", "Run a tick of a paused sector", step)
      .number("--ticks", flags.ticks, 1, 200, "Run so many");
  add("resume", "Let a paused sector go on", resume);
  family.add("break", "Pause someone's sector whenever their brain enters a node", set_breakpoint)
      .number("id", flags.id, 1, largest_id, "A person or monster", Need::required)
      .text("node", flags.node, "A path from `ctl brain`", Need::required)
      .number("--seconds", flags.seconds, 1, 3600, "Until the breakpoint lapses [600]");
  add("unbreak", "Remove a sector's breakpoints", clear_breakpoints)
      .number("--entity", flags.id, 1, largest_id, "Only those of this id")
      .text("--node", flags.node, "Only those on this path");
  add("record", "Load a sector again, and record it from then on", start_recording)
      .text("name", flags.name, "Of the new file, without a folder or an extension",
            Need::required);
  add("stop-recording", "End a sector's recording", stop_recording);
}

}  // namespace yonder::cli::ctl
