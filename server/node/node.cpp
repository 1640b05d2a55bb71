#include "server/node/node.h"

#include <malloc.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "formats/fingerprint.h"
#include "persistence/database.h"
#include "server/admin/administration.h"
#include "server/admin/live/answerer.h"
#include "server/admin/services.h"
#include "server/edge/bindable.h"
#include "server/link/grpc/grpc_network.h"
#include "server/link/protocols.h"
#include "server/metrics/metrics.h"
#include "server/node/cluster_keeper.h"
#include "server/node/ledger_keeper.h"
#include "server/node/reloadable.h"
#include "server/node/signals.h"
#include "server/participant/participant.h"
#include "server/runtime/asio_runtime.h"

namespace yonder {
namespace {

constexpr int database_threads = 6;

// Declared after all that tasks and pipes point at, it stops them before any of that is destroyed.
struct Stopper {
  AsioRuntime& runtime;
  GrpcNetwork& network;
  ~Stopper() {
    network.shut_down();
    runtime.stop();
  }
};

std::string default_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}-{}", host.data(), getpid());
}

int compute_threads(const NodeSettings& settings) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return settings.threads > 0 ? settings.threads : std::max(2, cores);
}

ParticipantSettings participant_settings(const Content& content, const NodeSettings& settings,
                                         std::uint16_t link_port) {
  const Address link{settings.advertise.empty() ? settings.link.host : settings.advertise,
                     link_port};
  return {.role = settings.role,
          .world = identity_of(*content.world, settings.seed.value_or(content.world->seed),
                               content.fingerprint),
          .shard = {.name = settings.name.empty() ? default_name() : settings.name,
                    .link_address = to_string(link),
                    .version = settings.version,
                    .protocols = program_protocols},
          .drain_wait = settings.drain_wait};
}

void log_start(const NodeSettings& settings, const ParticipantSettings& own, const Shard* shard,
               const EdgeAddresses& bound) {
  if (shard) {
    const Membership& membership = shard->membership();
    spdlog::info("joined as the shard {} of generation {}, at {}, seed {}", own.shard.name,
                 membership.generation, to_string(membership.now), membership.seed);
    if (settings.seed && *settings.seed != membership.seed)
      spdlog::warn("--seed is ignored: the stored world keeps the seed {}", membership.seed);
  }
  spdlog::info("listening: {}admin {}, http {}{}",
               settings.role == Role::shard ? "" : fmt::format("game {}, ", to_string(bound.game)),
               to_string(bound.admin), to_string(bound.http),
               shard ? ", link " + own.shard.link_address : "");
}

// Passes the participant's condition on to those who send it work.
struct Readiness {
  std::string world_name;
  const Participant& participant;
  Edge& edge;
  std::optional<std::string> why_not = "";
  std::once_flag trimmed;

  void follow() {
    const std::optional<std::string> before = std::exchange(why_not, participant.unreadiness());
    if (why_not == before) return;
    // Loading frees more than it keeps, and the allocator would hold on to that.
    if (!why_not) std::call_once(trimmed, malloc_trim, 0);
    if (why_not)
      edge.turn_unready(*why_not);
    else
      edge.turn_ready();
    if (!why_not) spdlog::info("serving '{}'", world_name);
    if (!before) spdlog::info("not ready: {}", why_not.value_or(""));
  }
};

// Its threads cannot be joined, and the other shards take over as after a crash.
void exit_if_stuck(const Shard* shard) {
  if (!shard || !shard->is_stuck()) return;
  spdlog::default_logger()->flush();
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

bool serve(std::shared_ptr<const World> world, const NodeSettings& settings) {
  const StopSignals signals;
  hold_crashes();
  CurrentWorld current({std::move(world), formats::fingerprint_of(settings.world_folder)});
  const security::Guard guard(settings.security);
  std::optional<ClusterKeeper> cluster;
  if (settings.database_url.empty()) {
    cluster.emplace(settings.data_folder);
    spdlog::info("the world is stored in {}", settings.data_folder);
  }
  const std::string url = cluster ? cluster->url() : settings.database_url;
  const Database database = open_database(url);

  AsioRuntime runtime(compute_threads(settings), database_threads);
  const admin::Studio studio{runtime, current, settings.world_folder, settings.recordings_folder};
  admin::Answerer answerer(admin::make_questions(studio));
  GrpcNetwork network(
      guard, settings.role == Role::gateway ? "" : to_string(bindable(settings.link, "the link")),
      max_unsent_bytes, answerer.make_service());
  std::optional<Recorder> recorder;
  if (!settings.record_to.empty()) recorder.emplace(settings.record_to, runtime);
  const ParticipantSettings own = participant_settings(current.content(), settings, network.port());
  Participant participant(current.get(), own, runtime, *database.store, *database.registry,
                          *database.roster, network);
  const Shard* shard = participant.shard();
  Metrics metrics(participant, current, runtime, url, settings.version);
  LedgerKeeper ledgers(url, settings.keeping, runtime);
  Reloader reloader(current, *database.noticeboard, runtime,
                    reloadable(participant, own, current, metrics, settings.world_folder));
  const Stopper stopper_if_listening_fails{runtime, network};
  admin::Administration administration(
      current, database, answerer, guard,
      {shard ? own.shard.link_address : "", settings.world_folder, settings.dev});
  Edge edge(settings.addresses, settings.web,
            {.world = current,
             .gateway = participant.gateway(),
             .database = database,
             .runtime = runtime,
             .admin_services = administration.make_services(reloader),
             .metrics = [&metrics] { return metrics.scrape(); }},
            guard);
  const Stopper stopper{runtime, network};
  log_start(settings, own, shard, edge.addresses());

  if (recorder && shard) {
    recorder->add(line_of(formats::recording::Header{
        settings.world_folder, shard->membership().seed, own.world.fingerprint}));
  }
  participant.start({recorder ? &*recorder : nullptr, &metrics.meters(), admin::make_lookouts});
  if (shard) answerer.serve(*shard);
  if (shard) ledgers.start();
  reloader.start();
  if (settings.dev) reloader.watch_folder();
  for (Readiness readiness{own.world.name, participant, edge}; !participant.stopped();
       readiness.follow()) {
    if (signals.wait()) {
      spdlog::info("stopping");
      reloader.stop();
      participant.stop();
    }
    blame_crash(*database.registry);
    exit_if_stuck(shard);
    if (cluster) cluster->look_after();
  }
  edge.close();
  return participant.lost_nothing();
}

}  // namespace yonder
