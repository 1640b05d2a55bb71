#include "server/admin/debug/debug_service.h"

#include "server/admin/desk.h"
#include "server/admin/live/live_sectors.h"
#include "yonder/v1/debug_service.grpc.pb.h"

namespace yonder::admin {
namespace {

template <class Response>
constexpr auto pass_on = [](const Office& office, const auto& request) {
  return office.sectors.ask<Response>(request.sector(), request);
};

// Until the sector's state is as wanted.
template <class Response>
Pending<Response> await_state(const Office& office, const std::string& sector, const char* awaited,
                              bool (*is_reached)(const v1::DebugState&)) {
  v1::GetDebugStateRequest question;
  question.set_sector(sector);
  return {[=, &office]() -> std::variant<Response, std::string> {
    Response response;
    try {
      *response.mutable_state() = pass_on<v1::GetDebugStateResponse>(office, question).state();
    } catch (const Rejection& rejection) {
      if (rejection.code != grpc::StatusCode::UNAVAILABLE) throw;
      return rejection.what();
    }
    if (is_reached(response.state())) return response;
    return awaited;
  }};
}

Pending<v1::StepSectorResponse> ask_to_step(const Office& office,
                                            const v1::StepSectorRequest& request) {
  pass_on<v1::StepSectorResponse>(office, request);
  return await_state<v1::StepSectorResponse>(
      office, request.sector(), "it is still stepping",
      [](const v1::DebugState& state) { return state.hold().steps() == 0; });
}

v1::SetBreakpointResponse ask_to_break(const Office& office,
                                       const v1::SetBreakpointRequest& request) {
  return office.sectors.ask_about<v1::SetBreakpointResponse>({request.entity_id()}, request);
}

Pending<v1::StartRecordingResponse> ask_to_record(const Office& office,
                                                  const v1::StartRecordingRequest& request) {
  pass_on<v1::StartRecordingResponse>(office, request);
  return await_state<v1::StartRecordingResponse>(
      office, request.sector(), "it is still loading", [](const v1::DebugState& state) {
        if (!state.recording().empty()) return true;
        throw Rejection(grpc::StatusCode::ABORTED, "the sector moved or was reloaded meanwhile");
      });
}

class DebugService : public v1::DebugService::CallbackService {
 public:
  explicit DebugService(Desk& desk) : desk_(desk) {}

  Reactor* GetDebugState(Context*, const v1::GetDebugStateRequest* request,
                         v1::GetDebugStateResponse* response) override {
    return desk_.answer(*request, response, pass_on<v1::GetDebugStateResponse>);
  }

  Reactor* PauseSector(Context* context, const v1::PauseSectorRequest* request,
                       v1::PauseSectorResponse* response) override {
    return desk_.act(*context, *request, response, pass_on<v1::PauseSectorResponse>);
  }

  Reactor* StepSector(Context* context, const v1::StepSectorRequest* request,
                      v1::StepSectorResponse* response) override {
    return desk_.act(*context, *request, response, ask_to_step);
  }

  Reactor* ResumeSector(Context* context, const v1::ResumeSectorRequest* request,
                        v1::ResumeSectorResponse* response) override {
    return desk_.act(*context, *request, response, pass_on<v1::ResumeSectorResponse>);
  }

  Reactor* SetBreakpoint(Context* context, const v1::SetBreakpointRequest* request,
                         v1::SetBreakpointResponse* response) override {
    return desk_.act(*context, *request, response, ask_to_break);
  }

  Reactor* ClearBreakpoints(Context* context, const v1::ClearBreakpointsRequest* request,
                            v1::ClearBreakpointsResponse* response) override {
    return desk_.act(*context, *request, response, pass_on<v1::ClearBreakpointsResponse>);
  }

  Reactor* StartRecording(Context* context, const v1::StartRecordingRequest* request,
                          v1::StartRecordingResponse* response) override {
    return desk_.act(*context, *request, response, ask_to_record);
  }

  Reactor* StopRecording(Context* context, const v1::StopRecordingRequest* request,
                         v1::StopRecordingResponse* response) override {
    return desk_.act(*context, *request, response, pass_on<v1::StopRecordingResponse>);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_debug_service(Desk& desk) {
  return {v1::DebugService::service_full_name(), std::make_shared<DebugService>(desk)};
}

}  // namespace yonder::admin
