// Runs one leased sector. Ticks happen on a compute lane and never wait for the database; commits
// and reads of mail take turns on a blocking lane. What must be true before it is told is held back
// until its commit is stored.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

#include "server/content/current_world.h"
#include "server/link/outlet.h"
#include "server/shard/calendar_clock.h"
#include "server/shard/legacy.h"
#include "server/shard/pacer.h"
#include "server/shard/patience.h"
#include "server/shard/sector_clerk.h"
#include "server/shard/tick_log.h"

namespace yonder {

// Those who watch a shard's sectors. Each may be missing.
struct Observers {
  Recorder* recorder = nullptr;
  Meters* meters = nullptr;
  MakeLookouts make_lookouts;
};

// What a shard shares with its hosts.
struct HostContext {
  CurrentWorld& world;  // replaced only while there is no host
  std::uint64_t seed;
  Runtime& runtime;
  Store& store;
  Outlets& outlets;
  const CalendarClock& clock;
  Observers observers;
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
    bool held = false;
    bool recorded = false;
    std::string breakage;  // why it was lost, if that was its own doing
  };

  SectorHost(const HostContext& context, const Lease& lease, Mending mending, Legacy legacy);

  // Any thread may call these.
  void start();
  void submit(std::vector<Command> commands);
  void hint_mail();
  // It stops after the first tick that leaves no player fighting, or that comes at the deadline or
  // later. Giving none takes that back, unless it is too late.
  void stop_by(std::optional<Instant> deadline);
  // It stops at once, and leaves its sector to the next host.
  void stop_for_new_content();
  void abandon();
  void visit(Visitor visitor);
  // Once it has stopped. Nothing unless it stopped in order to go on here.
  std::optional<Legacy> take_legacy() { return std::exchange(bequest_, std::nullopt); }
  const Lease& lease() const { return lease_; }
  Gauges gauges() const;
  Phase phase() const { return phase_; }
  bool has_ended() const { return phase_ >= Phase::stopped; }

 private:
  class Visiting;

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
  Outputs step_and_publish(Inputs inputs);
  void measure(Instant due, Instant::duration computed);
  bool is_time_to_stop() const;
  void begin_to_stop();
  void log_reports(const std::vector<std::string>& reports);
  void exchange_when_due();
  void start_commit();
  void committed(Confirmations confirmations);
  void exchanged(std::vector<Mail> mail, bool turned_away);
  void enter(Phase phase);
  void break_down(const std::string& why);
  void lose(const std::string& why);

  // Likewise, in sector_host_watching.cpp.
  bool is_held_still();
  void set_hold(std::optional<Hold> hold);
  void set_recorder(std::shared_ptr<Recorder> recorder);
  bool is_recorded() const;
  void record(const std::string& line);
  void show_to_lookouts(const Outputs& outputs);
  void report_condition(Phase phase);

  const HostContext& context_;
  const std::shared_ptr<const World> world_;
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
  Legacy legacy_;                   // of the last host, until the sector has loaded
  std::optional<Legacy> bequest_;   // for the next
  std::unique_ptr<Sector> sector_;
  Inputs inputs_;
  std::vector<RefusedCommand> overflow_;  // gateways bound these, by the answers that they await
  Census census_;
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

  std::optional<Hold> hold_;
  std::shared_ptr<Recorder> recorder_;  // the sector's own; usually null
  std::unique_ptr<SectorMeter> meter_;  // may be null
  std::vector<std::unique_ptr<Lookout>> lookouts_;
  std::vector<Leftovers> leftovers_;
  TickLog tick_log_;
  Instant::duration commit_lag_{};
  bool committing_ = false;

  Instant reports_since_;
  int reports_logged_ = 0;
};

}  // namespace yonder
