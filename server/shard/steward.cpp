#include "server/shard/steward.h"

#include <algorithm>

#include "server/shard/ask_store.h"

namespace yonder {
namespace {

constexpr std::chrono::milliseconds round_period{500};

}  // namespace

Steward::Steward(const HostContext& context, Registry& registry, const Membership& membership,
                 Holdings& holdings)
    : context_(context),
      runtime_(context.runtime),
      registry_(registry),
      membership_(membership),
      holdings_(holdings),
      lane_(runtime_.make_lane(LaneKind::dedicated)),
      newer_seen_at_(runtime_.now()) {}

void Steward::start() {
  lane_->post([this] { keep_rounds(); });
}

void Steward::look_soon() {
  if (look_asked_.exchange(true)) return;
  lane_->post([this] {
    look_asked_ = false;
    round();
  });
}

void Steward::stop(FightWait wait, Task done) {
  lane_->post([this, wait, done = std::move(done)] {
    stop_wait_ = wait;
    when_stopped_ = done;
    round();
  });
}

std::vector<SectorRef> Steward::full_sectors() const {
  const std::scoped_lock lock(full_mutex_);
  return full_sectors_;
}

void Steward::count(LeaseChange change) const {
  if (Meters* meters = context_.observers.meters) meters->count(change);
}

void Steward::keep_rounds() {
  round();
  if (stopped_) return;
  lane_->post_at(std::min(runtime_.now() + round_period, watch_.next_stall()),
                 [this] { keep_rounds(); });
}

void Steward::round() {
  if (stopped_) return;
  if (!ask_store("look after the leases", [this] { survey_and_act(); })) watch_.lose_sight();
  stopped_ = stop_wait_ && tenures_.empty();
  if (stopped_) when_stopped_();
}

void Steward::survey_and_act() {
  close_ended();
  begin_adopting();
  change_worlds();
  const Instant asked = runtime_.now();
  const ClusterSurvey survey = registry_.survey();
  watch_.observe(survey.shards, asked, runtime_.now());
  Placement placement(survey);
  take_note(survey, placement);
  if (stop_wait_)
    pass_on(survey, placement);
  else if (!is_changing_worlds())
    take_in(survey, placement);
  give_away(survey, placement);
  finish_adopting();
  has_looked_ = true;
}

void Steward::take_note(const ClusterSurvey& survey, const Placement& placement) {
  bool company = false;
  for (const ShardEntry& shard : survey.shards) {
    if (shard.pulse.shard == membership_.shard || shard.silence >= longest_fit_silence) continue;
    company |= !shard.report.stopping;
    if (shard.generation > generation_) newer_seen_at_ = runtime_.now();
  }
  has_company_ = company;

  const std::shared_ptr<const World> world = context_.world.get();
  std::vector<SectorRef> full;
  for (const Ownership& sector : survey.sectors) {
    if (placement.load_of(sector).full)
      if (const SectorRef ref = world->atlas.sectors.find(sector.sector)) full.push_back(ref);
    if (const auto left = legacies_.find(sector.sector);
        left != legacies_.end() && (left->second.epoch != sector.epoch || !may_run(sector)))
      legacies_.erase(left);
    const auto host = holdings_.find(sector.sector);
    if (host && host->lease().epoch != sector.epoch) host->abandon();
  }
  const std::scoped_lock lock(full_mutex_);
  full_sectors_ = std::move(full);
}

}  // namespace yonder
