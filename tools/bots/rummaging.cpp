#include <algorithm>
#include <deque>
#include <utility>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

using Plan = std::deque<v1::Command>;

constexpr Elapsed longest_visit = 20s;
// Piles are many where bots are, and would otherwise keep them from every shop.
constexpr float pile_aversion = 3;

// Sells one of each spare item, and buys one thing.
Plan plan_shopping(const Turn& turn, const v1::Contents& shop) {
  Plan plan;
  const std::vector<std::uint32_t> spare = turn.spare_items();
  std::vector<const v1::Ware*> affordable;
  for (const v1::Ware& ware : shop.wares()) {
    const std::uint32_t item = ware.stack().item_id();
    if (ware.has_buys_for() && std::ranges::count(spare, item) > 0)
      plan.push_back(client::sell(shop.container_id(), item, 1, ware.buys_for().amount()));
    const v1::Price& price = ware.sells_for();
    if (ware.has_sells_for() && ware.stack().count() > 0 &&
        turn.picture.count_of(price.currency_id()) >= price.amount())
      affordable.push_back(&ware);
  }
  if (affordable.empty()) return plan;
  const v1::Ware& wanted = *turn.any_of(affordable);
  plan.push_back(
      client::buy(shop.container_id(), wanted.stack().item_id(), 1, wanted.sells_for().amount()));
  return plan;
}

// Empties a corpse or a pile. With a chest it only swaps one thing for another.
Plan plan_taking(const Turn& turn, const v1::Contents& contents, bool is_chest) {
  Plan plan;
  for (const v1::Ware& ware : contents.wares()) {
    if (ware.stack().item_id() == 0 || (is_chest && !plan.empty())) continue;
    plan.push_back(client::take(contents.container_id(), ware.stack().item_id(),
                                is_chest ? 1 : ware.stack().count()));
  }
  if (const std::vector<std::uint32_t> spare = turn.spare_items(); is_chest && !spare.empty())
    plan.push_back(client::put(contents.container_id(), turn.any_of(spare), 1));
  return plan;
}

// Visits each container once in a stay. When it is time to leave, only a corpse is worth the walk.
class Rummaging : public Errand {
 public:
  std::optional<Elapsed> begin(const Turn& turn) override {
    std::optional<float> least_effort;
    for (const auto& [handle, entity] : turn.picture.entities) {
      if (entity.type() != v1::ENTITY_TYPE_CONTAINER || turn.mind.shunned.contains(entity.id()))
        continue;
      const v1::ContainerSort sort = entity.container_sort();
      if (turn.now >= turn.mind.leave_at && sort != v1::CONTAINER_SORT_CORPSE) continue;
      const float effort =
          turn.distance_to(entity) * (sort == v1::CONTAINER_SORT_PILE ? pile_aversion : 1);
      if (least_effort && effort >= *least_effort) continue;
      least_effort = effort;
      container_ = entity;
    }
    if (!least_effort) return std::nullopt;
    turn.mind.shunned.insert(container_.id());
    opened_ = false;
    plan_.reset();
    return longest_visit;
  }

  bool over(const Turn& turn) override {
    return !turn.picture.entity(container_.id()) || (plan_ && plan_->empty());
  }

  Decision carry_on(const Turn& turn, Legs& legs) override {
    const float reach_m = std::min(turn.picture.welcome.limits().container_reach_m(), 1.5F);
    if (!opened_ && turn.distance_to(container_) > reach_m * range_used)
      return legs.approach(turn, client::position_of(container_));
    if (!std::exchange(opened_, true)) return client::open(container_.id());
    const std::optional<v1::Contents>& contents = turn.picture.contents;
    if (!plan_ && contents && contents->container_id() == container_.id()) {
      const v1::ContainerSort sort = container_.container_sort();
      plan_ = sort == v1::CONTAINER_SORT_SHOP
                  ? plan_shopping(turn, *contents)
                  : plan_taking(turn, *contents, sort == v1::CONTAINER_SORT_CHEST);
    }
    if (!plan_ || plan_->empty()) return std::nullopt;
    legs.rest(turn);
    v1::Command next = std::move(plan_->front());
    plan_->pop_front();
    return next;
  }

  bool bear(const Turn&, v1::RefusalReason) override { return plan_.has_value(); }

 private:
  v1::Entity container_;
  bool opened_ = false;
  std::optional<Plan> plan_;  // once it has seen inside
};

}  // namespace

std::unique_ptr<Errand> rummaging() {
  return std::make_unique<Rummaging>();
}

}  // namespace yonder::bots
