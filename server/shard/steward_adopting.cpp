// Taking up new content: every sector stops, the world changes, and every sector starts again.

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/shard/steward.h"

namespace yonder {

void Steward::adopt(Adoption adoption) {
  lane_->post([this, adoption = std::move(adoption)] {
    if (adopting_ || stop_wait_) {
      adoption.done(stop_wait_ ? "it is stopping" : "it is still taking up other content");
      return;
    }
    adopting_ = {adoption};
    round();
  });
}

void Steward::note_host_began() {
  if (awaits_hosts_) look_soon();
}

bool Steward::is_changing_worlds() const {
  return adopting_ && adopting_->stage != Adopting::Stage::starting;
}

// The registry goes first, so that a refusal disturbs no sector.
void Steward::begin_adopting() {
  if (!adopting_ || adopting_->stage != Adopting::Stage::asked || stop_wait_) return;
  try {
    generation_ = registry_.adopt(membership_.shard, adopting_->adoption.identity);
  } catch (const StoreRefused& refusal) {
    std::exchange(adopting_, std::nullopt)->adoption.done(refusal.what());
    return;
  }
  adopting_->stage = Adopting::Stage::stopping;
  for (const std::shared_ptr<SectorHost>& host : holdings_.all()) host->stop_for_new_content();
}

void Steward::change_worlds() {
  if (!adopting_ || adopting_->stage != Adopting::Stage::stopping || !tenures_.empty()) return;
  adopting_->stage = Adopting::Stage::between;
  const Adoption& adoption = adopting_->adoption;
  if (Recorder* recorder = context_.observers.recorder; recorder && recorder->active()) {
    spdlog::warn("the recording {} ends here, since it has one content", recorder->path());
    recorder->finish();
  }
  context_.world.set({adoption.world, adoption.identity.fingerprint});
  breakdowns_.clear();
  adoption.between([this] {
    lane_->post([this] {
      adopting_->stage = Adopting::Stage::starting;
      awaits_hosts_ = true;
      round();
    });
  });
}

void Steward::finish_adopting() {
  if (!adopting_ || is_changing_worlds() || !legacies_.empty()) return;
  const auto loads = [](const auto& host) { return host->phase() == SectorHost::Phase::loading; };
  if (std::ranges::any_of(holdings_.all(), loads)) return;
  awaits_hosts_ = false;
  spdlog::info("running generation {}", generation());
  std::exchange(adopting_, std::nullopt)->adoption.done({});
}

Legacy Steward::legacy_for(const Lease& lease) {
  auto left = legacies_.extract(lease.sector);
  return left && left.mapped().epoch + 1 == lease.epoch ? std::move(left.mapped()) : Legacy{};
}

}  // namespace yonder
