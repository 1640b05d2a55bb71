#include "tools/bench/store.h"

#include <fmt/core.h>

#include <chrono>
#include <optional>
#include <stdexcept>

#include "persistence/database.h"
#include "persistence/private_cluster.h"
#include "tools/bench/content_folder.h"
#include "tools/bench/store_baseline.h"
#include "tools/bench/store_workload.h"

namespace yonder::bench {
namespace {

double wall_us(const auto& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began)
      .count();
}

Lease found_world(Registry& registry) {
  if (const std::string held = registry.survey().world; !held.empty())
    throw std::runtime_error(
        fmt::format("the database holds the world '{}'; give the benchmark an empty one", held));
  const WorldIdentity world{.name = "bench", .sectors = {StoreWorkload::sector}};
  const ShardId shard = registry.join({.name = "bench"}, world).shard;
  return registry.take(shard, StoreWorkload::sector, std::nullopt).value();
}

// Both sides write the same commits, and each is timed from where its rows are text.
class Contest {
 public:
  Contest(const std::string& url, int rows)
      : database_(open_database(url)),
        lease_(found_world(*database_.registry)),
        bare_(url),
        workload_(rows) {}

  double commit(int count) {
    commits_.clear();
    double us = 0;
    for (int made = 0; made < count; ++made) {
      Commit& next = commits_.emplace_back(workload_.next());
      next.lease = lease_;
      for (const MailRow& mail : inbox()) next.consumed.push_back(mail.id);
      consumed_ += std::ssize(next.consumed);
      us += wall_us([&] { database_.store->commit(next); });
    }
    return us / count / workload_.mix().rows;
  }

  // Those of the last `commit`.
  double upsert() {
    double us = 0;
    for (const Commit& same : commits_) {
      const sql::Values parameters = bare_.parameters_for(same);
      us += wall_us([&] { bare_.write(parameters); });
    }
    return us / static_cast<double>(commits_.size()) / workload_.mix().rows;
  }

  std::vector<std::string> faults() {
    const std::int64_t sent = workload_.commits() * workload_.mix().mail;
    std::vector<std::string> found = bare_.differences(sent);
    const auto expect = [&](const char* what, std::int64_t count, std::int64_t right) {
      if (count != right)
        found.push_back(fmt::format("there are {} {}, and should be {}", count, what, right));
    };
    const StoredSector stored = database_.store->load(lease_, {}).value_or(StoredSector{});
    expect("records that are not as last written", workload_.wrong_among(stored.rows), 0);
    expect("deaths", database_.store->deaths({}).total,
           workload_.commits() * workload_.mix().deaths);
    expect("messages read", consumed_ + std::ssize(inbox()), sent);
    return found;
  }

 private:
  std::vector<MailRow> inbox() const {
    return database_.store->read_mail(lease_.sector, {}, max_waiting_mail);
  }

  Database database_;
  Lease lease_;
  BareUpserts bare_;
  StoreWorkload workload_;
  std::vector<Commit> commits_;
  std::int64_t consumed_ = 0;
};

}  // namespace

Report measure_store(int rounds, const StorePlan& plan) {
  const ContentFolder folder;
  std::optional<PrivateCluster> cluster;
  if (plan.database_url.empty())
    cluster.emplace(folder.path(),
                    plan.synced ? PrivateCluster::Disk::synced : PrivateCluster::Disk::unsynced);
  Contest contest(cluster ? cluster->url() : plan.database_url, plan.rows);
  // Set-up stores every record, so that the rounds change them.
  contest.commit(StoreWorkload::cycle);
  contest.upsert();

  Report report = compare(
      rounds, "us a row", [&] { return contest.commit(plan.commits); },
      [&] { return contest.upsert(); });
  report.figures = {{"rows_per_commit", plan.rows}, {"rows_per_second", 1e6 / report.ours}};
  report.faults = contest.faults();
  return report;
}

}  // namespace yonder::bench
