#include "server/shard/sector_host.h"

#include <spdlog/spdlog.h>

#include "server/shard/suspicion.h"
#include "sim/inspect/state_hash.h"
#include "sim/verbs/commands.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr Tick census_interval_ticks = 4;
constexpr auto commit_period = 100ms;
constexpr auto near_commit_period = 1s;  // with near cells, whether or not a record changed
constexpr auto retry_period = 250ms;
constexpr auto longest_sleep = 60s;
constexpr auto report_period = 10s;
constexpr int max_reports_in_period = 10;

void log_change(const std::string& sector, Tempo from, Tempo to) {
  if (to.percent < 100 && from.percent == 100)
    spdlog::warn("sector {}: slowed to {}% of the tick rate", sector, to.percent);
  else if (to.thrifty && !from.thrifty)
    spdlog::warn("sector {}: short of time, so its idle bodies think less often", sector);
  else if (from.thrifty && !to.thrifty)
    spdlog::info("sector {}: no longer short of time", sector);
}

}  // namespace

SectorHost::SectorHost(const HostContext& context, const Lease& lease, Mending mending,
                       Legacy legacy)
    : context_(context),
      world_(context.world.get()),
      lease_(lease),
      ref_(world_->atlas.sectors.find(lease.sector)),
      tick_lane_(context.runtime.make_lane(LaneKind::compute)),
      store_lane_(context.runtime.make_lane(LaneKind::blocking)),
      clerk_(*world_, context.store, lease, mending),
      outlet_(ref_ ? context.outlets.open(ref_, lease.epoch) : nullptr),
      legacy_(std::move(legacy)),
      meter_(context.observers.meters ? context.observers.meters->open(lease.sector) : nullptr) {}

void SectorHost::start() {
  on_store_lane([this] { load(); });
}

void SectorHost::submit(std::vector<Command> commands) {
  on_tick_lane([this, commands = std::move(commands)] {
    for (const Command& command : commands) {
      if (inputs_.commands.size() < verbs::max_waiting_commands)
        inputs_.commands.push_back(command);
      else if (command.sequence != 0)
        overflow_.push_back({command.player, command.login, command.sequence, Refusal::overloaded});
    }
    tick_at(context_.runtime.now());
  });
}

void SectorHost::hint_mail() {
  if (!mail_hinted_.exchange(true)) on_tick_lane([this] { exchange_when_due(); });
}

void SectorHost::stop_by(std::optional<Instant> deadline) {
  on_tick_lane([this, deadline] {
    if (bequest_) return;
    stop_by_ = deadline;
    if (deadline && !sector_) enter(Phase::stopped);
    if (deadline) tick_at(context_.runtime.now());
  });
}

void SectorHost::stop_for_new_content() {
  on_tick_lane([this] {
    bequest_ = Legacy{.world = world_};
    stop_by_ = context_.runtime.now();
    if (sector_)
      tick_at(*stop_by_);
    else
      enter(Phase::stopped);
  });
}

SectorHost::Gauges SectorHost::gauges() const {
  const std::scoped_lock lock(gauges_mutex_);
  return gauges_;
}

void SectorHost::abandon() {
  on_tick_lane([this] { lose("another shard has taken it"); });
}

Task SectorHost::guarded(Task task) {
  return [this, self = shared_from_this(), task = std::move(task)] {
    if (has_ended()) return;
    try {
      const Suspicion suspicion(lease_);
      task();
    } catch (const std::exception& error) {
      // At once, or the next task could commit half a tick.
      break_down(error.what());
    }
  };
}

