#include "server/admin/cluster_orders.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "server/admin/cluster_view.h"
#include "server/placement/placement.h"

namespace yonder::admin {
namespace {

constexpr std::chrono::seconds usual_wait{30};
constexpr std::chrono::seconds longest_wait{3600};

FightWait read_wait(const auto& request) {
  if (!request.has_wait()) return usual_wait;
  const std::chrono::seconds wait(request.wait().seconds());
  if (wait.count() < 0 || wait > longest_wait) {
    throw invalid(fmt::format("the wait is {} s, and must be from 0 to {}", wait.count(),
                              longest_wait.count()));
  }
  return wait;
}

const Ownership& sector_named(const ClusterSurvey& survey, const std::string& name) {
  const auto found = std::ranges::find(survey.sectors, name, &Ownership::sector);
  if (found == survey.sectors.end()) {
    std::vector<std::string> names(survey.sectors.size());
    std::ranges::transform(survey.sectors, names.begin(), &Ownership::sector);
    check_name("sector", name, names);
  }
  return *found;
}

const ShardEntry& shard_named(const ClusterSurvey& survey, const std::string& name) {
  const ShardEntry* found = Placement(survey).shard_named(name);
  if (!found) {
    std::vector<std::string> names(survey.shards.size());
    std::ranges::transform(survey.shards, names.begin(),
                           [](const ShardEntry& shard) { return shard.identity.name; });
    check_name("shard", name, names);
  }
  return *found;
}

void check_move(const ClusterSurvey& survey, const Ownership& sector, const ShardEntry& shard) {
  if (!sector.quarantine.empty())
    throw cannot(fmt::format("'{}' is quarantined: {}", sector.sector, sector.quarantine));
  if (const auto objection = Placement(survey).objection(shard, sector)) {
    throw cannot(fmt::format("'{}' cannot have '{}': it is {}", shard.identity.name, sector.sector,
                             *objection));
  }
}

// A shard reports on a sector once it runs. A report from before the order does not count, since it
// may tell of an earlier stay.
bool has_loaded(const ShardEntry& owner, const std::string& sector, const ClusterSurvey& before) {
  return load_of(owner, sector) != nullptr &&
         std::ranges::find(before.shards, owner.pulse, &ShardEntry::pulse) == before.shards.end();
}

void check_still_ordered(const ClusterSurvey& survey, const Ownership& sector,
                         const std::string& shard) {
  if (!sector.quarantine.empty()) {
    throw Rejection(grpc::StatusCode::ABORTED,
                    fmt::format("'{}' was quarantined: {}", sector.sector, sector.quarantine));
  }
  const ShardEntry* owner = owner_of(survey, sector);
  if (owner && owner->identity.name == shard) return;
  if (sector.move && sector.move->to_shard == shard) return;
  throw Rejection(grpc::StatusCode::ABORTED,
                  fmt::format("the order was replaced, or taken back because '{}' could not have "
                              "'{}', which is {}",
                              shard, sector.sector,
                              owner ? "on '" + owner->identity.name + "'" : "on no shard"));
}

template <class Response>
StandingOrder<Response> send_sector(Registry& registry, const ClusterSurvey& before,
                                    const std::string& name, const MoveOrder& move) {
  const Ownership& stood = sector_named(before, name);
  const bool there = stood.owner == shard_named(before, move.to_shard).pulse.shard;
  registry.order_move(name, there ? std::nullopt : std::optional(move));
  spdlog::info("an operator sent sector '{}' to '{}'", name, move.to_shard);
  return {move.wait, [=](const ClusterSurvey& now, Response& response) -> std::string {
            const Ownership& sector = sector_named(now, name);
            response.set_epoch(sector.epoch);
            if (there) return {};
            check_still_ordered(now, sector, move.to_shard);
            const ShardEntry* owner = owner_of(now, sector);
            if (!owner || owner->identity.name != move.to_shard)
              return fmt::format("'{}' has not moved yet", name);
            if (has_loaded(*owner, name, before)) return {};
            return fmt::format("'{}' has not loaded '{}' yet", move.to_shard, name);
          }};
}

void check_drain(const ClusterSurvey& survey, const ShardEntry& drained) {
  const std::string& name = drained.identity.name;
  const bool another_serves = std::ranges::any_of(survey.shards, [&](const ShardEntry& shard) {
    return shard.identity.name != name && state_of(shard) == v1::SHARD_STATE_SERVING;
  });
  if (!another_serves)
    throw cannot(
        fmt::format("no shard but '{}' is serving, so its sectors have nowhere to go", name));
}

// Follows each sector that the shard is seen to hold, until it runs elsewhere.
struct Drain {
  std::string shard;
  ClusterSurvey before;
  std::set<std::string> leaving;
  std::set<std::string> left;

