// What operators may do with a host: visit its sector, hold it, step it and record it.

#include <spdlog/spdlog.h>

#include "server/shard/sector_host.h"

namespace yonder {

class SectorHost::Visiting final : public Visit, public Debugging {
 public:
  explicit Visiting(SectorHost& host) : host_(host) {}

  Sector& sector() override { return *host_.sector_; }
  const Lease& lease() const override { return host_.lease_; }
  Instant now() const override { return host_.context_.runtime.now(); }
  GameTime calendar_time() const override { return host_.context_.clock.now(); }
  TickFigures figures() const override {
    TickFigures latest = host_.tick_log_.figures();
    latest.commit_lag = host_.commit_lag_;
    if (host_.committing_)
      latest.commit_lag = std::max(latest.commit_lag, now() - host_.last_commit_);
    return latest;
  }
  std::span<const Leftovers> leftovers() const override { return host_.leftovers_; }
  Debugging& debugging() override { return *this; }

  const std::optional<Hold>& hold() const override { return host_.hold_; }
  void set_hold(std::optional<Hold> hold) override { host_.set_hold(std::move(hold)); }
  const Recorder* recorder() const override { return host_.recorder_.get(); }
  void set_recorder(std::shared_ptr<Recorder> recorder) override {
    host_.set_recorder(std::move(recorder));
  }

 private:
  std::span<const std::unique_ptr<Lookout>> lookouts() const override { return host_.lookouts_; }

  SectorHost& host_;
};

void SectorHost::visit(Visitor visitor) {
  tick_lane_->post([this, self = shared_from_this(), visitor = std::move(visitor)] {
    const bool runs = phase_ != Phase::loading && !has_ended() && !stopping_ && !bequest_;
    Visiting visiting(*this);
    visitor(runs ? &visiting : nullptr);
  });
}

// A fault in watching the world is no reason to stop it.
void SectorHost::show_to_lookouts(const Outputs& outputs) {
  Visiting visiting(*this);
  for (const std::unique_ptr<Lookout>& lookout : lookouts_) {
    try {
      lookout->ticked(visiting, outputs);
    } catch (const std::exception& error) {
      log_reports({fmt::format("a lookout failed: {}", error.what())});
    }
  }
}

// Uses up a step, if it has one. The first tick is always run, since it shows players the sector.
bool SectorHost::is_held_still() {
  if (hold_ && context_.runtime.now() >= hold_->until) set_hold(std::nullopt);
  if (!hold_ || gauges_.ticks == 0) return false;
  if (hold_->steps > 0) {
    --hold_->steps;
    return false;
  }
  // Timers cannot be taken back, so none is set far ahead.
  tick_at(std::min(hold_->until, context_.runtime.now() + std::chrono::seconds(1)));
  return true;
}

void SectorHost::set_hold(std::optional<Hold> hold) {
  const bool was_held = std::exchange(hold_, std::move(hold)).has_value();
  if (hold_ && !was_held) spdlog::warn("sector {}: held: {}", lease_.sector, hold_->reason);
  if (!hold_ && was_held) spdlog::info("sector {}: resumed", lease_.sector);
  if (hold_.has_value() != was_held && phase_ != Phase::loading) report_condition(phase_);
  tick_at(context_.runtime.now());
}

void SectorHost::report_condition(Phase phase) {
  {
    const std::scoped_lock lock(gauges_mutex_);
    gauges_.held = hold_.has_value();
  }
  if (meter_) meter_->paused(phase == Phase::paused);
  if (meter_) meter_->held(hold_.has_value());
  if (!outlet_) return;
  if (phase == Phase::stopped)
    outlet_->report(SectorCondition::moving);
  else if (phase == Phase::lost)
    outlet_->report(SectorCondition::lost);
  else if (phase == Phase::paused || hold_)
    outlet_->report(SectorCondition::paused);
  else
    outlet_->report(SectorCondition::running);
}

void SectorHost::set_recorder(std::shared_ptr<Recorder> recorder) {
  recorder_.reset();
  if (recorder) {
    bequest_ = Legacy{.recorder = std::move(recorder)};
    stop_by_ = context_.runtime.now();
    tick_at(*stop_by_);
  }
  const std::scoped_lock lock(gauges_mutex_);
  gauges_.recorded = is_recorded();
}

bool SectorHost::is_recorded() const {
  const Recorder* of_all = context_.observers.recorder;
  return (of_all && of_all->active()) || (recorder_ && recorder_->active());
}

void SectorHost::record(const std::string& line) {
  for (Recorder* recorder : {context_.observers.recorder, recorder_.get()})
    if (recorder) recorder->add(line);
}

}  // namespace yonder
