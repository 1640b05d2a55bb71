#include "tests/cluster/simulation/habits.h"

#include <algorithm>

#include "tools/client/commands.h"

namespace yonder::cluster {
namespace {

using client::Picture;

constexpr float arms_length_m = 2;

Wish passing(v1::Command command) {
  return {[same = std::move(command)](const Picture&) { return same; }};
}

std::uint32_t item_id(const Picture& picture, const std::string& name) {
  const auto& items = picture.welcome.definitions().items();
  return std::ranges::find(items, name, &v1::Item::name)->id();
}

const v1::Entity* first(const Picture& picture, const auto& wanted) {
  for (const auto& [handle, entity] : picture.entities)
    if (wanted(entity)) return &entity;
  return nullptr;
}

const v1::Entity* container(const Picture& picture, v1::ContainerSort sort) {
  return first(picture, [&](const v1::Entity& it) { return it.container_sort() == sort; });
}

bool is_dead(const v1::Condition& condition) {
  return condition.state() == v1::BODY_STATE_DEAD;
}

Wish walk_up(const Picture& picture, Vec3 goal, Wish once_there) {
  if (glm::distance(picture.position(), goal) <= arms_length_m) return once_there;
  return passing(client::move_to(goal));
}

std::optional<Wish> travel(const Picture& picture, const std::string& map) {
  const auto gate_in = [map](const Picture& it) -> const v1::Portal& {
    const auto gate = std::ranges::find(it.map.portals(), map, &v1::Portal::to_map);
    return gate == it.map.portals().end() ? v1::Portal::default_instance() : *gate;
  };
  if (!gate_in(picture).has_entry()) return std::nullopt;
  return walk_up(picture, client::to_vec3(gate_in(picture).entry()),
                 {[=](const Picture& now) { return client::use_portal(gate_in(now).id()); },
                  Wish::Sort::receipted});
}

}  // namespace

std::optional<Wish> Habits::next(const Picture& picture) {
  if (is_dead(picture.own.condition())) return passing(client::respawn());
  // A full gate is given up after a while.
  if (map_ != picture.map.name() || scheduler_.now() > leaves_at_ + 4s) {
    map_ = picture.map.name();
    next_map_ = scheduler_.one_of(picture.map.portals()).to_map();
    leaves_at_ = scheduler_.now() + scheduler_.between(0s, 5s);
  }
  if (auto wish = keep_company(picture)) return wish;
  if (scheduler_.now() >= leaves_at_) return travel(picture, next_map_);
  if (auto wish = trade(picture)) return wish;
  if (auto wish = shop(picture)) return wish;
  return hunt(picture);
}

std::optional<Wish> Habits::go_home(const Picture& picture) const {
  if (is_dead(picture.own.condition())) return passing(client::respawn());
  if (picture.map.name() == home_) return std::nullopt;
  return travel(picture, picture.map.name() == "town" ? home_ : "town");
}

bool Habits::is_home(const Picture& picture) const {
  return picture.map.name() == home_ && !is_dead(picture.own.condition());
}

std::optional<Wish> Habits::keep_company(const Picture& picture) {
  if (!scheduler_.chance(0.05)) return std::nullopt;
  if (picture.sheet.has_invitation()) return passing(client::answer_invitation(true));
  if (picture.sheet.has_party() && scheduler_.chance(0.3)) return passing(client::leave_party());
  return passing(client::invite(scheduler_.one_of(everyone_)));
}

std::optional<Wish> Habits::trade(const Picture& picture) {
  const v1::Trade& trade = picture.trade;
  if (trade.stage() == v1::TRADE_STAGE_ASKED)
    return passing(client::propose_trade(trade.partner_id()));
  if (trade.stage() != v1::TRADE_STAGE_OPEN) {
    const v1::Entity* other =
        first(picture, [](const v1::Entity& it) { return it.type() == v1::ENTITY_TYPE_PLAYER; });
    if (!other || !scheduler_.chance(0.15)) return std::nullopt;
    return passing(client::propose_trade(other->id()));
  }
  if (trade.own_offer().empty()) {
    const std::uint32_t item = item_id(picture, scheduler_.chance(0.5) ? "coin" : "bread");
    return passing(client::offer_in_trade({{item, scheduler_.between(1, 3)}}));
  }
  if (trade.their_offer().empty() || trade.own_accepted()) return std::nullopt;
  return Wish{passing(client::accept_trade(trade.revision())).command, Wish::Sort::lasting};
}

std::optional<Wish> Habits::shop(const Picture& picture) {
  const v1::Entity* store = container(picture, v1::CONTAINER_SORT_SHOP);
  if (!store) return std::nullopt;
  const bool selling = picture.count_of(item_id(picture, "pelt")) > 0 && scheduler_.chance(0.5);
  const auto deal = [id = store->id(), selling](const Picture& now) {
    return selling ? client::sell(id, item_id(now, "pelt"), 1)
                   : client::buy(id, item_id(now, "bread"), 1);
  };
  return walk_up(picture, client::position_of(*store), {deal, Wish::Sort::receipted});
}

std::optional<Wish> Habits::hunt(const Picture& picture) {
  const v1::Entity* corpse = container(picture, v1::CONTAINER_SORT_CORPSE);
  const v1::Entity* prey = first(picture, [](const v1::Entity& it) {
    return it.type() == v1::ENTITY_TYPE_MONSTER && !is_dead(it.condition());
  });
  if (corpse && (!prey || scheduler_.chance(0.6))) {
    const auto loot = [id = corpse->id()](const Picture& now) {
      return client::take(id, item_id(now, "pelt"), 1);
    };
    return walk_up(picture, client::position_of(*corpse), {loot, Wish::Sort::receipted});
  }
  if (!prey) return std::nullopt;
  return passing(client::use_skill(picture.welcome.skill_ids(0), prey->id()));
}

}  // namespace yonder::cluster
