#include "tools/calibration/calibrate.h"

#include <algorithm>
#include <cmath>

#include "tools/calibration/matchmaker.h"

namespace yonder::calibration {
namespace {

constexpr std::int32_t draws_per_match_up = 4;

Bout fight_out(const World& world, const Ring& ring, const MatchUp& match_up, std::uint64_t seed,
               std::int32_t seeds) {
  const auto has = [&](auto&& wanted) {
    return std::ranges::any_of(match_up, [&](const Side& side) {
      return std::ranges::any_of(side.kinds, [&](KindRef kind) { return wanted(world, kind); });
    });
  };
  return {.name = describe(world, match_up),
          .group = match_up[0].kinds.size() + match_up[1].kinds.size() > 2,
          .healer = has(heals),
          .ranged = has(shoots),
          .near = ring.near(match_up, hash_of(seed, "near"), seeds),
          .far = ring.far(match_up, hash_of(seed, "far"), seeds * far_fights_per_seed)};
}

std::vector<Bout> fight_match_ups(const World& world, const Plan& plan) {
  const Ring ring(world);
  Matchmaker matchmaker(world, ring, plan.seed);
  std::vector<Bout> bouts;
  const auto add = [&](const MatchUp& match_up) {
    if (std::ranges::count(bouts, describe(world, match_up), &Bout::name) == 0)
      bouts.push_back(
          fight_out(world, ring, match_up, hash_of(plan.seed, bouts.size()), plan.seeds));
  };
  const std::int32_t most_draws = matchmaker.can_draw() ? plan.match_ups * draws_per_match_up : 0;
  for (std::int32_t draws = 0;
       draws < most_draws && 3 * std::ranges::count_if(bouts, &Bout::close) < plan.match_ups;
       ++draws)
    if (const std::optional<MatchUp> even = matchmaker.even_out(matchmaker.draw())) add(*even);
  for (std::int32_t draws = 0; draws < most_draws && std::ssize(bouts) < plan.match_ups; ++draws)
    add(matchmaker.draw());
  return bouts;
}

double worst_of(const auto& results) {
  double worst = 0;
  for (const auto& result : results) worst = std::max(worst, result.gap());
  return worst;
}

}  // namespace

double Bout::gap() const {
  return std::max(std::abs(near.rate(0) - far.rate(0)), std::abs(near.rate(1) - far.rate(1)));
}

bool Bout::close() const {
  const double best = std::max(near.rate(0), near.rate(1));
  return best >= 0.3 && best <= 0.7;
}

double Report::worst_win_gap() const {
  return worst_of(bouts);
}

double Report::worst_travel_gap() const {
  return worst_of(journeys);
}

bool Report::within_tolerance() const {
  return worst_win_gap() <= win_tolerance && worst_travel_gap() <= travel_tolerance;
}

Report calibrate(const World& world, const Plan& plan) {
  return {fight_match_ups(world, plan), time_journeys(world, plan.seed, plan.journeys)};
}

}  // namespace yonder::calibration
