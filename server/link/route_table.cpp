#include "server/link/route_table.h"

#include <algorithm>
#include <utility>

#include "server/link/translation.h"

namespace yonder::link {

void RouteTable::heed(LinkId from, News news) {
  if (news.sector) {
    Route& route = routes_[news.sector.index];
    if (news.epoch > route.epoch) {
      if (route.link) report(news.sector, SectorCondition::lost);
      route.epoch = news.epoch;
      route.ended = false;
    }
    if (news.epoch < route.epoch || route.ended || route.link.value_or(from) != from) return;
    if (news.condition && is_final(*news.condition)) {
      route.ended = true;
      if (route.link) report(news.sector, *news.condition);
      return;
    }
    route.link = from;
    if (news.condition) report(news.sector, *news.condition);
  }
  for (Stranger& stranger : news.strangers) gateway_->cannot_serve(std::move(stranger));
  if (news.frame) gateway_->publish(std::move(news.frame));
  if (!news.confirmations.empty()) gateway_->confirm(std::move(news.confirmations));
  if (news.roll) gateway_->call_roll(std::move(*news.roll));
}

void RouteTable::lose_all_behind(LinkId broken) {
  for (SectorRef sector{0}; sector.index < routes_.size(); ++sector.index)
    if (routes_[sector.index].link == broken) report(sector, SectorCondition::lost);
}

std::optional<RouteTable::Way> RouteTable::way_for(SectorRef sector,
                                                   const std::vector<Command>& commands) {
  const Route& route = routes_[sector.index];
  if (route.unforgotten > 0) return std::nullopt;
  if (route.link) return Way{*route.link, route.epoch};
  if (std::ranges::any_of(commands, [](const Command& command) { return command.sequence != 0; }))
    report(sector, SectorCondition::lost);
  return std::nullopt;
}

void RouteTable::forget(SectorRef sector) {
  int& unforgotten = routes_[sector.index].unforgotten;
  unforgotten = std::max(unforgotten - 1, 0);
}

void RouteTable::adopt(const World& before, const std::shared_ptr<const World>& world) {
  const Translation translate{before, *world};
  std::vector<Route> routes(world->atlas.sectors.size());
  for (const SectorRef sector : before.atlas.sectors.refs()) {
    if (const SectorRef kept = translate(sector))
      routes[kept.index] = routes_[sector.index];
    else if (routes_[sector.index].link)
      report(sector, SectorCondition::lost);
  }
  routes_ = std::move(routes);
  gateway_->adopt(world);
  const std::scoped_lock lock(running_mutex_);
  for (const SectorRef sector : std::exchange(running_, {})) running_.insert(translate(sector));
}

std::vector<SectorRef> RouteTable::running() const {
  const std::scoped_lock lock(running_mutex_);
  return {running_.begin(), running_.end()};
}

void RouteTable::report(SectorRef sector, SectorCondition condition) {
  if (is_final(condition)) {
    routes_[sector.index].link.reset();
    ++routes_[sector.index].unforgotten;
  }
  gateway_->report(sector, condition);
  const std::scoped_lock lock(running_mutex_);
  if (condition == SectorCondition::running)
    running_.insert(sector);
  else
    running_.erase(sector);
}

}  // namespace yonder::link
