#include "sim/society/secrets.h"

#include <algorithm>

#include "sim/state/receipts.h"

namespace yonder::society {

bool is_secret(const World& world, ActivityRef activity) {
  return shown_activity(world, activity) != activity;
}

bool is_secret(const World& world, LineRef line) {
  const auto is_said = [&](bool in_secret) {
    return std::ranges::any_of(world.roles, [&](const RoleDef& role) {
      return role.secrecy.secret == in_secret && role.service.talk == line;
    });
  };
  return world.lines[line].of_a_quest || (is_said(true) && !is_said(false));
}

std::string title_of(const World& world, const PersonRecord& person) {
  const auto standing = [](const RoleDef& role) {
    return std::pair(role.chain.rank, role.home && !role.dwelling);
  };
  const RoleDef* best = nullptr;
  for (const Appointment& appointment : person.appointments) {
    const RoleDef& role = world.roles[appointment.role];
    if (!appointment.arrived || role.secrecy.secret || role.title.empty()) continue;
    if (!best || standing(role) > standing(*best)) best = &role;
  }
  return best ? best->title : "";
}

ActivityRef shown_activity(const World& world, ActivityRef activity) {
  const std::vector<ActivityRef>& shown = world.society.shown_activities;
  return activity.index < shown.size() ? shown[activity.index] : activity;
}

std::vector<ItemRef> shown_attire(const World& world, const PersonRecord& person,
                                  std::vector<ItemRef> worn) {
  const std::vector<ItemRef>& usual = world.kinds[person.kind].spoils.wears;
  const auto slot_of = [&](ItemRef item) -> const std::string& { return world.items[item].slot; };
  for (ItemRef& item : worn) {
    // Any secret role, since they may have lost theirs in the middle of a fight.
    if (std::ranges::none_of(world.roles, [&](const RoleDef& role) {
          return role.secrecy.secret && std::ranges::count(role.kit.wears, item) > 0;
        }))
      continue;
    const auto instead = std::ranges::find(usual, slot_of(item), slot_of);
    item = instead == usual.end() ? ItemRef{} : *instead;
  }
  std::erase(worn, ItemRef{});
  std::ranges::sort(worn);
  return worn;
}

bool is_hidden_from(const World& world, const PlayerRecord& player, RecordId owner,
                    std::string_view item) {
  bool hidden = false;
  for (const RoleRef ref : world.roles.refs()) {
    const RoleDef& role = world.roles[ref];
    if (!role.secrecy.secret || std::ranges::count(role.kit.carries, item, &Stack::item) == 0)
      continue;
    if (knows(world, player, owner, ref)) return false;
    hidden = true;
  }
  return hidden;
}

bool knows(const World& world, const PlayerRecord& player, RecordId person, RoleRef role) {
  return std::ranges::any_of(player.secrets, [&](const Secret& secret) {
    return secret.person == person && secret.role == world.roles[role].name;
  });
}

bool may_know(const World& world, const PlayerRecord& player, RecordId person, RoleRef role) {
  return !world.roles[role].secrecy.secret || knows(world, player, person, role);
}

void uncover(const Moment& now, Changes& changes, PlayerRecord& player, const Acquaintance& person,
             RoleRef role) {
  if (player.secrets.size() >= max_secrets) player.secrets.erase(player.secrets.begin());
  const Secret& secret =
      player.secrets.emplace_back(Secret{person.id, person.name, now.world.roles[role].name});
  receipts::issue(changes, player, now.time, receipt::Uncovered{secret});
}

}  // namespace yonder::society
