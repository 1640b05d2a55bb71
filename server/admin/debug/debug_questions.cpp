// DebugService's calls, as the sector's own shard carries them out.

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "server/admin/debug/breakpoints.h"
#include "server/admin/debug/debug_service.h"
#include "server/admin/services.h"
#include "server/content/current_world.h"
#include "server/shard/recorder.h"
#include "sim/far/presence.h"
#include "sim/state/sector_state.h"
#include "yonder/v1/debug_service.pb.h"

namespace yonder::admin {
namespace {

using std::chrono::seconds;

constexpr seconds usual_breakpoint{600};
constexpr std::int32_t max_seconds = 3600;
// Well inside the time for which a player's body stays with no word from its gateway.
constexpr std::int32_t max_steps = 200;
constexpr std::size_t max_name_bytes = 64;

seconds read_seconds(std::int32_t given, seconds usual) {
  if (given < 0 || given > max_seconds)
    throw invalid(fmt::format("the seconds must be from 1 to {}, and are {}", max_seconds, given));
  return given == 0 ? usual : seconds(given);
}

std::int64_t ms_until(const Visit& visit, Instant when) {
  return std::max<std::int64_t>(
      0, std::chrono::ceil<std::chrono::milliseconds>(when - visit.now()).count());
}

void write(const Visit& visit, const Breakpoint& breakpoint, v1::Breakpoint& out) {
  out.set_entity_id(breakpoint.who.value);
  out.set_node(breakpoint.node);
  out.set_left_ms(ms_until(visit, breakpoint.lapses_at));
  out.set_hits(breakpoint.hits);
}

template <class Response>
Response with_state(Visit& visit) {
  Response response;
  v1::DebugState& out = *response.mutable_state();
  auto& breakpoints = visit.lookout<Breakpoints>();
  out.set_sector(visit.lease().sector);
  out.set_tick(visit.sector().state().now.tick);
  out.set_time_ms(visit.sector().time().ms);
  if (const std::optional<Hold>& hold = visit.debugging().hold()) {
    v1::SectorHold& held = *out.mutable_hold();
    held.set_reason(hold->reason);
    held.set_left_ms(ms_until(visit, hold->until));
    held.set_steps(hold->steps);
    if (const auto& hit = breakpoints.hit()) write(visit, *hit, *held.mutable_hit());
  }
  for (const Breakpoint& breakpoint : breakpoints.all(visit.now()))
    write(visit, breakpoint, *out.add_breakpoints());
  if (const Recorder* recorder = visit.debugging().recorder()) out.set_recording(recorder->path());
  return response;
}

v1::GetDebugStateResponse get_state(Visit& visit, const v1::GetDebugStateRequest&) {
  return with_state<v1::GetDebugStateResponse>(visit);
}

v1::PauseSectorResponse pause_sector(Visit& visit, const v1::PauseSectorRequest& request) {
  const Instant until = visit.now() + read_seconds(request.seconds(), usual_hold);
  visit.debugging().set_hold(Hold{"an operator paused it", until});
  return with_state<v1::PauseSectorResponse>(visit);
}

v1::StepSectorResponse step(Visit& visit, const v1::StepSectorRequest& request) {
  if (request.ticks() < 0 || request.ticks() > max_steps)
    throw invalid(
        fmt::format("the ticks must be from 1 to {}, and are {}", max_steps, request.ticks()));
  const std::optional<Hold>& hold = visit.debugging().hold();
  if (!hold) throw cannot("the sector is not paused");
  const std::int32_t steps = hold->steps + std::max(request.ticks(), 1);
  if (steps > max_steps) throw cannot("the sector is still stepping");
  const Instant until = std::max(hold->until, visit.now() + seconds(steps / ticks_per_second + 2));
  visit.debugging().set_hold(Hold{"an operator is stepping it", until, steps});
  return with_state<v1::StepSectorResponse>(visit);
}

v1::ResumeSectorResponse resume(Visit& visit, const v1::ResumeSectorRequest&) {
  visit.debugging().set_hold(std::nullopt);
  return with_state<v1::ResumeSectorResponse>(visit);
}

void check_node(const SectorState& state, RecordId who, const std::string& path) {
  check_text("node", path);
  const bool thinks = who.type() == RecordType::person || who.type() == RecordType::monster ||
                      who.type() == RecordType::minion;
  const GraphRef ref = thinks ? state.now.world.kinds[far::kind_of(state, who)].graph : GraphRef{};
  if (!ref) throw cannot("they have no graph");
  // Any graph may come to interrupt theirs.
  if (path.starts_with("interruption/")) return;
  std::vector<std::string> paths;
  const graph::Graph& graph = state.now.world.graphs[ref].graph;
  paths.reserve(graph.nodes().size());
  for (std::uint32_t node = 0; node < graph.nodes().size(); ++node)
    paths.push_back(graph.path_of(node));
  check_name("node", path, paths);
}

v1::SetBreakpointResponse set_breakpoint(Visit& visit, const v1::SetBreakpointRequest& request) {
  const RecordId who{request.entity_id()};
  check_node(visit.sector().state(), who, request.node());
  const Instant lapses_at = visit.now() + read_seconds(request.seconds(), usual_breakpoint);
  if (!visit.lookout<Breakpoints>().set(visit, {who, request.node(), lapses_at}))
    throw Rejection(grpc::StatusCode::RESOURCE_EXHAUSTED,
                    fmt::format("the sector has {} breakpoints already", max_breakpoints));
  return with_state<v1::SetBreakpointResponse>(visit);
}

v1::ClearBreakpointsResponse clear_breakpoints(Visit& visit,
                                               const v1::ClearBreakpointsRequest& request) {
  visit.lookout<Breakpoints>().clear({request.entity_id()}, request.node());
  return with_state<v1::ClearBreakpointsResponse>(visit);
}

std::shared_ptr<Recorder> open_recording(const Studio& studio, const std::string& name) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  if (name.empty() || name.size() > max_name_bytes || !std::ranges::all_of(name, is_plain))
    throw invalid(fmt::format("a recording's name must be 1 to {} letters, digits, '-' and '_'",
                              max_name_bytes));
  try {
    const std::filesystem::path folder = std::filesystem::absolute(studio.recordings_folder);
    std::filesystem::create_directories(folder);
    return std::make_shared<Recorder>(folder / (name + ".jsonl"), studio.runtime);
  } catch (const std::system_error& error) {
    throw cannot(error.what());
  }
}

v1::StartRecordingResponse start_recording(const Studio& studio, Visit& visit,
                                           const v1::StartRecordingRequest& request) {
  if (const Recorder* recorder = visit.debugging().recorder())
    throw cannot("the sector is being recorded already, to " + recorder->path());
  const std::shared_ptr<Recorder> recorder = open_recording(studio, request.name());
  recorder->add(line_of(formats::recording::Header{
      studio.world_folder, visit.sector().state().now.seed, studio.world.content().fingerprint}));
  visit.debugging().set_recorder(recorder);
  return {};
}

v1::StopRecordingResponse stop_recording(Visit& visit, const v1::StopRecordingRequest&) {
  const Recorder* recorder = visit.debugging().recorder();
  if (!recorder) throw cannot("the sector has no recording of its own");
  v1::StopRecordingResponse response;
  response.set_path(recorder->path());
  response.set_complete(recorder->active());
  visit.debugging().set_recorder(nullptr);
  return response;
}

}  // namespace

void add_debug_questions(Questions& questions, const Studio& studio) {
  questions.add(get_state);
  questions.add(pause_sector);
  questions.add(step);
  questions.add(resume);
  questions.add(set_breakpoint);
  questions.add(clear_breakpoints);
  questions.add_for<v1::StartRecordingRequest>([&studio](Visit& visit, const auto& request) {
    return start_recording(studio, visit, request);
  });
  questions.add(stop_recording);
}

std::unique_ptr<Lookout> make_breakpoints() {
  return std::make_unique<Breakpoints>();
}

}  // namespace yonder::admin
