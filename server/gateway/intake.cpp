#include "server/gateway/intake.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "server/gateway/wire.h"
#include "sim/core/text.h"

namespace yonder {
namespace {

using Reading = std::variant<command::Action, Objection>;

// Far beyond any map, and small enough to square.
constexpr float largest_coordinate_m = 1e7F;

// Unicode's spaces, with those of no width.
constexpr auto blanks = std::to_array<std::string_view>(
    {" ",      "\u00A0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004",
     "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200A", "\u200B", "\u2028",
     "\u2029", "\u202F", "\u205F", "\u2060", "\u3000", "\uFEFF"});

Objection malformed(std::string explanation) {
  return {v1::REFUSAL_REASON_MALFORMED, std::move(explanation)};
}

std::optional<Vec3> read_vector(const v1::Vec3& vector) {
  for (const float coordinate : {vector.x(), vector.y(), vector.z()})
    if (std::isnan(coordinate) || std::abs(coordinate) > largest_coordinate_m) return std::nullopt;
  return Vec3{vector.x(), vector.y(), vector.z()};
}

Objection bad_vector(std::string_view role, const v1::Vec3& vector) {
  return malformed(fmt::format("the {} is ({}, {}, {}); each must be a number within {} of zero",
                               role, vector.x(), vector.y(), vector.z(), largest_coordinate_m));
}

Reading read(const v1::MoveTo& move) {
  if (!move.has_goal()) return malformed("move_to has no goal");
  const std::optional<Vec3> goal = read_vector(move.goal());
  if (!goal) return bad_vector("goal", move.goal());
  return command::MoveTo{*goal};
}

Reading read(const v1::Steer& steer) {
  const std::optional<Vec3> direction = read_vector(steer.direction());
  if (!direction) return bad_vector("direction", steer.direction());
  if (glm::dot(*direction, *direction) == 0)
    return malformed("the direction has no length; send stop to stand still");
  return command::Steer{*direction};
}

Reading read(const World& world, const v1::UseSkill& use) {
  if (const SkillRef skill = wire::ref_of(use.skill_id(), world.skills))
    return command::UseSkill{skill, RecordId{use.target_id()}};
  return Objection{v1::REFUSAL_REASON_UNKNOWN_SKILL,
                   fmt::format("no skill has the id {}", use.skill_id())};
}

Reading read(const World& world, const v1::UsePortal& use) {
  if (const PortalRef portal = wire::ref_of(use.portal_id(), world.atlas.portals))
    return command::UsePortal{portal};
  return Objection{v1::REFUSAL_REASON_UNKNOWN_PORTAL,
                   fmt::format("no portal has the id {}", use.portal_id())};
}

}  // namespace

std::optional<std::string> fault_in_name(std::string_view name, const GatewayLimits& limits) {
  if (name.empty() || name.size() > limits.name_bytes) {
    return fmt::format("the name has {} bytes, and must have from 1 to {}", name.size(),
                       limits.name_bytes);
  }
  if (!is_plain_text(name)) return "the name must be UTF-8 with no control characters";
  const auto at_an_edge = [&](std::string_view blank) {
    return name.starts_with(blank) || name.ends_with(blank);
  };
  if (std::ranges::any_of(blanks, at_an_edge)) return "the name must not begin or end with a blank";
  return std::nullopt;
}

Reading read_action(const World& world, const v1::Command& command) {
  switch (command.action_case()) {
    case v1::Command::kMoveTo: return read(command.move_to());
    case v1::Command::kSteer: return read(command.steer());
    case v1::Command::kStop: return command::Stop{};
    case v1::Command::kUseSkill: return read(world, command.use_skill());
    case v1::Command::kUsePortal: return read(world, command.use_portal());
    case v1::Command::kRespawn: return command::Respawn{};
    case v1::Command::kAcknowledge:
      return command::Acknowledge{command.acknowledge().receipt_number()};
    case v1::Command::ACTION_NOT_SET: break;
  }
  return malformed("the command has no action that this server knows");
}

bool Throttle::admit(Instant now, const GatewayLimits& limits) {
  const auto cost = Instant::duration(std::chrono::seconds(1)) / limits.commands_per_second;
  const Instant paid_until = std::max(paid_until_, now) + cost;
  if (paid_until > now + cost * limits.command_burst) return false;
  paid_until_ = paid_until;
  return true;
}

}  // namespace yonder
