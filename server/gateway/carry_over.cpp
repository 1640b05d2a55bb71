#include "server/gateway/carry_over.h"

#include <algorithm>
#include <string>
#include <type_traits>
#include <variant>

#include "sim/core/overloaded.h"
#include "sim/society/tasks.h"

namespace yonder {

CarryOver::CarryOver(const World& from, const World& to) : translate_{from, to} {
  const std::vector<std::string> before = society::intention_names(from);
  const std::vector<std::string> now = society::intention_names(to);
  intentions_.reserve(before.size());
  for (const std::string& name : before) {
    const auto found = std::ranges::find(now, name);
    intentions_.push_back(found == now.end() ? 0 : static_cast<std::uint32_t>(found - now.begin()));
  }
}

void CarryOver::operator()(Appearance& appearance) const {
  (*this)(appearance.kind);
  (*this)(appearance.casting);
  (*this)(appearance.activity);
  if (appearance.intention != 0) appearance.intention = intentions_[appearance.intention];
  for (SeenStatus& seen : appearance.statuses) (*this)(seen.status);
  std::erase_if(appearance.statuses, [](const SeenStatus& seen) { return !seen.status; });
  for (ItemRef& item : appearance.worn) (*this)(item);
  std::erase(appearance.worn, ItemRef{});
}

void CarryOver::operator()(PlayerStatus& status) const {
  (*this)(status.location.map);
  for (SkillWait& wait : status.cooldowns) (*this)(wait.skill);
  std::erase_if(status.cooldowns, [](const SkillWait& wait) { return !wait.skill; });
  const Stats before = status.stats;
  const Translation back{translate_.to, translate_.from};
  for (const StatRef stat : world().stats.refs())
    status.stats[stat] = back(stat) ? before[back(stat)] : world().stats[stat].fallback;
}

void CarryOver::operator()(Strike& strike) const {
  (*this)(strike.skill);
  (*this)(strike.status);
}

std::optional<Objection> CarryOver::operator()(command::Action& action) const {
  std::optional<Objection> objection;
  auto field = Overloaded{
      [&]<class Definition>(const char* /*name*/, Ref<Definition>& ref) {
        if (ref && !translate_(ref))
          objection = removed(ref, catalog_in<Definition>(translate_.from)[ref].name);
        ref = translate_(ref);
      },
      [](const char* /*name*/, const auto& /*member*/) {},
  };
  std::visit(
      [&]<class Action>(Action& it) {
        if constexpr (!std::is_empty_v<Action>) Action::fields(it, field);
      },
      action);
  return objection;
}

}  // namespace yonder
