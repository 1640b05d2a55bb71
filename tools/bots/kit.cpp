#include <algorithm>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr float drinks_below = 0.6F;

bool may_use(const client::Picture& picture, const v1::Item& item) {
  return item.level() <= picture.sheet.level();
}

// The dearer of two items for one slot is taken to be the better.
Decision wear_something_better(const Turn& turn) {
  const client::Picture& picture = turn.picture;
  for (const std::uint32_t id : turn.spare_items()) {
    const v1::Item& item = *picture.item(id);
    const auto is_as_good = [&](std::uint32_t worn_id) {
      const v1::Item* worn = picture.item(worn_id);
      return worn && worn->slot() == item.slot() && worn->price().amount() >= item.price().amount();
    };
    if (!item.slot().empty() && may_use(picture, item) &&
        std::ranges::none_of(picture.sheet.worn_item_ids(), is_as_good))
      return client::equip(id);
  }
  return std::nullopt;
}

Decision use_something(const Turn& turn, bool only_to_heal) {
  const client::Picture& picture = turn.picture;
  for (const std::uint32_t id : turn.spare_items()) {
    const v1::Item& item = *picture.item(id);
    const v1::Skill* skill = picture.skill(item.use_skill_id());
    if (!skill || !may_use(picture, item)) continue;
    if (only_to_heal && skill->kind() != v1::SKILL_KIND_HEAL) continue;
    if (!skill->hostile()) return client::use_item(id);
    if (const std::uint64_t target = picture.own.condition().target_id(); target != 0)
      return client::use_item(id, target);
  }
  return std::nullopt;
}

class KeepingKit : public Habit {
 public:
  Decision act(const Turn& turn) override {
    // The sheet takes a moment to show what was done.
    if (looks_.due(turn)) {
      if (Decision wear = wear_something_better(turn)) return wear;
      if (turn.health_share() < drinks_below) return use_something(turn, /*only_to_heal=*/true);
    }
    return whims_.due(turn) ? follow_whim(turn) : std::nullopt;
  }

 private:
  static Decision follow_whim(const Turn& turn) {
    if (turn.one_in(3)) return use_something(turn, /*only_to_heal=*/false);
    if (turn.picture.own.in_combat()) return std::nullopt;
    const auto& worn = turn.picture.sheet.worn_item_ids();
    if (!worn.empty() && turn.one_in(2)) return client::unequip(turn.any_of(worn));
    const std::vector<std::uint32_t> spare = turn.spare_items();
    if (spare.empty()) return std::nullopt;
    return client::drop(turn.any_of(spare), 1);
  }

  Pace looks_{1s, 2s};
  Pace whims_{6s, 20s};
};

}  // namespace

std::unique_ptr<Habit> keeping_kit() {
  return std::make_unique<KeepingKit>();
}

}  // namespace yonder::bots
