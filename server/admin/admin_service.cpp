#include "server/admin/admin_service.h"

#include <fmt/core.h>

#include <atomic>

#include "server/admin/attempt.h"
#include "server/admin/operations.h"
#include "server/rpc/call.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;
using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;
using admin::attempt;
using rpc::Call;

constexpr auto longest_wait_for_act = 30s;
constexpr auto look_for_act_every = 25ms;

// Each task has a copy, since it may outlive the service.
struct Backend {
  std::shared_ptr<const World> world;
  Store& store;
  Archive& archive;
  Runtime& runtime;
  // Apart, so that reading a whole ledger holds up nothing else.
  std::shared_ptr<Lane> lane = runtime.make_lane(LaneKind::blocking);
  std::shared_ptr<Lane> audit_lane = runtime.make_lane(LaneKind::blocking);
  rpc::CallCount calls = std::make_shared<std::atomic<int>>(0);
};

template <class Response>
void await_act(const Backend& backend, const std::shared_ptr<Call<Response>>& call, RecordId act,
               Instant deadline) {
  if (const std::optional<Act> outcome = admin::outcome_of(backend.archive, act)) {
    Response response;
    response.set_time_ms(outcome->at.ms);
    if constexpr (std::is_same_v<Response, v1::KillResponse>)
      response.set_death_id(outcome->result.value);
    call->succeed(std::move(response));
    return;
  }
  const Instant now = backend.runtime.now();
  if (now >= deadline) {
    throw admin::Rejection(grpc::StatusCode::DEADLINE_EXCEEDED,
                           "their sector has not answered yet; the order still stands, and "
                           "takes effect when the sector reads it");
  }
  backend.lane->post_at(now + look_for_act_every,
                        [=] { attempt(*call, [&] { await_act(backend, call, act, deadline); }); });
}

class AdminService : public v1::AdminService::CallbackService {
 public:
  explicit AdminService(Backend backend) : backend_(std::move(backend)) {}

  Reactor* ListDeaths(Context*, const v1::ListDeathsRequest* request,
                      v1::ListDeathsResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::list_deaths(*backend.world, backend.archive, request);
    });
  }

  Reactor* ListSuccessions(Context*, const v1::ListSuccessionsRequest* request,
                           v1::ListSuccessionsResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::list_successions(*backend.world, backend.archive, request);
    });
  }

  Reactor* ListEvents(Context*, const v1::ListEventsRequest*,
                      v1::ListEventsResponse* response) override {
    return answer(*backend_.lane, response, [](const Backend& backend) {
      return admin::list_events(*backend.world, backend.archive);
    });
  }

  Reactor* StartEvent(Context* context, const v1::StartEventRequest* request,
                      v1::StartEventResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* ListRoles(Context*, const v1::ListRolesRequest* request,
                     v1::ListRolesResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::list_roles(*backend.world, backend.archive, request);
    });
  }

  Reactor* GetBelongings(Context*, const v1::GetBelongingsRequest* request,
                         v1::GetBelongingsResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::get_belongings(backend.archive, request);
    });
  }

  Reactor* ListTransfers(Context*, const v1::ListTransfersRequest* request,
                         v1::ListTransfersResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::list_transfers(*backend.world, backend.archive, request);
    });
  }

  Reactor* ListItemTotals(Context*, const v1::ListItemTotalsRequest* request,
                          v1::ListItemTotalsResponse* response) override {
    return answer(*backend_.audit_lane, response, [request = *request](const Backend& backend) {
      return admin::list_item_totals(*backend.world, backend.archive, request);
    });
  }

  Reactor* Audit(Context*, const v1::AuditRequest*, v1::AuditResponse* response) override {
    return answer(*backend_.audit_lane, response,
                  [](const Backend& backend) { return admin::audit(backend.archive); });
  }

  Reactor* Kill(Context* context, const v1::KillRequest* request,
                v1::KillResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* Interrupt(Context* context, const v1::InterruptRequest* request,
                     v1::InterruptResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* Signal(Context* context, const v1::SignalRequest* request,
                  v1::SignalResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* ListScenarios(Context*, const v1::ListScenariosRequest* request,
                         v1::ListScenariosResponse* response) override {
    return answer(*backend_.lane, response, [request = *request](const Backend& backend) {
      return admin::list_scenarios(*backend.world, backend.archive, request);
    });
  }

  Reactor* AttachScenario(Context* context, const v1::AttachScenarioRequest* request,
                          v1::AttachScenarioResponse* response) override {
    return carry_out(*context, *request, response);
  }

 private:
  template <class Request, class Response>
  Reactor* carry_out(const Context& context, const Request& request, Response* response) {
    // Short of the caller's deadline, so that the caller hears that the order stands.
    const Instant::duration time_left = context.deadline() - std::chrono::system_clock::now();
    const Instant deadline = backend_.runtime.now() +
                             std::min<Instant::duration>(time_left / 4 * 3, longest_wait_for_act);
    return run(*backend_.lane, response,
               [request, deadline](const Backend& backend, const auto& call) {
                 const RecordId act = admin::order(*backend.world, backend.store, request);
                 await_act(backend, call, act, deadline);
               });
  }

  template <class Response>
  Reactor* run(Lane& lane, Response* response, auto work) {
    const auto call = Call<Response>::begin(response, backend_.calls);
    if (!call->ended()) {
      lane.post([backend = backend_, call, work = std::move(work)] {
        attempt(*call, [&] { work(backend, call); });
      });
    }
    return call.get();
  }

  Reactor* answer(Lane& lane, auto* response, auto query) {
    return run(lane, response,
               [query = std::move(query)](const Backend& backend, const auto& call) {
                 call->succeed(query(backend));
               });
  }

  Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_admin_service(std::shared_ptr<const World> world, Store& store,
                                                  Archive& archive, Runtime& runtime) {
  return std::make_unique<AdminService>(Backend{std::move(world), store, archive, runtime});
}

}  // namespace yonder
