// A process's part in reloads. It checks in at the noticeboard, reads its own folder when a reload
// is proposed, and takes the content up when that is ordered. It also conducts the reloads that it
// is asked for, one after another.
//
// Any thread may call. Stop the runtime before destroying it.
#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/reload/conductor.h"
#include "server/reload/reading.h"

namespace yonder {

constexpr std::size_t max_waiting_reloads = 8;

// The process, as its reloader sees it.
struct Reloadable {
  // Called from any thread, with the reason if nothing was changed.
  using Adopted = std::function<void(const std::string& refusal)>;

  std::string name;
  std::string role;
  std::string version;
  std::string world_folder;
  std::function<void(const Content&, const Adopted&)> adopt;
  std::function<std::optional<GatewayReport>()> report_gateway;
  std::function<void(bool succeeded)> count_reload;
};

class Reloader {
 public:
  Reloader(const CurrentWorld& world, Noticeboard& noticeboard, Runtime& runtime,
           Reloadable process);

  void start();
  // From now on, a file that is saved asks for a reload.
  void watch_folder();
  // Checks out, so that no reload waits for this process, and refuses those that it was asked for.
  void stop();

  std::shared_future<ReloadReport> reload(bool check_only);
  std::optional<ReloadReport> last_report() const;

 private:
  struct Request {
    bool check_only = false;
    Instant asked_at;
    std::promise<ReloadReport> promise;
    ReloadReport report;
    std::optional<Conductor> conductor;  // once the folder is read
  };

  void round_by(Instant when);
  void round();
  void read_folder(std::function<void(const FolderReading&)> then);
  void look_at_folder(std::uint64_t seen, std::uint64_t reloaded);

  bool concerns_us(const ReloadOrder& order) const;
  void follow(const ReloadOrder& order);
  void answer(const ReloadOrder& order);
  void adopt();

  void conduct();
  void finish(Request& request);

  const CurrentWorld& world_;
  Noticeboard& noticeboard_;
  Runtime& runtime_;
  const Reloadable process_;
  const std::shared_ptr<Lane> lane_;
  const std::shared_ptr<Lane> reading_lane_;
  const Instant started_at_;

  Instant next_round_ = Instant::max();
  ProcessReport report_;
  bool is_stopped_ = false;
  bool is_reading_ = false;
  bool is_adopting_ = false;
  Content prepared_;  // sound, and kept only while a reload may want it
  std::deque<std::shared_ptr<Request>> requests_;
  std::int64_t requests_finished_ = 0;

  mutable std::mutex mutex_;
  std::optional<ReloadReport> last_report_;
};

}  // namespace yonder
