#include "tools/bench/start.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>

#include "persistence/connection.h"
#include "persistence/private_cluster.h"
#include "tools/bench/content_folder.h"
#include "tools/bench/served_world.h"
#include "tools/client/account_client.h"
#include "tools/client/game_client.h"

namespace yonder::bench {
namespace {

// Everybody's morning has to be walked again.
constexpr GameTime restart_time = GameTime{} + game_day + 12 * game_hour + 30 * game_minute;

// The times are from the start of the process.
struct Start {
  double ready_s = 0;
  double login_s = 0;
  double cpu_s = 0;  // the server's, until it was ready
  double peak_bytes = 0;
  double resident_bytes = 0;  // after the login
};

class StoredRealm {
 public:
  StoredRealm(std::filesystem::path program, const RealmPlan& plan, std::string database_url,
              std::set<std::string>& faults)
      : program_(std::move(program)), plan_(plan), url_(std::move(database_url)), faults_(faults) {
    plan_.day_min = 24 * 60;  // so that all restarts are at much the same time of day
    write_realm(content_, plan_);
    write_founders(content_, plan_);
    if (url_.empty()) url_ = cluster_.emplace(data_.path()).url();
    founding_ = start(plan_.people());
    expect("stored people", ask("SELECT count(*) FROM people"), plan_.people());
    // A restart that went by content, and not by what is stored, would still have this one.
    ask("UPDATE people SET health = 0 WHERE id = (SELECT min(id) FROM people) RETURNING 0");
    ask(
        fmt::format("WITH moved AS (UPDATE sectors SET time = {0}) "
                    "UPDATE world SET high_water = {0} RETURNING 0",
                    restart_time.ms));
  }

  // Returns the microseconds for each person.
  double restart() {
    restarts_.push_back(start(plan_.people() - 1));
    return restarts_.back().ready_s * 1e6 / static_cast<double>(plan_.people());
  }

  void add_figures(const std::string& prefix, Report& report) {
    std::ranges::sort(restarts_, {}, &Start::ready_s);
    report.figures.emplace_back(prefix + "people", plan_.people());
    for (const auto& [name, it] : {std::pair{prefix + "founding", founding_},
                                   {prefix + "restart", restarts_.at(restarts_.size() / 2)}}) {
      report.figures.insert(report.figures.end(), {{name + "_ready_seconds", it.ready_s},
                                                   {name + "_login_seconds", it.login_s},
                                                   {name + "_cpu_seconds", it.cpu_s},
                                                   {name + "_peak_bytes", it.peak_bytes},
                                                   {name + "_resident_bytes", it.resident_bytes}});
    }
    report.figures.emplace_back(prefix + "database_bytes",
                                ask("SELECT pg_database_size(current_database())"));
  }

 private:
  Start start(std::int64_t living) {
    const auto seconds = [began = std::chrono::steady_clock::now()] {
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    };
    const ServedWorld server(program_, content_.path(), url_);
    Start measured{.ready_s = seconds(), .cpu_s = server.metric("process_cpu_seconds_total")};
    if (character_ == 0)
      character_ = client::AccountClient(server.game_address(), "ann").create({"Ada"}).id();
    client::GameClient player(server.game_address(), character_, "ann");
    expect("logins", player.wait_until(&client::Picture::in_sector) ? 1 : 0, 1);
    measured.login_s = seconds();
    player.leave();
    player.wait_for_end();

    // Somebody in a gate is in no sector.
    const std::int64_t stored = ask("SELECT count(*) FROM people WHERE health > 0");
    std::int64_t running = 0;
    wait_until(
        [&] {
          running = static_cast<std::int64_t>(server.metric(R"(yonder_records{type="person"})"));
          return running == stored;
        },
        std::chrono::minutes(10));
    expect("running people", running, living);
    measured.peak_bytes = server.peak_resident_bytes();
    measured.resident_bytes = server.metric("process_resident_memory_bytes");
    return measured;
  }

  std::int64_t ask(std::string_view statement) const {
    sql::Connection connection(sql::connection_settings(url_, "yonder bench"),
                               std::chrono::minutes(2));
    return connection.run(statement).at(0).at(0).number();
  }

  void expect(const char* what, std::int64_t found, std::int64_t right) {
    if (found != right)
      faults_.insert(fmt::format("a start of {} people had {} {}, and should have {}",
                                 plan_.people(), found, what, right));
  }

  std::filesystem::path program_;
  RealmPlan plan_;
  ContentFolder content_;
  ContentFolder data_;
  std::optional<PrivateCluster> cluster_;
  std::string url_;
  std::set<std::string>& faults_;
  std::uint64_t character_ = 0;
  Start founding_;
  std::vector<Start> restarts_;
};

}  // namespace

Report measure_start(int rounds, const StartPlan& plan) {
  std::set<std::string> faults;
  StoredRealm small(plan.program, plan.baseline, "", faults);
  StoredRealm large(plan.program, plan.ours, plan.database_url, faults);
  Report report = compare(
      rounds, "us a person", [&] { return large.restart(); }, [&] { return small.restart(); });
  large.add_figures("", report);
  small.add_figures("baseline_", report);
  report.faults.assign(faults.begin(), faults.end());
  return report;
}

}  // namespace yonder::bench