void SectorHost::on_store_lane(Task task, Instant::duration delay) {
  Task patiently = [this, self = shared_from_this(), task = std::move(task)] {
    if (has_ended()) return;
    try {
      const Suspicion suspicion(lease_);
      task();
      if (std::exchange(store_away_, false))
        spdlog::debug("sector {}: the database is back", lease_.sector);
    } catch (const StoreUnavailable& error) {
      if (!std::exchange(store_away_, true))
        spdlog::debug("sector {}: waiting for the database: {}", lease_.sector, error.what());
      on_store_lane(task, retry_period);
    } catch (const std::exception& error) {
      on_tick_lane([this, why = std::string(error.what())] { break_down(why); });
    }
  };
  store_lane_->post_at(context_.runtime.now() + delay, std::move(patiently));
}

void SectorHost::load() {
  Moment start{*world_, context_.seed, ref_, 0, context_.clock.now()};
  auto loaded = std::make_shared<std::optional<SectorClerk::Loaded>>(clerk_.load(start));
  if (!*loaded) {
    abandon();
    return;
  }
  start.time = (*loaded)->time;
  on_tick_lane([this, start, loaded] {
    inputs_.were_near = std::move((*loaded)->were_near);
    leftovers_ = std::move((*loaded)->leftovers);
    begin(start, std::move((*loaded)->records));
  });
}

void SectorHost::commit_prepared(const Changes& changes) {
  if (clerk_.commit() == CommitResult::fenced) {
    abandon();
    return;
  }
  if (!changes.sent.empty() || !changes.returned.empty()) context_.mail_sent();
  // Mail for a record that has now arrived could not be read before.
  if (!changes.consumed.empty()) mail_hinted_ = true;
  on_tick_lane([this, held = changes.confirmations] { committed(held); });
  for (const LedgerQuestion& question : changes.questions)
    context_.ledger_lane.post([self = shared_from_this(), question] { self->answer(question); });
  on_store_lane([this] { read_mail(); });
}

void SectorHost::read_mail() {
  std::vector<Mail> mail;
  if (mail_hinted_.exchange(false)) mail = clerk_.read_mail();
  on_tick_lane([this, mail = std::move(mail), turned_away = clerk_.has_turned_mail_away()] {
    exchanged(mail, turned_away);
  });
}

void SectorHost::answer(const LedgerQuestion& question) {
  if (has_ended()) return;
  LedgerAnswer found{.number = question.number};
  try {
    DeathPage page = context_.store.deaths(question.query);
    found.total = page.total;
    found.deaths = std::move(page.deaths);
  } catch (const std::exception& error) {
    spdlog::warn("sector {}: the ledger did not answer a scenario: {}", lease_.sector,
                 error.what());
    found.failed = true;
  }
  on_tick_lane([this, reply = std::move(found)] {
    inputs_.answers.push_back(reply);
    tick_at(context_.runtime.now());
  });
}

void SectorHost::begin(const Moment& start, std::vector<Record> records) {
  Legacy legacy = std::exchange(legacy_, {});
  hold_ = std::move(legacy.hold);
  recorder_ = std::move(legacy.recorder);
  formats::recording::Start recorded{lease_.sector, start.time};
  if (is_recorded()) recorded.records = records;
  if (legacy.sector && ref_) {
    legacy.sector->adopt(start, std::move(records));
    sector_ = std::move(legacy.sector);
  } else {
    sector_ = std::make_unique<Sector>(start, std::move(records));
  }
  if (is_recorded()) {
    recorded.hash = inspect::state_hash(sector_->state());
    record(line_of(*world_, recorded));
  }
  if (meter_) meter_->loaded(sector_->state());
  if (context_.observers.make_lookouts) lookouts_ = context_.observers.make_lookouts();
  tick_at(context_.runtime.now());
}

// However many inputs come, ticks are never closer than their period.
void SectorHost::tick_at(Instant when) {
  when = std::max(when, last_tick_ + pacer_.tick_period());
  if (!sector_ || when >= next_tick_) return;
  next_tick_ = when;
  tick_lane_->post_at(when, guarded([this, when] {
                        if (when == next_tick_) tick();
                      }));
}

