#include "sim/scenario/happenings.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>

namespace yonder::scenario {
namespace {

void add_blows(const SectorState& state, std::vector<Happening>& happenings) {
  const std::span<const Damaged> blows = state.events.damaged;
  for (std::size_t nth = 0; nth < blows.size(); ++nth) {
    const Damaged& blow = blows[nth];
    const Strike& strike = blow.strike;
    happenings.push_back({strike.target,
                          topic::damaged,
                          strike.attacker,
                          {{"damage", std::int64_t{strike.damage}},
                           {"absorbed", std::int64_t{strike.absorbed}},
                           {"fatal", blow.fatal},
                           {strike.skill ? "skill" : "status",
                            state.now.world.cause_of(strike.skill, strike.status)}}});
    const Body* victim = strike.absorbed > 0 ? state.bodies.find(blow.victim) : nullptr;
    const auto absorbs_too = [&](const Damaged& later) {
      return later.victim == blow.victim && later.strike.absorbed > 0;
    };
    if (victim && victim->alive() && victim->vitals.shield <= 0 &&
        std::ranges::none_of(blows.subspan(nth + 1), absorbs_too))
      happenings.push_back({strike.target, topic::shield_lost, strike.attacker});
  }
}

// They have no records, and so no row in the ledger to tell of it.
void add_deaths_of_minions(const SectorState& state, std::vector<Happening>& happenings) {
  for (const Damaged& blow : state.events.damaged) {
    const Body* victim = blow.fatal ? state.bodies.find(blow.victim) : nullptr;
    if (!victim || !victim->is_minion()) continue;
    const std::string& kind = state.now.world.kinds[victim->kind].name;
    happenings.push_back(
        {victim->id,
         topic::died,
         blow.credit,
         {{"name", kind},
          {"kind", kind},
          {"cause", state.now.world.cause_of(blow.strike.skill, blow.strike.status)}}});
  }
}

void add_targets(SectorState& state, std::vector<Happening>& happenings) {
  for (Body& body : state.bodies) {
    if (body.target == body.told_target) continue;
    const Body* before = state.bodies.find(std::exchange(body.told_target, body.target));
    if (const Body* target = state.bodies.find(body.target))
      happenings.push_back({body.id, topic::target_set, target->id});
    else
      happenings.push_back({body.id, topic::target_cleared, before ? before->id : RecordId{}});
  }
}

void tell_other_sectors(SectorState& state) {
  const World& world = state.now.world;
  WorldNews news;
  for (const Happening& happening : state.events.raised)
    if (world.topics[happening.topic].world_wide && !happening.elsewhere)
      news.happenings.push_back(happening);
  if (news.happenings.size() > max_world_news) {
    state.reports.push_back(
        fmt::format("{} world-wide events happened at once, and other sectors hear of the first {}",
                    news.happenings.size(), max_world_news));
    news.happenings.resize(max_world_news);
  }
  if (news.happenings.empty()) return;
  for (const SectorRef sector : world.atlas.sectors.refs())
    if (sector != state.now.sector)
      state.changes.sent.push_back({.to_sector = sector, .at = state.now.time, .message = news});
}

}  // namespace

std::vector<Happening> gather_happenings(SectorState& state, bool with_blows) {
  std::vector<Happening> happenings;
  if (with_blows) add_blows(state, happenings);
  for (const auto& [listener, player] : std::exchange(state.events.spoken_to, {})) {
    const Body* hearer = state.bodies.find(listener);
    const Body* speaker = state.bodies.find(player);
    if (hearer && speaker) happenings.push_back({hearer->id, topic::spoken_to, speaker->id});
  }
  tell_other_sectors(state);
  std::ranges::move(std::exchange(state.events.raised, {}), std::back_inserter(happenings));
  add_deaths_of_minions(state, happenings);
  add_targets(state, happenings);
  return happenings;
}

}  // namespace yonder::scenario
