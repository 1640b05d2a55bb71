#include "server/admin/cluster_service.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "server/admin/attempt.h"
#include "server/admin/cluster_orders.h"
#include "server/admin/cluster_view.h"
#include "server/rpc/call.h"
#include "yonder/v1/cluster_service.grpc.pb.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;
using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;
using admin::attempt;
using rpc::Call;

constexpr auto longest_wait_after_fights = 30s;
constexpr auto survey_every = 50ms;

// Each task has a copy, since it may outlive the service.
struct Backend {
  Registry& registry;
  Archive& archive;
  Runtime& runtime;
  std::shared_ptr<Lane> lane = runtime.make_lane(LaneKind::blocking);
  rpc::CallCount calls = std::make_shared<std::atomic<int>>(0);
};

template <class Response>
void await_order(const Backend& backend, const std::shared_ptr<Call<Response>>& call,
                 const std::shared_ptr<admin::StandingOrder<Response>>& order, Instant deadline) {
  Response response;
  std::string awaited;
  try {
    awaited = order->awaited(backend.registry.survey(), response);
  } catch (const StoreUnavailable&) {
    awaited = "the database is away";  // the order is stored, so it is worth waiting
  }
  if (awaited.empty()) {
    call->succeed(std::move(response));
    return;
  }
  const Instant now = backend.runtime.now();
  if (now >= deadline)
    throw admin::Rejection(grpc::StatusCode::DEADLINE_EXCEEDED,
                           awaited + "; the order still stands");
  backend.lane->post_at(now + survey_every, [=] {
    attempt(*call, [&] { await_order(backend, call, order, deadline); });
  });
}

class ClusterService : public v1::ClusterService::CallbackService {
 public:
  explicit ClusterService(Backend backend) : backend_(std::move(backend)) {}

  Reactor* ListShards(Context*, const v1::ListShardsRequest*,
                      v1::ListShardsResponse* response) override {
    return run(response, [](const Backend& backend, const auto& call) {
      call->succeed(admin::list_shards(backend.registry.survey()));
    });
  }

  Reactor* ListSectors(Context*, const v1::ListSectorsRequest*,
                       v1::ListSectorsResponse* response) override {
    return run(response, [](const Backend& backend, const auto& call) {
      const ClusterSurvey survey = backend.registry.survey();
      call->succeed(admin::list_sectors(survey, backend.archive.sectors()));
    });
  }

  Reactor* MoveSector(Context* context, const v1::MoveSectorRequest* request,
                      v1::MoveSectorResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* PinSector(Context* context, const v1::PinSectorRequest* request,
                     v1::PinSectorResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* UnpinSector(Context*, const v1::UnpinSectorRequest* request,
                       v1::UnpinSectorResponse* response) override {
    return apply(*request, response);
  }

  Reactor* DrainShard(Context* context, const v1::DrainShardRequest* request,
                      v1::DrainShardResponse* response) override {
    return carry_out(*context, *request, response);
  }

  Reactor* UndrainShard(Context*, const v1::UndrainShardRequest* request,
                        v1::UndrainShardResponse* response) override {
    return apply(*request, response);
  }

  Reactor* LiftQuarantine(Context*, const v1::LiftQuarantineRequest* request,
                          v1::LiftQuarantineResponse* response) override {
    return apply(*request, response);
  }

 private:
  Reactor* apply(const auto& request, auto* response) {
    return run(response, [request](const Backend& backend, const auto& call) {
      call->succeed(admin::apply(backend.registry, request));
    });
  }

  template <class Response>
  Reactor* carry_out(const Context& context, const auto& request, Response* response) {
    const Instant began = backend_.runtime.now();
    const Instant::duration time_left = context.deadline() - std::chrono::system_clock::now();
    return run(response, [=](const Backend& backend, const auto& call) {
      const auto order =
          std::make_shared<admin::StandingOrder<Response>>(admin::order(backend.registry, request));
      // Short of the caller's deadline, so that the caller hears that the order stands.
      const Instant::duration patience =
          std::min<Instant::duration>(time_left / 4 * 3, order->wait + longest_wait_after_fights);
      await_order(backend, call, order, began + patience);
    });
  }

  template <class Response>
  Reactor* run(Response* response, auto work) {
    const auto call = Call<Response>::begin(response, backend_.calls);
    if (!call->ended()) {
      backend_.lane->post([backend = backend_, call, work = std::move(work)] {
        attempt(*call, [&] { work(backend, call); });
      });
    }
    return call.get();
  }

  Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_cluster_service(const Database& database, Runtime& runtime) {
  return std::make_unique<ClusterService>(Backend{*database.registry, *database.archive, runtime});
}

}  // namespace yonder
