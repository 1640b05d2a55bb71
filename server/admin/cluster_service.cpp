#include "server/admin/cluster_service.h"

#include "server/admin/cluster_orders.h"
#include "server/admin/cluster_view.h"
#include "server/admin/desk.h"
#include "yonder/v1/cluster_service.grpc.pb.h"

namespace yonder::admin {
namespace {

constexpr std::chrono::seconds longest_wait_after_fights{30};

v1::ListShardsResponse shards(const Office& office, const v1::ListShardsRequest&) {
  return list_shards(office.database.registry->survey());
}

v1::ListGatewaysResponse gateways(const Office& office, const v1::ListGatewaysRequest&) {
  return list_gateways(office.database.noticeboard->processes());
}

v1::ListSectorsResponse sectors(const Office& office, const v1::ListSectorsRequest&) {
  const ClusterSurvey survey = office.database.registry->survey();
  return list_sectors(survey, office.database.archive->sectors());
}

template <class Response>
Pending<Response> awaiting(Registry& registry, StandingOrder<Response> standing) {
  const FightWait wait = standing.wait;
  auto look = [&registry,
               awaited = std::move(standing.awaited)]() -> std::variant<Response, std::string> {
    try {
      Response response;
      std::string what = awaited(registry.survey(), response);
      if (what.empty()) return response;
      return what;
    } catch (const StoreUnavailable&) {
      return "the database is away";  // the order is stored, so it is worth waiting
    }
  };
  return {std::move(look), wait + longest_wait_after_fights};
}

constexpr auto carry_out = [](const Office& office, const auto& request) {
  return awaiting(*office.database.registry, order(*office.database.registry, request));
};

constexpr auto do_at_once = [](const Office& office, const auto& request) {
  return apply(*office.database.registry, request);
};

class ClusterService : public v1::ClusterService::CallbackService {
 public:
  explicit ClusterService(Desk& desk) : desk_(desk) {}

  Reactor* ListShards(Context*, const v1::ListShardsRequest* request,
                      v1::ListShardsResponse* response) override {
    return desk_.answer(*request, response, shards);
  }

  Reactor* ListGateways(Context*, const v1::ListGatewaysRequest* request,
                        v1::ListGatewaysResponse* response) override {
    return desk_.answer(*request, response, gateways);
  }

  Reactor* ListSectors(Context*, const v1::ListSectorsRequest* request,
                       v1::ListSectorsResponse* response) override {
    return desk_.answer(*request, response, sectors);
  }

  Reactor* MoveSector(Context* context, const v1::MoveSectorRequest* request,
                      v1::MoveSectorResponse* response) override {
    return desk_.act(*context, *request, response, carry_out);
  }

  Reactor* PinSector(Context* context, const v1::PinSectorRequest* request,
                     v1::PinSectorResponse* response) override {
    return desk_.act(*context, *request, response, carry_out);
  }

  Reactor* UnpinSector(Context* context, const v1::UnpinSectorRequest* request,
                       v1::UnpinSectorResponse* response) override {
    return desk_.act(*context, *request, response, do_at_once);
  }

  Reactor* DrainShard(Context* context, const v1::DrainShardRequest* request,
                      v1::DrainShardResponse* response) override {
    return desk_.act(*context, *request, response, carry_out);
  }

  Reactor* UndrainShard(Context* context, const v1::UndrainShardRequest* request,
                        v1::UndrainShardResponse* response) override {
    return desk_.act(*context, *request, response, do_at_once);
  }

  Reactor* LiftQuarantine(Context* context, const v1::LiftQuarantineRequest* request,
                          v1::LiftQuarantineResponse* response) override {
    return desk_.act(*context, *request, response, do_at_once);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_cluster_service(Desk& desk) {
  return {v1::ClusterService::service_full_name(), std::make_shared<ClusterService>(desk)};
}

}  // namespace yonder::admin