  void note_holdings(const ClusterSurvey& survey) {
    for (const Ownership& sector : survey.sectors) {
      const ShardEntry* owner = owner_of(survey, sector);
      if (!owner || owner->identity.name != shard) continue;
      leaving.insert(sector.sector);
      if (!owner->drain && &survey != &before) {
        throw Rejection(grpc::StatusCode::ABORTED,
                        fmt::format("'{}' was undrained, or started again", shard));
      }
    }
  }

  std::string operator()(const ClusterSurvey& now, v1::DrainShardResponse& response) {
    note_holdings(now);
    for (const Ownership& sector : now.sectors) {
      const ShardEntry* owner = owner_of(now, sector);
      const bool runs_elsewhere =
          owner && owner->identity.name != shard && has_loaded(*owner, sector.sector, before);
      if ((runs_elsewhere || !sector.quarantine.empty()) && leaving.erase(sector.sector) > 0)
        left.insert(sector.sector);
    }
    if (!leaving.empty()) {
      return fmt::format("{} of its sectors, such as '{}', do not run elsewhere yet",
                         leaving.size(), *leaving.begin());
    }
    for (const std::string& sector : left) response.add_sectors(sector);
    return {};
  }
};

}  // namespace

StandingOrder<v1::MoveSectorResponse> order(Registry& registry,
                                            const v1::MoveSectorRequest& request) {
  const MoveOrder move{request.shard(), read_wait(request)};
  const ClusterSurvey survey = registry.survey();
  const Ownership& sector = sector_named(survey, request.sector());
  const ShardEntry& shard = shard_named(survey, request.shard());
  if (!sector.pinned_to.empty() && sector.pinned_to != request.shard()) {
    throw cannot(fmt::format("'{}' is pinned to '{}'; unpin it, or pin it anew", sector.sector,
                             sector.pinned_to));
  }
  check_move(survey, sector, shard);
  return send_sector<v1::MoveSectorResponse>(registry, survey, sector.sector, move);
}

StandingOrder<v1::PinSectorResponse> order(Registry& registry,
                                           const v1::PinSectorRequest& request) {
  const ClusterSurvey survey = registry.survey();
  const Ownership& sector = sector_named(survey, request.sector());
  check_move(survey, sector, shard_named(survey, request.shard()));
  registry.pin(sector.sector, request.shard());
  spdlog::info("an operator pinned sector '{}' to '{}'", sector.sector, request.shard());
  return send_sector<v1::PinSectorResponse>(registry, survey, sector.sector,
                                            {request.shard(), usual_wait});
}

StandingOrder<v1::DrainShardResponse> order(Registry& registry,
                                            const v1::DrainShardRequest& request) {
  const FightWait wait = read_wait(request);
  Drain drain{request.shard(), registry.survey()};
  check_drain(drain.before, shard_named(drain.before, drain.shard));
  drain.note_holdings(drain.before);
  registry.drain(drain.shard, wait);
  spdlog::info("an operator is draining '{}'", drain.shard);
  return {wait, std::move(drain)};
}

v1::UnpinSectorResponse apply(Registry& registry, const v1::UnpinSectorRequest& request) {
  const ClusterSurvey survey = registry.survey();
  registry.pin(sector_named(survey, request.sector()).sector, {});
  spdlog::info("an operator unpinned sector '{}'", request.sector());
  return {};
}

v1::UndrainShardResponse apply(Registry& registry, const v1::UndrainShardRequest& request) {
  const ClusterSurvey survey = registry.survey();
  registry.drain(shard_named(survey, request.shard()).identity.name, std::nullopt);
  spdlog::info("an operator undrained '{}'", request.shard());
  return {};
}

v1::LiftQuarantineResponse apply(Registry& registry, const v1::LiftQuarantineRequest& request) {
  const ClusterSurvey survey = registry.survey();
  const Ownership& sector = sector_named(survey, request.sector());
  if (sector.quarantine.empty())
    throw cannot(fmt::format("'{}' is not quarantined", sector.sector));
  registry.lift_quarantine(sector.sector);
  spdlog::info("an operator lifted the quarantine of sector '{}'", sector.sector);
  v1::LiftQuarantineResponse response;
  response.set_quarantine(sector.quarantine);
  return response;
}

}  // namespace yonder::admin
