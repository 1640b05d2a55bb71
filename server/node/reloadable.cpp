#include "server/node/reloadable.h"

#include <fmt/core.h>

#include "server/metrics/metrics.h"
#include "server/participant/participant.h"

namespace yonder {
namespace {

std::optional<GatewayReport> report_on_gateway(Participant& participant) {
  const Gateway* gateway = participant.gateway();
  if (!gateway) return std::nullopt;
  GatewayReport report{static_cast<std::int32_t>(gateway->open_streams()),
                       static_cast<std::int32_t>(gateway->logged_in())};
  for (const ShardRoute& shard : participant.router()->routes().shards) {
    if (shard.linked) continue;
    report.unreached.push_back(
        fmt::format("{}: {}", shard.address, shard.trouble.empty() ? "dialling" : shard.trouble));
  }
  return report;
}

}  // namespace

Reloadable reloadable(Participant& participant, const ParticipantSettings& settings,
                      CurrentWorld& current, Metrics& metrics, std::string world_folder) {
  const auto adopt = [&participant, &current, seed = settings.world.seed](
                         const Content& content, const Reloadable::Adopted& done) {
    participant.adopt(content.world, identity_of(*content.world, seed, content.fingerprint),
                      [&current, content, done](const std::string& refusal) {
                        if (refusal.empty()) current.set(content);
                        done(refusal);
                      });
  };
  return {.name = settings.shard.name,
          .role = name_of(settings.role),
          .version = settings.shard.version,
          .world_folder = std::move(world_folder),
          .adopt = adopt,
          .report_gateway = [&participant] { return report_on_gateway(participant); },
          .count_reload = [&metrics](bool succeeded) { metrics.count_reload(succeeded); }};
}

}  // namespace yonder
