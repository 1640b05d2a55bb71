#include "server/shard/sector_host.h"

#include <spdlog/spdlog.h>

#include "sim/inspect/state_hash.h"
#include "sim/verbs/commands.h"

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr auto tick_period = 1000ms / ticks_per_second;
constexpr auto commit_period = 100ms;
constexpr auto near_commit_period = 1s;  // with near cells, whether or not a record changed
constexpr auto retry_period = 250ms;
constexpr auto longest_sleep = 60s;
constexpr auto report_period = 10s;
constexpr int max_reports_in_period = 10;

}  // namespace

SectorHost::SectorHost(const HostContext& context, const Lease& lease)
    : context_(context),
      name_(lease.sector),
      ref_(context.world.atlas.sectors.find(lease.sector)),
      tick_lane_(context.runtime.make_lane(LaneKind::compute)),
      store_lane_(context.runtime.make_lane(LaneKind::blocking)),
      clerk_(context.world, context.store, lease) {}

void SectorHost::start() {
  on_store_lane([this] { load(); });
}

void SectorHost::submit(std::vector<Command> commands) {
  on_tick_lane([this, commands = std::move(commands)] {
    auto refused = std::make_shared<Frame>(Frame{.sector = ref_});
    for (const Command& command : commands) {
      if (inputs_.commands.size() < verbs::max_waiting_commands)
        inputs_.commands.push_back(command);
      else if (command.sequence != 0)
        refused->refusals.push_back(
            {command.player, command.login, command.sequence, Refusal::overloaded});
    }
    if (!refused->empty()) context_.gateways.publish(std::move(refused));
    tick_at(context_.runtime.now());
  });
}

void SectorHost::hint_mail() {
  if (!mail_hinted_.exchange(true)) on_tick_lane([this] { exchange_when_due(); });
}

void SectorHost::stop() {
  on_tick_lane([this] {
    if (std::exchange(stopping_, true)) return;
    if (!sector_) {
      enter(Phase::stopped);
      return;
    }
    step();
    sector_->save_bodies();
    must_commit_ = true;
    exchange_when_due();
  });
}

void SectorHost::abandon() {
  on_tick_lane([this] { lose("another shard has taken it"); });
}

Task SectorHost::guarded(Task task) {
  return [this, self = shared_from_this(), task = std::move(task)] {
    if (has_ended()) return;
    try {
      task();
    } catch (const std::exception& error) {
      // At once, or the next task could commit half a tick.
      lose(error.what());
    }
  };
}

void SectorHost::on_store_lane(Task task, Instant::duration delay) {
  Task patiently = [this, self = shared_from_this(), task = std::move(task)] {
    if (has_ended()) return;
    try {
      task();
      if (std::exchange(store_away_, false))
        spdlog::debug("sector {}: the database is back", name_);
    } catch (const StoreUnavailable& error) {
      if (!std::exchange(store_away_, true))
        spdlog::debug("sector {}: waiting for the database: {}", name_, error.what());
      on_store_lane(task, retry_period);
    } catch (const std::exception& error) {
      on_tick_lane([this, why = std::string(error.what())] { lose(why); });
    }
  };
  store_lane_->post_at(context_.runtime.now() + delay, std::move(patiently));
}

void SectorHost::load() {
  Moment start{context_.world, context_.seed, ref_, 0, context_.clock.now()};
  auto loaded = std::make_shared<std::optional<SectorClerk::Loaded>>(clerk_.load(start));
  if (!*loaded) {
    abandon();
    return;
  }
  start.time = (*loaded)->time;
  on_tick_lane([this, start, loaded] {
    inputs_.were_near = std::move((*loaded)->were_near);
    begin(start, std::move((*loaded)->records));
  });
}

void SectorHost::commit_prepared(const Changes& changes) {
  if (clerk_.commit() == CommitResult::fenced) {
    abandon();
    return;
  }
  if (!changes.sent.empty() || !changes.returned.empty()) context_.mail_sent();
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
    spdlog::warn("sector {}: the ledger did not answer a scenario: {}", name_, error.what());
    found.failed = true;
  }
  on_tick_lane([this, reply = std::move(found)] {
    inputs_.answers.push_back(reply);
    tick_at(context_.runtime.now());
  });
}

