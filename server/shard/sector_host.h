// Runs one leased sector. Ticks happen on a compute lane and never wait for the database; commits
// and reads of mail take turns on a blocking lane. What must be true before it is told is held back
// until its commit is stored.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

#include "server/link/outlet.h"
#include "server/shard/calendar_clock.h"
#include "server/shard/pacer.h"
#include "server/shard/patience.h"
#include "server/shard/recorder.h"
#include "server/shard/sector_clerk.h"

namespace yonder {

// What a shard shares with its hosts.
struct HostContext {
  const World& world;
  std::uint64_t seed;
  Runtime& runtime;
  Store& store;
  Outlets& outlets;
  const CalendarClock& clock;
  Recorder* recorder;  // may be null
  Patience patience;
  Task mail_sent;
  Task host_began;
  Task host_ended;
  std::function<std::vector<SectorRef>()> full_sectors;
  Lane& ledger_lane;  // for all the sectors, so that slow questions tie up one thread at most
};

class SectorHost : public std::enable_shared_from_this<SectorHost> {
 public:
  enum class Phase : std::uint8_t {
    loading,  // until its first commit
    running,
    paused,
    stopped,  // as asked, with everything committed
    lost,     // fenced or broken; what it had not committed is gone
  };

  struct Gauges {
    Census census;
    Tempo tempo;
    Instant::duration computed{};  // by all its ticks so far
    std::int64_t ticks = 0;        // that have ended
    bool in_a_tick = false;
    std::string breakage;  // why it was lost, if that was its own doing
  };

  SectorHost(const HostContext& context, const Lease& lease, Mending mending);

  // Any thread may call these.
  void start();
  void submit(std::vector<Command> commands);
  void hint_mail();
  // It stops after the first tick that leaves no player fighting, or that comes at the deadline or
  // later. Giving none takes that back, unless it is too late.
  void stop_by(std::optional<Instant> deadline);
  void abandon();
  const Lease& lease() const { return lease_; }
  Gauges gauges() const;
  Phase phase() const { return phase_; }
  bool has_ended() const { return phase_ >= Phase::stopped; }

 private:
  // A task runs unless the host has ended, and loses the sector if it throws.
  Task guarded(Task task);
  void on_tick_lane(Task task) { tick_lane_->post(guarded(std::move(task))); }
  // Tries again for as long as the database is away.
  void on_store_lane(Task task, Instant::duration delay = {});

  // On the store lane.
  void load();
  void commit_prepared(const Changes& changes);
  void read_mail();

  // On the ledger's lane.
  void answer(const LedgerQuestion& question);

  // On the tick lane.
  void begin(const Moment& start, std::vector<Record> records);
  void tick_at(Instant when);
  void tick();
  void step(Instant due);
  void measure(Instant due, Instant::duration computed);
  bool is_time_to_stop() const;
  void begin_to_stop();
  bool is_recorded() const { return context_.recorder && context_.recorder->active(); }
  void log_reports(const std::vector<std::string>& reports);
  void exchange_when_due();
  void start_commit();
  void committed(Confirmations confirmations);
  void exchanged(std::vector<Mail> mail, bool turned_away);
  void enter(Phase phase);
  void break_down(const std::string& why);
  void lose(const std::string& why);

  const HostContext& context_;
  const Lease lease_;
  const SectorRef ref_;  // none for a sector that content no longer has
  const std::shared_ptr<Lane> tick_lane_;
  const std::shared_ptr<Lane> store_lane_;
  std::atomic<Phase> phase_ = Phase::loading;
  std::atomic<bool> mail_hinted_ = true;

  SectorClerk clerk_;
  bool store_away_ = false;

  mutable std::mutex gauges_mutex_;
  Gauges gauges_;

  std::unique_ptr<Outlet> outlet_;  // null when there is no `ref_`
  std::optional<Sector> sector_;
  Inputs inputs_;
  std::vector<RefusedCommand> overflow_;  // gateways bound these, by the answers that they await
  Pacer pacer_;
  Instant last_tick_;
  Instant last_tick_ended_;
  Instant next_tick_ = Instant::max();
  bool awake_ = false;
  std::optional<Instant> stop_by_;
  bool stopping_ = false;

  std::optional<Instant> exchanging_since_;
  Instant last_commit_;
  bool in_a_hurry_ = false;  // a player is waiting for the next commit
  bool must_commit_ = true;  // even with no record changed
  bool commit_timer_set_ = false;

  Instant reports_since_;
  int reports_logged_ = 0;
};

}  // namespace yonder
