#include "sim/far/spoils.h"

#include <algorithm>
#include <cmath>

#include "sim/far/containers.h"
#include "sim/far/credit.h"
#include "sim/far/levels.h"
#include "sim/items/loot.h"
#include "sim/items/prices.h"
#include "sim/items/stacks.h"

namespace yonder::far {
namespace {

void share_experience(SectorState& state, const Death& death, const Side& side) {
  const ItemRules& rules = state.now.world.item_rules;
  const Spoils& spoils = state.now.world.kinds[death.kind].spoils;
  const std::int32_t level = state.bodies.find(death.victim)->vitals.level;
  std::vector<RecordId> living = side.sharers;
  std::erase_if(living, [&](RecordId id) { return !state.bodies.find(id)->alive(); });
  const auto members = static_cast<double>(living.size());
  const double pot =
      static_cast<double>(spoils.experience) * side.share * (1 + rules.party_bonus * (members - 1));
  for (const RecordId id : living) {
    const double above = level - state.records.get<PlayerRecord>(id).level;
    const double scale =
        std::clamp<double>(1 + spoils.experience_scaling * above, 0, rules.experience_limit);
    if (const std::int64_t amount = std::llround(pot / members * scale); amount > 0)
      gain_experience(state, id, amount, "kill");
  }
}

std::vector<Stack> dropped_by_player(const World& world, const Spoils& spoils,
                                     const Belongings& held, Random& random) {
  std::vector<Stack> dropped;
  for (const auto& [item, count] : held.items) {
    if (items::is_currency(world, item)) {
      items::add(dropped, {item, items::part_of(count, spoils.drops_money)});
    } else if (world.items.find(item)) {
      const std::int64_t spare = items::spare_of(held, item);
      if (random.unit() < spoils.drops_items) items::add(dropped, {item, spare});
      if (random.unit() < spoils.drops_worn) items::add(dropped, {item, count - spare});
    }
  }
  return dropped;
}

// What is left over goes one each to the sharers from a random one on, so that none is favoured.
void split_money(SectorState& state, RecordId corpse, std::span<const RecordId> sharers,
                 Random& random) {
  const std::int64_t members = std::ssize(sharers);
  std::vector<items::Move> moves;
  for (const auto& [item, count] : items::held_by(state.records, corpse).items) {
    if (!items::is_currency(state.now.world, item)) continue;
    std::int64_t turn = random.between(std::int64_t{0}, members - 1);
    for (const RecordId sharer : sharers) {
      const std::int64_t due = count / members + (turn++ % members < count % members ? 1 : 0);
      const std::int64_t held = items::count_of(items::held_by(state.records, sharer).items, item);
      if (const std::int64_t part = std::min(due, max_item_count - held); part > 0)
        moves.push_back({corpse, sharer, {item, part}});
    }
  }
  items::must_transfer(books_of(state), moves, "share");
}

ContainerRecord corpse_of(const Moment& now, const Death& death, const Side* winner) {
  const ItemRules& rules = now.world.item_rules;
  const Tick lasts =
      death.victim.type() == RecordType::player ? rules.player_corpse_ticks : rules.corpse_ticks;
  return {.id = RecordId::from_hash(RecordType::container, hash_of(now.seed, death.id.value)),
          .sort = ContainerSort::corpse,
          .name = death.victim_name,
          .location = death.location,
          .claimants = winner ? winner->sharers : std::vector{death.victim},
          .free_at = death.at + now.world.calendar.span_of_ticks(rules.claim_ticks),
          .ends_at = death.at + now.world.calendar.span_of_ticks(lasts)};
}

void leave_corpse(SectorState& state, const Death& death, const Side* winner) {
  const World& world = state.now.world;
  const Spoils& spoils = world.kinds[death.kind].spoils;
  Random random{hash_of(state.now.seed, death.id.value, "loot")};
  std::vector<Stack> own;
  std::vector<Stack> loot;
  if (const auto* player = state.records.find<PlayerRecord>(death.victim))
    own = dropped_by_player(world, spoils, player->belongings, random);
  else if (const auto* person = state.records.find<PersonRecord>(death.victim))
    own = person->belongings.items;
  else
    loot = spoils.carries;
  if (winner) items::roll_loot(world, spoils.loot, random, loot);
  if (own.empty() && loot.empty()) return;

  ContainerRecord corpse = corpse_of(state.now, death, winner);
  const RecordId id = corpse.id;
  add_container(state, std::move(corpse));
  items::must_transfer(books_of(state), items::moves_of(death.victim, id, own), "death");
  if (!own.empty()) refresh_gear(state, death.victim);
  // Topping up to the sum stops at the most that a holder can have, where a transfer would fail.
  for (const Stack& stack : own) items::add(loot, stack);
  items::top_up(books_of(state), id, loot, "loot");
  if (winner) split_money(state, id, winner->sharers, random);
  end_if_empty(state, id);
}

}  // namespace

void share_spoils(SectorState& state, const Death& death,
                  std::span<const Contribution> contributions) {
  if (!death.near) return;
  const std::vector<Side> sides = credit_for(state, death, contributions);
  if (!sides.empty()) {
    state.events.slain.push_back({death.victim, death.kind, death.roles, sides.front().sharers});
    leave_corpse(state, death, &sides.front());
  } else if (death.victim.type() == RecordType::player) {
    leave_corpse(state, death, nullptr);
  }
  for (const Side& side : sides) share_experience(state, death, side);
}

RecordId keep_corpse(SectorState& state, const Death& death) {
  ContainerRecord corpse = corpse_of(state.now, death, nullptr);
  const RecordId id = corpse.id;
  corpse.free_at = death.at;
  if (!state.records.has(id)) state.records.add(std::move(corpse));
  state.records.change<ContainerRecord>(id).ends_at = never;
  place_container(state, id);
  return id;
}

}  // namespace yonder::far
