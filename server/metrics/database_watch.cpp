#include "server/metrics/database_watch.h"

#include <chrono>

#include "server/shard/ask_store.h"

namespace yonder::metrics {
namespace {

constexpr std::chrono::seconds read_period{5};
// A reading can be late without failing, when every thread for the database is kept waiting.
constexpr auto stale_after = 3 * read_period;

}  // namespace

DatabaseWatch::DatabaseWatch(const std::string& url, Runtime& runtime)
    : runtime_(runtime), reader_(url), lane_(runtime.make_lane(LaneKind::blocking)) {
  lane_->post([this] { keep_reading(); });
}

void DatabaseWatch::keep_reading() {
  std::optional<ClusterHealth> health;
  ask_store("read the cluster's health", [&] { health = reader_.read(); });
  const Instant now = runtime_.now();
  lane_->post_at(now + read_period, [this] { keep_reading(); });
  const std::scoped_lock lock(mutex_);
  latest_ = health;
  read_at_ = now;
}

std::optional<ClusterHealth> DatabaseWatch::fresh() const {
  const std::scoped_lock lock(mutex_);
  return runtime_.now() - read_at_ < stale_after ? latest_ : std::nullopt;
}

void DatabaseWatch::write(Sheet& sheet) const {
  const std::optional<ClusterHealth> health = fresh();
  sheet.gauge("yonder_database_up", "Whether the database answered the latest question.")
      .add(health.has_value());
  if (!health) return;
  sheet.gauge("yonder_database_bytes", "The database's size on disk.").add(health->database_bytes);
  sheet.gauge("yonder_cluster_shards", "Shards, by whether their heartbeat is within a lease.")
      .add(health->beating_shards, {{"state", "beating"}})
      .add(health->silent_shards, {{"state", "silent"}});
  sheet.gauge("yonder_cluster_generations", "Generations among the shards that beat.")
      .add(health->generations);
  sheet.gauge("yonder_cluster_sectors", "All sectors, by whether a shard that beats has them.")
      .add(health->leased_sectors, {{"state", "leased"}})
      .add(health->orphaned_sectors, {{"state", "orphaned"}})
      .add(health->quarantined_sectors, {{"state", "quarantined"}});
  sheet.gauge("yonder_cluster_mail", "Mail that has not been consumed.")
      .add(health->waiting_mail, {{"state", "waiting"}})
      .add(health->parked_mail, {{"state", "parked"}});
  sheet.gauge("yonder_cluster_mail_age_seconds", "The age of the oldest mail that waits.")
      .add(in_seconds(health->mail_age));
}

}  // namespace yonder::metrics
