#include "server/metrics/metrics.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <utility>

#include "server/metrics/database_watch.h"
#include "server/metrics/process.h"
#include "server/metrics/shard_meters.h"
#include "server/participant/participant.h"

namespace yonder {
namespace {

using metrics::Sheet;

void write_content(Sheet& sheet, const Content& content) {
  const std::string& name = content.world->name;
  sheet.gauge("yonder_content_info", "The content that the process runs.")
      .add(1, {{"world", metrics::can_be_a_label(name) ? name : "(other)"},
               {"fingerprint", content.fingerprint}});
}

void write_clients(Sheet& sheet, const GatewayFigures& figures) {
  sheet.gauge("yonder_streams", "Clients' open streams.").add(figures.open_streams);
  sheet.gauge("yonder_logins", "Characters that are logged in through this gateway.")
      .add(figures.logged_in);
  sheet.counter("yonder_streams_opened_total", "Streams that clients have opened.")
      .add(figures.streams_opened);
  sheet.counter("yonder_streams_ended_total", "Streams that have ended.");
  for (const auto& [reason, count] : figures.endings) sheet.add(count, {{"reason", reason}});
  sheet.counter("yonder_client_messages_total", "Messages on clients' streams.")
      .add(figures.messages_received, {{"direction", "received"}})
      .add(figures.messages_sent, {{"direction", "sent"}});
  sheet.counter("yonder_client_bytes_total", "The bytes of those messages.")
      .add(figures.bytes_received, {{"direction", "received"}})
      .add(figures.bytes_sent, {{"direction", "sent"}});
  sheet.counter("yonder_delayed_reads_total", "Reads put off because a client sent too much.")
      .add(figures.reads_delayed);
  sheet.counter("yonder_refusals_total", "Commands that were refused.");
  for (const auto& [reason, count] : figures.refusals) sheet.add(count, {{"reason", reason}});
}

void write_routes(Sheet& sheet, const Routes& routes) {
  const auto linked = std::ranges::count_if(routes.shards, &ShardRoute::linked);
  sheet.gauge("yonder_shard_links", "The shards that this gateway knows of.")
      .add(linked, {{"state", "up"}})
      .add(std::ssize(routes.shards) - linked, {{"state", "down"}});
  sheet.counter("yonder_link_bytes_total", "Bytes on the gateway's links to other processes.")
      .add(routes.bytes_received, {{"direction", "received"}})
      .add(routes.bytes_sent, {{"direction", "sent"}});
}

}  // namespace

struct Metrics::Parts {
  Parts(Participant& its_participant, const CurrentWorld& its_world, Runtime& runtime,
        const std::string& database_url, std::string its_version)
      : participant(its_participant),
        world(its_world),
        version(std::move(its_version)),
        shard(runtime),
        database(database_url, runtime) {}

  Participant& participant;
  const CurrentWorld& world;
  const std::string version;
  const std::chrono::system_clock::time_point started = std::chrono::system_clock::now();
  std::atomic<std::uint64_t> good_reloads = 0;
  std::atomic<std::uint64_t> failed_reloads = 0;
  metrics::ShardMeters shard;
  metrics::DatabaseWatch database;
};

Metrics::Metrics(Participant& participant, const CurrentWorld& world, Runtime& runtime,
                 const std::string& database_url, std::string version)
    : parts_(
          std::make_unique<Parts>(participant, world, runtime, database_url, std::move(version))) {}

Metrics::~Metrics() = default;

Meters& Metrics::meters() {
  return parts_->shard;
}

void Metrics::count_reload(bool succeeded) {
  ++(succeeded ? parts_->good_reloads : parts_->failed_reloads);
}

std::string Metrics::scrape() const {
  Participant& participant = parts_->participant;
  Sheet sheet;
  sheet.gauge("yonder_build_info", "The program's version, and the process's role.")
      .add(1, {{"version", parts_->version}, {"role", name_of(participant.role())}});
  sheet.gauge("yonder_ready", "Whether /readyz says yes.").add(!participant.unreadiness());
  write_content(sheet, parts_->world.content());
  sheet.counter("yonder_reloads_total", "Tries at loading the content anew.")
      .add(parts_->good_reloads.load(), {{"outcome", "succeeded"}})
      .add(parts_->failed_reloads.load(), {{"outcome", "failed"}});
  sheet.gauge("process_start_time_seconds", "When it began to serve, since 1970.")
      .add(metrics::in_seconds(parts_->started.time_since_epoch()));
  metrics::write_process(sheet);
  parts_->database.write(sheet);

  if (const Audience* audience = participant.audience()) {
    parts_->shard.write(sheet);
    sheet
        .gauge("yonder_gateway_links", "Gateways in other processes that are linked to this shard.")
        .add(audience->links());
  }
  if (const Gateway* gateway = participant.gateway()) write_clients(sheet, gateway->figures());
  if (const Router* router = participant.router()) write_routes(sheet, router->routes());
  return sheet.text();
}

}  // namespace yonder
