#include "tools/calibration/matchmaker.h"

#include <algorithm>

#include "sim/far/estimate/skirmish.h"

namespace yonder::calibration {
namespace {

constexpr std::int64_t most_drawn = 3;  // on a side, before a healer or a ranged fighter
constexpr std::size_t most_on_a_side = 6;
constexpr std::int32_t short_trial = 8;
constexpr std::int32_t long_trial = 32;
constexpr int most_halvings = 6;
constexpr float least_health = 0.2F;

bool has_skill(const World& world, KindRef kind, auto&& wanted) {
  return std::ranges::any_of(world.kinds[kind].prowess.skills,
                             [&](SkillRef skill) { return wanted(world.skills[skill]); });
}

bool is_even(const Tally& tally) {
  const double best = std::max(tally.rate(0), tally.rate(1));
  return best >= 0.35 && best <= 0.65;
}

}  // namespace

bool heals(const World& world, KindRef kind) {
  return has_skill(world, kind, [](const SkillDef& skill) {
    return skill.kind == SkillKind::heal && !skill.self_only;
  });
}

bool shoots(const World& world, KindRef kind) {
  return has_skill(world, kind, [&](const SkillDef& skill) {
    return skill.kind == SkillKind::attack && skill.range_m > 2 * world.engagement.melee_m;
  });
}

Matchmaker::Matchmaker(const World& world, const Ring& ring, std::uint64_t seed)
    : ring_(ring), random_{hash_of(seed, "match-ups")} {
  for (const KindRef ref : world.kinds.refs()) {
    const KindDef& kind = world.kinds[ref];
    if (!kind.temper.fights_far || !kind.graph || kind.prowess.skills.empty()) continue;
    fighters_.push_back(ref);
    if (far::starts_fights(world, ref)) starters_.push_back(ref);
    if (heals(world, ref)) healers_.push_back(ref);
    if (shoots(world, ref)) shooters_.push_back(ref);
  }
}

KindRef Matchmaker::pick(const std::vector<KindRef>& among) {
  return among[random_.below(among.size())];
}

Tally Matchmaker::trial(const MatchUp& match_up, std::int32_t fights) {
  return ring_.near(match_up, random_.next(), fights);
}

MatchUp Matchmaker::draw() {
  const std::int32_t style = drawn_++ % 4;
  MatchUp match_up{Side{{pick(starters_)}}, Side{{pick(fighters_)}}};
  if (style == 0) return match_up;
  for (Side& side : match_up) {
    for (std::int64_t more = random_.between(std::int64_t{1}, most_drawn); more > 1; --more)
      side.kinds.push_back(random_.below(2) == 0 ? side.kinds.front() : pick(fighters_));
  }
  const std::array<const std::vector<KindRef>*, 3> extras{&fighters_, &healers_, &shooters_};
  const std::vector<KindRef>& among = *extras.at(style - 1);
  match_up.at(random_.below(2)).kinds.push_back(pick(among.empty() ? fighters_ : among));
  return match_up;
}

std::optional<MatchUp> Matchmaker::even_out(MatchUp match_up) {
  Tally tally = trial(match_up, short_trial);
  std::size_t stronger = tally.wins[0] >= tally.wins[1] ? 0 : 1;
  while (tally.wins.at(1 - stronger) == 0 &&
         match_up.at(1 - stronger).kinds.size() < most_on_a_side) {
    std::vector<KindRef>& weaker = match_up.at(1 - stronger).kinds;
    weaker.push_back(pick(weaker));
    tally = trial(match_up, short_trial);
  }
  stronger = tally.wins[0] >= tally.wins[1] ? 0 : 1;
  float low = least_health;
  float high = 1;
  float& health = match_up.at(stronger).health;
  for (int halvings = 0; halvings < most_halvings; ++halvings) {
    if (std::ranges::max(tally.wins) < tally.fights) tally = trial(match_up, long_trial);
    if (is_even(tally)) return match_up;
    (tally.wins.at(stronger) >= tally.wins.at(1 - stronger) ? high : low) = health;
    if (low == high) break;
    health = (low + high) / 2;
    tally = trial(match_up, short_trial);
  }
  return std::nullopt;
}

}  // namespace yonder::calibration
