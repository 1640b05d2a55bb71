#include "sim/far/credit.h"

#include <algorithm>

namespace yonder::far {
namespace {

// One who has left the sector is a side with nobody in it.
RecordId side_of(const SectorState& state, RecordId id) {
  const auto* player = state.records.find<PlayerRecord>(id);
  return player && player->company.party ? player->company.party : id;
}

std::vector<Side> tally(const SectorState& state, const Death& death,
                        std::span<const Contribution> contributions) {
  std::vector<Side> sides;
  double by_all = 0;
  double by_players = 0;
  for (const auto& [who, damage] : contributions) {
    if (who == death.victim || damage <= 0) continue;
    by_all += damage;
    if (who.type() != RecordType::player) continue;
    by_players += damage;
    const RecordId id = side_of(state, who);
    auto side = std::ranges::find(sides, id, &Side::id);
    if (side == sides.end()) side = sides.insert(side, {id});
    side->share += damage;
  }
  if (by_players < by_all * state.now.world.item_rules.least_credit) return {};
  for (Side& side : sides) side.share /= by_all;
  return sides;
}

bool may_share(const SectorState& state, const Body& body, const Death& death,
               std::span<const Contribution> contributions) {
  if (body.id == death.victim) return false;
  // Others' kills must not add to a record's receipts without end.
  if (state.records.get<PlayerRecord>(body.id).receipts.size() >= max_unacknowledged_receipts)
    return false;
  return std::ranges::count(contributions, body.id, &Contribution::who) > 0 ||
         (body.location.map == death.location.map &&
          within(body.location.position, death.location.position,
                 state.now.world.item_rules.share_range_m));
}

}  // namespace

std::vector<Side> credit_for(const SectorState& state, const Death& death,
                             std::span<const Contribution> contributions) {
  std::vector<Side> sides = tally(state, death, contributions);
  if (sides.empty()) return sides;
  for (const Body& body : state.bodies.players()) {
    if (!may_share(state, body, death, contributions)) continue;
    const auto side = std::ranges::find(sides, side_of(state, body.id), &Side::id);
    if (side != sides.end()) side->sharers.push_back(body.id);
  }
  std::erase_if(sides, [](const Side& side) { return side.sharers.empty(); });
  for (Side& side : sides) std::ranges::sort(side.sharers);
  std::ranges::sort(sides, {}, [](const Side& side) { return std::pair(-side.share, side.id); });
  return sides;
}

}  // namespace yonder::far