void SectorHost::begin(const Moment& start, std::vector<Record> records) {
  formats::recording::Start recorded{name_, start.time};
  if (is_recorded()) recorded.records = records;
  sector_.emplace(start, std::move(records));
  if (is_recorded()) {
    recorded.hash = inspect::state_hash(sector_->state());
    context_.recorder->add(line_of(context_.world, recorded));
  }
  tick_at(context_.runtime.now());
}

// However many inputs come, ticks are never closer than their period.
void SectorHost::tick_at(Instant when) {
  when = std::max(when, last_tick_ + tick_period);
  if (!sector_ || when >= next_tick_) return;
  next_tick_ = when;
  tick_lane_->post_at(when, guarded([this, when] {
                        if (when == next_tick_) tick();
                      }));
}

void SectorHost::tick() {
  const Instant now = context_.runtime.now();
  // A little lateness is made up. More than a tick of it stretches time, and is never made up.
  last_tick_ = now - next_tick_ < tick_period ? next_tick_ : now;
  next_tick_ = Instant::max();
  if (stopping_) return;
  if (exchanging_since_ && (now - *exchanging_since_ > max_uncommitted_time ||
                            sector_->waiting_changes() > max_uncommitted_changes)) {
    if (phase_ == Phase::running) enter(Phase::paused);
    return;
  }
  step();
  exchange_when_due();
}

void SectorHost::step() {
  inputs_.time = context_.clock.now();
  Inputs inputs = std::exchange(inputs_, {});
  Outputs outputs = sector_->step(inputs);
  if (is_recorded()) {
    const formats::recording::Step recorded{name_, outputs.frame.tick, std::move(inputs),
                                            inspect::state_hash(sector_->state())};
    context_.recorder->add(line_of(context_.world, recorded));
  }
  if (!outputs.frame.empty())
    context_.gateways.publish(std::make_shared<const Frame>(std::move(outputs.frame)));
  log_reports(outputs.reports);

  const Instant now = context_.runtime.now();
  if (awake_ && (!outputs.awake || now - last_commit_ >= near_commit_period - tick_period))
    must_commit_ = true;
  awake_ = outputs.awake;
  tick_at(awake_ ? last_tick_ : now + context_.clock.wait_for(outputs.next_due, longest_sleep));
}

void SectorHost::log_reports(const std::vector<std::string>& reports) {
  for (const std::string& report : reports) {
    if (const Instant now = context_.runtime.now(); now - reports_since_ > report_period) {
      reports_since_ = now;
      reports_logged_ = 0;
    }
    if (++reports_logged_ <= max_reports_in_period)
      spdlog::warn("sector {}: {}", name_, report);
    else if (reports_logged_ == max_reports_in_period + 1)
      spdlog::warn("sector {}: more such reports are left out for a few seconds", name_);
  }
}

void SectorHost::exchange_when_due() {
  if (!sector_ || exchanging_since_) return;
  const Instant now = context_.runtime.now();
  const bool has_changes = must_commit_ || sector_->waiting_changes() > 0;
  if (has_changes && (stopping_ || now >= last_commit_ + commit_period)) {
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
  must_commit_ = false;
  auto changes = std::make_shared<const Changes>(sector_->take_changes());
  on_store_lane([this, changes, time = sector_->time(),
                 near_cells = stopping_ ? std::vector<CellKey>() : sector_->near_cells()] {
    clerk_.prepare(*changes, time, near_cells);
    on_store_lane([this, changes] { commit_prepared(*changes); });
  });
}

void SectorHost::committed(Confirmations confirmations) {
  if (!confirmations.empty()) context_.gateways.confirm(std::move(confirmations));
  if (phase_ == Phase::loading) enter(Phase::running);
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
  if (phase == Phase::paused) spdlog::error("sector {}: paused until it can commit", name_);
  if (ref_) {
    const bool ended = phase == Phase::stopped || phase == Phase::lost;
    const auto live = phase == Phase::paused ? SectorCondition::paused : SectorCondition::running;
    context_.gateways.report(ref_, ended ? SectorCondition::lost : live);
  }
  phase_ = phase;
}

void SectorHost::lose(const std::string& why) {
  spdlog::error("sector {}: dropped, back to its last commit: {}", name_, why);
  sector_.reset();
  enter(Phase::lost);
}

}  // namespace yonder