void SectorHost::tick() {
  const Instant now = context_.runtime.now();
  const Instant due = std::exchange(next_tick_, Instant::max());
  // A little lateness is made up. More than a tick of it stretches time, and is never made up.
  last_tick_ = now - due < pacer_.tick_period() ? due : now;
  if (stopping_) return;
  if (exchanging_since_ && (now - *exchanging_since_ > context_.patience.uncommitted_time ||
                            sector_->waiting_changes() > context_.patience.uncommitted_changes)) {
    if (phase_ == Phase::running) enter(Phase::paused);
    return;
  }
  if (!is_held_still()) step(due);
  if (is_time_to_stop()) begin_to_stop();
  exchange_when_due();
}

void SectorHost::step(Instant due) {
  const Instant::duration computed_before = context_.runtime.cpu_time();
  {
    const std::scoped_lock lock(gauges_mutex_);
    gauges_.in_a_tick = true;
  }
  Inputs inputs = std::exchange(inputs_, {});
  inputs.time = context_.clock.now();
  // A sector that is stepped by hand falls behind the calendar, and catches up when released.
  if (hold_)
    inputs.time = std::min(inputs.time, sector_->time() + world_->calendar.span_of_ticks(1));
  inputs.tempo = pacer_.tempo();
  inputs.full_sectors = context_.full_sectors();
  const Outputs outputs = step_and_publish(std::move(inputs));
  log_reports(outputs.reports);

  const Instant now = context_.runtime.now();
  if (awake_ && (!outputs.awake || now - last_commit_ >= near_commit_period - full_tick_period))
    must_commit_ = true;
  awake_ = outputs.awake;
  measure(due, context_.runtime.cpu_time() - computed_before);
  tick_at(awake_ || hold_ ? last_tick_
                          : now + context_.clock.wait_for(outputs.next_due, longest_sleep));
}

Outputs SectorHost::step_and_publish(Inputs inputs) {
  PhaseTimes times{};
  Instant since = context_.runtime.now();
  const auto ended = [&](TickPhase phase) {
    const Instant now = context_.runtime.now();
    times[static_cast<std::size_t>(phase)] += now - std::exchange(since, now);
  };
  Outputs outputs = sector_->step(inputs, std::cref(ended));
  if (is_recorded()) {
    const formats::recording::Step recorded{lease_.sector, outputs.frame.tick, std::move(inputs),
                                            inspect::state_hash(sector_->state())};
    record(line_of(*world_, recorded));
  }
  show_to_lookouts(outputs);
  in_a_hurry_ |= !outputs.frame.gone.empty();
  std::ranges::move(std::exchange(overflow_, {}), std::back_inserter(outputs.frame.refusals));
  if (outlet_) outlet_->publish(std::move(outputs.frame), *sector_);
  ended(TickPhase::frame);
  tick_log_.add(times);
  if (gauges_.ticks % census_interval_ticks == 0 || !outputs.awake) census_ = sector_->census();
  if (meter_) meter_->ticked(sector_->state(), times, census_, outputs.awake);
  return outputs;
}

void SectorHost::measure(Instant due, Instant::duration computed) {
  const Instant now = context_.runtime.now();
  const Tempo before = pacer_.tempo();
  if (awake_)
    pacer_.note(now, {.taken = now - std::max(due, last_tick_ended_), .computed = computed});
  else
    pacer_ = {};
  last_tick_ended_ = now;
  tick_lane_->give_way(pacer_.is_heavy());
  log_change(lease_.sector, before, pacer_.tempo());

  const std::scoped_lock lock(gauges_mutex_);
  gauges_.census = census_;
  gauges_.tempo = pacer_.tempo();
  gauges_.computed += computed;
  ++gauges_.ticks;
  gauges_.in_a_tick = false;
  gauges_.recorded = is_recorded();
}

bool SectorHost::is_time_to_stop() const {
  return stop_by_ && (context_.runtime.now() >= *stop_by_ || !sector_->census().player_is_fighting);
}

