#include "sim/scene/players.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/scene/observing.h"

namespace yonder::scene {
namespace {

// Fills in what the scene could only name. Says what is wrong, if anything.
std::optional<std::string> complete(const Set& set, const step::Order& order,
                                    command::Action& action) {
  std::optional<std::string> problem;
  std::visit(
      [&](auto& command) {
        if constexpr (requires { command.target; })
          if (order.target) command.target = set.id_of(order.target);
        if constexpr (requires { command.companion; })
          command.companion = set.id_of(order.companion);
        if constexpr (requires { command.container; }) {
          command.container = set.find(order.source, set.id_of(order.player));
          if (!command.container) problem = "there is no such container on the player's map";
        }
      },
      action);
  if (auto* custom = std::get_if<command::Custom>(&action))
    for (const auto& [name, actor] : order.entities)
      custom->arguments.push_back({name, static_cast<std::int64_t>(set.id_of(actor).value)});
  if (auto* move = std::get_if<command::MoveTo>(&action)) {
    const std::optional<Location> goal = set.location_of(*order.goal);
    const std::optional<Location> here = set.location_of(order.player);
    if (!goal || !here || goal->map != here->map)
      return "the goal is not on the player's map; use 'enter' first";
    move->goal = goal->position;
  }
  return problem;
}

void note_questions(const Frame& frame, RecordId player,
                    std::vector<std::pair<LineRef, std::int64_t>>& questions) {
  for (const HeardLine& line : frame.lines)
    if (line.question != 0 && line.player == player)
      questions.emplace_back(line.line, line.question);
}

// None when no portal leads straight there.
PortalRef nearest_portal(const Atlas& atlas, Location here, MapRef to) {
  const auto distance = [&](PortalRef portal) {
    return glm::distance(atlas.portals[portal].entry, here.position);
  };
  PortalRef nearest;
  for (const PortalRef portal : atlas.maps[here.map].portals) {
    if (atlas.portals[portal].arrival.map != to) continue;
    if (!nearest || distance(portal) < distance(nearest)) nearest = portal;
  }
  return nearest;
}

}  // namespace

Players::Players(Set& set) : set_(set) {
  for (const ActorRef actor : set.scene.actors.refs())
    if (set.scene.actors[actor].part == Actor::Part::player) players_[actor].id = set.id_of(actor);
}

std::vector<ActorRef> Players::all() const {
  std::vector<ActorRef> actors;
  actors.reserve(players_.size());
  for (const auto& [actor, player] : players_) actors.push_back(actor);
  return actors;
}

void Players::log_in(ActorRef actor) {
  set_.driver.send({.to_record = players_.at(actor).id, .message = Login{}});
}

std::vector<ActorRef> Players::log_out_all() {
  set_.driver.settle();
  std::vector<ActorRef> online;
  for (const auto& [actor, player] : players_) {
    const PlayerRecord* record = set_.player(player.id);
    if (!record || !record->logged_in()) continue;
    online.push_back(actor);
    send(player, command::Logout{});
  }
  return online;
}

void Players::give(const step::Order& order, int line, std::vector<Complaint>& complaints) {
  Player& player = players_.at(order.player);
  player.drop_aims();
  command::Action action = order.action;
  if (std::holds_alternative<command::Stop>(action)) player.habits.clear();
  if (std::optional<std::string> problem = complete(set_, order, action)) {
    complaints.push_back({line, std::move(*problem)});
    return;
  }
  if (auto* reply = std::get_if<command::Reply>(&action))
    for (const auto& [asked, number] : player.questions)
      if (!order.question || asked == order.question) reply->question = number;
  awaited_[++last_sequence_] = {player.id, line, order.refusal};
  send(player, action, last_sequence_);
}

void Players::keep_using(const step::KeepUsing& habit) {
  players_.at(habit.player).habits.push_back(&habit);
}

void Players::attack(ActorRef actor, ActorRef target) {
  players_.at(actor).drop_aims();
  players_.at(actor).target = target;
}

void Players::follow(ActorRef actor, ActorRef leader) {
  players_.at(actor).drop_aims();
  players_.at(actor).leader = leader;
}

bool Players::make_for(ActorRef actor, MapRef map) {
  const std::optional<Location> here = set_.location_of(actor);
  Player& player = players_.at(actor);
  player.drop_aims();
  if (here) player.portal = nearest_portal(set_.world.atlas, *here, map);
  return static_cast<bool>(player.portal);
}

bool Players::is_on(ActorRef actor, MapRef map) const {
  const std::optional<Location> here = set_.location_of(actor);
  return here && here->map == map;
}

void Players::act() {
  for (auto& [actor, player] : players_) {
    const PlayerRecord* record = set_.player(player.id);
    const Body* body = set_.body_of(player.id);
    if (!record || (!body && !record->logged_in())) continue;
    // This also keeps the player from being logged out.
    send(player, command::Acknowledge{record->last_receipt});
    if (!body) continue;
    if (player.target) close_in(player, *body);
    if (player.leader) keep_up(player, *body);
    if (player.portal) press_on(player, *body);
    for (const step::KeepUsing* habit : player.habits) press_habit(player, *body, *habit);
    // Last, so that a habit's cast comes first. Once in range and sight, it cuts the move short.
    if (player.target && body->state != BodyState::casting) {
      const SkillRef basic = set_.world.kinds[body->kind].prowess.skills.front();
      send(player, command::UseSkill{basic, set_.id_of(player.target)});
    }
  }
}

void Players::press_habit(const Player& player, const Body& body, const step::KeepUsing& habit) {
  if (body.state == BodyState::casting || (habit.when && !holds_for_actor(set_, *habit.when)) ||
      (habit.unless && holds_for_actor(set_, *habit.unless)))
    return;
  send(player,
       command::UseSkill{habit.skill, habit.target ? set_.id_of(habit.target) : RecordId{}});
}

void Players::close_in(Player& player, const Body& body) {
  const Body* target = set_.body_of(set_.id_of(player.target));
  const std::vector<SkillRef>& skills = set_.world.kinds[body.kind].prowess.skills;
  if (!target || !target->alive() || target->location.map != body.location.map || skills.empty()) {
    player.target = {};
  } else if (body.state != BodyState::casting) {
    const float close_m = set_.world.skills[skills.front()].range_m / 2;
    if (within(body.location.position, target->location.position, close_m))
      send(player, command::Stop{});
    else
      send(player, command::MoveTo{target->location.position});
  }
}

void Players::keep_up(Player& player, const Body& body) {
  const std::optional<Location> there = set_.location_of(player.leader);
  if (!there) return;
  if (there->map != body.location.map)
    player.portal = nearest_portal(set_.world.atlas, body.location, there->map);
  else if (!within(body.location.position, there->position, set_.world.atlas.scaled(there->map, 2)))
    send(player, command::MoveTo{there->position});
}

void Players::press_on(Player& player, const Body& body) {
  const Vec3 entry = set_.world.atlas.portals[player.portal].entry;
  if (within(body.location.position, entry, Space::tolerance_m))
    send(player, command::UsePortal{std::exchange(player.portal, {})});
  else if (body.motion.path.empty() || !within(body.motion.goal, entry, Space::tolerance_m))
    send(player, command::MoveTo{entry});
}

void Players::send(const Player& player, const command::Action& action, std::uint64_t sequence) {
  set_.driver.submit({player.id, player.login, sequence, action});
}

void Players::see(const Frame& frame, const Confirmations& confirmations,
                  std::vector<Complaint>& complaints) {
  for (auto& [actor, player] : players_) {
    for (const AcceptedLogin& accepted : confirmations.logins)
      if (player.id == accepted.player) player.login = accepted.login;
    note_questions(frame, player.id, player.questions);
  }

  const auto answered = [&](const Awaited& awaited, Refusal answer, const std::string& detail) {
    if (answer == awaited.expected) return;
    complaints.push_back(
        {awaited.line, answer == Refusal::none
                           ? "the command was accepted"
                           : fmt::format("the command was refused as {}: {}",
                                         refusal_names().at(static_cast<std::size_t>(answer)),
                                         detail.empty() ? explain(answer) : detail)});
  };
  for (const RefusedCommand& refused : frame.refusals)
    if (const auto awaited = awaited_.extract(refused.sequence))
      answered(awaited.mapped(), refused.refusal, refused.detail);
  for (const PlayerStatus& status : frame.players) {
    std::erase_if(awaited_, [&](const auto& entry) {
      const bool accepted =
          entry.second.player == status.player && entry.first <= status.last_sequence;
      if (accepted) answered(entry.second, Refusal::none, "");
      return accepted;
    });
  }
}

}  // namespace yonder::scene