void SectorHost::begin_to_stop() {
  stopping_ = true;
  sector_->save_bodies();
  must_commit_ = true;
}

void SectorHost::log_reports(const std::vector<std::string>& reports) {
  for (const std::string& report : reports) {
    if (const Instant now = context_.runtime.now(); now - reports_since_ > report_period) {
      reports_since_ = now;
      reports_logged_ = 0;
    }
    if (++reports_logged_ <= max_reports_in_period)
      spdlog::warn("sector {}: {}", lease_.sector, report);
    else if (reports_logged_ == max_reports_in_period + 1)
      spdlog::warn("sector {}: more such reports are left out for a few seconds", lease_.sector);
  }
}

void SectorHost::exchange_when_due() {
  if (!sector_ || exchanging_since_) return;
  const Instant now = context_.runtime.now();
  const bool has_changes = must_commit_ || sector_->waiting_changes() > 0;
  if (has_changes && (stopping_ || in_a_hurry_ || now >= last_commit_ + commit_period)) {
    start_commit();
  } else if (stopping_) {
    enter(Phase::stopped);
  } else if (mail_hinted_) {
    exchanging_since_ = now;
    on_store_lane([this] { read_mail(); });
  } else if (has_changes && !std::exchange(commit_timer_set_, true)) {
    tick_lane_->post_at(last_commit_ + commit_period, guarded([this] {
                          commit_timer_set_ = false;
                          exchange_when_due();
                        }));
  }
}

void SectorHost::start_commit() {
  exchanging_since_ = last_commit_ = context_.runtime.now();
  must_commit_ = in_a_hurry_ = false;
  committing_ = true;
  auto changes = std::make_shared<const Changes>(sector_->take_changes());
  if (meter_) meter_->committing(sector_->state(), changes->size());
  on_store_lane([this, changes, time = sector_->time(), near_cells = sector_->near_cells()] {
    clerk_.prepare(*changes, time, near_cells);
    on_store_lane([this, changes] { commit_prepared(*changes); });
  });
}

void SectorHost::committed(Confirmations confirmations) {
  committing_ = false;
  commit_lag_ = context_.runtime.now() - last_commit_;
  if (meter_) meter_->committed();
  if (outlet_ && !confirmations.empty()) outlet_->confirm(std::move(confirmations));
  if (phase_ != Phase::loading) return;
  enter(Phase::running);
  context_.host_began();
}

void SectorHost::exchanged(std::vector<Mail> mail, bool turned_away) {
  exchanging_since_.reset();
  must_commit_ |= turned_away;
  std::ranges::move(mail, std::back_inserter(inputs_.mail));
  if (phase_ == Phase::paused) enter(Phase::running);
  if (!inputs_.mail.empty() || next_tick_ == Instant::max()) tick_at(context_.runtime.now());
  exchange_when_due();
}

void SectorHost::enter(Phase phase) {
  if (phase == Phase::paused) spdlog::error("sector {}: paused until it can commit", lease_.sector);
  report_condition(phase);
  if (phase < Phase::stopped) {
    phase_ = phase;
    return;
  }
  if (phase == Phase::lost) bequest_.reset();
  if (bequest_) {
    bequest_->epoch = lease_.epoch;
    bequest_->hold = hold_;
    if (bequest_->world) bequest_->sector = std::move(sector_);
  }
  // Timers keep the host itself for a while yet.
  outlet_.reset();
  recorder_.reset();
  meter_.reset();
  lookouts_.clear();
  phase_ = phase;
  context_.host_ended();
  sector_.reset();
  legacy_.sector.reset();
}

void SectorHost::break_down(const std::string& why) {
  {
    const std::scoped_lock lock(gauges_mutex_);
    gauges_.breakage = why;
  }
  lose(why);
}

void SectorHost::lose(const std::string& why) {
  spdlog::error("sector {}: dropped, back to its last commit: {}", lease_.sector, why);
  enter(Phase::lost);
}

}  // namespace yonder
