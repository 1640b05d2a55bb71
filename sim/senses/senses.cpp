#include "sim/senses/senses.h"

#include <algorithm>
#include <tuple>

#include "sim/state/leash.h"
#include "sim/state/standing.h"

namespace yonder::senses {
namespace {

Percept percept_of(const Moment& now, const Body& other) {
  Percept percept{.who = other.handle,
                  .position = other.location.position,
                  .health = other.health_fraction(),
                  .at = now.tick,
                  .casting = other.state == BodyState::casting,
                  .wanted = is_wanted(other)};
  percept.statuses.reserve(other.vitals.statuses.size());
  for (const HeldStatus& held : other.vitals.statuses) percept.statuses.push_back(held.status);
  return percept;
}

// Enemies come before allies, and the hurt and the near before the rest.
auto worth_of(const Body& body, const Percept& percept) {
  return std::tuple(percept.at, percept.fair_game, percept.ally ? -percept.health : 0,
                    -glm::distance(percept.position, body.location.position));
}

Percept* known_to(Body& body, BodyHandle who) {
  const auto known = std::ranges::find(body.memory, who, &Percept::who);
  return known == body.memory.end() ? nullptr : &*known;
}

// A full memory gives up the bystander who is worth least, which may be the newcomer.
void remember(Body& body, const Percept& percept) {
  if (Percept* known = known_to(body, percept.who)) {
    *known = percept;
    return;
  }
  body.memory.push_back(percept);
  if (body.memory.size() <= max_bystanders + body.threat.size()) return;
  body.memory.erase(std::ranges::min_element(body.memory, {}, [&](const Percept& it) {
    return std::pair(threat_from(body, it.who) != nullptr, worth_of(body, it));
  }));
}

void fade(const Moment& now, const Bodies& bodies, Body& body) {
  const Tick memory_ticks = now.world.kinds[body.kind].temper.memory_ticks;
  std::erase_if(body.memory, [&](const Percept& percept) {
    const Body* other = bodies.find(percept.who);
    return !other || !other->alive() || other->location.map != body.location.map ||
           now.tick - percept.at > memory_ticks;
  });
  for (Percept& percept : body.memory)
    percept.in_sight = percept.fair_game = percept.casting = false;
}

bool can_be_seen(const Body& other) {
  return other.alive() && !other.vitals.traits.unseen();
}

void track(const Moment& now, Space& space, const Bodies& bodies, Body& body) {
  const Vec3 here = body.location.position;
  const float tracking_m = now.world.kinds[body.kind].temper.tracking_m;
  for (const Threat& threat : body.threat) {
    const Body* other = bodies.find(threat.who);
    if (!other || !can_be_seen(*other) || other->location.map != body.location.map ||
        !within(here, other->location.position, tracking_m) ||
        !space.in_sight(here, other->location.position))
      continue;
    Percept percept = percept_of(now, *other);
    percept.in_sight = true;
    remember(body, percept);
  }
}

bool in_grace(const Moment& now, const Body& body) {
  const Tick born_at = body.engagement.born_at;
  return born_at != 0 && now.tick < born_at + now.world.kinds[body.kind].temper.grace_ticks;
}

// Anyone may need a friend in a fight. Between fights, only those who can do something for one do.
bool minds_allies(const World& world, const Body& body) {
  return !body.threat.empty() ||
         std::ranges::any_of(world.kinds[body.kind].prowess.skills, [&](SkillRef skill) {
           const SkillKind kind = world.skills[skill].kind;
           return kind == SkillKind::heal || kind == SkillKind::buff;
         });
}

// Starting a fight that it would have to give up would only send it to and fro.
bool could_fight(const World& world, Space& space, const Body& body, Vec3 there) {
  const KindDef& kind = world.kinds[body.kind];
  if (!kind.areas.allows(space.area_at(there))) return false;
  float reach_m = 0;
  for (const SkillRef skill : kind.prowess.skills)
    reach_m = std::max(reach_m, world.skills[skill].range_m);
  return metres_past_leash(world, body, there) <= reach_m;
}

bool is_fair_game(const World& world, Space& space, const Body& body, const Body& enemy) {
  const Temper& temper = world.kinds[body.kind].temper;
  const Vec3 there = enemy.location.position;
  // Whether a player's minion may fight a player is for its summoner to find out.
  if (sides_with_players(body) && sides_with_players(enemy)) return false;
  return enemy.state != BodyState::evading && !enemy.beaten &&
         within(body.location.position, there,
                notice_m(temper, body.vitals.level - enemy.vitals.level)) &&
         (temper.disposition == Disposition::timid || could_fight(world, space, body, there));
}

void look(const Moment& now, Space& space, const Neighbours& neighbours, const Bodies& bodies,
          Body& body) {
  const World& world = now.world;
  const Temper& temper = world.kinds[body.kind].temper;
  const bool wary = world.factions[faction_of(world, body)].is_wary() && temper.sight_m > 0 &&
                    !in_grace(now, body);
  const float enemies_m = wary ? notice_m(temper, body.vitals.level - 1) : 0;
  const float allies_m = minds_allies(world, body) ? temper.ally_sight_m : 0;
  if (enemies_m == 0 && allies_m == 0) return;

  const Vec3 here = body.location.position;
  const auto consider = [&](const Body& other) {
    if (&other == &body || !can_be_seen(other)) return;
    const Standing standing = standing_of(world, body, other);
    const bool fair_game =
        wary && standing == Standing::hostile && is_fair_game(world, space, body, other);
    const bool ally = standing == Standing::friendly && other.state != BodyState::evading &&
                      within(here, other.location.position, allies_m) && !are_fighting(body, other);
    if ((!fair_game && !ally) || !space.in_sight(here, other.location.position)) return;
    Percept percept = percept_of(now, other);
    percept.in_sight = true;
    percept.fair_game = fair_game;
    percept.ally = ally;
    percept.would_help =
        // NOLINTNEXTLINE(readability-suspicious-call-argument): the helper's view counts
        ally && would_help(world, other) && standing_of(world, other, body) == Standing::friendly;
    remember(body, percept);
  };
  neighbours.for_each_within(world.atlas, bodies, body.location, std::max(enemies_m, allies_m),
                             consider);
}

}  // namespace

float notice_m(const Temper& temper, std::int32_t levels_above_enemy) {
  // The limits hold back levels, and never the designer's own figure.
  return std::clamp(
      temper.sight_m + temper.sight_per_level_m * static_cast<float>(levels_above_enemy),
      std::min(temper.least_sight_m, temper.sight_m),
      std::max(temper.most_sight_m, temper.sight_m));
}

void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies) {
  for (Body& body : bodies) {
    if (!has_turn(body, now)) continue;
    fade(now, bodies, body);
    track(now, spaces[body.location.map], bodies, body);
    look(now, spaces[body.location.map], neighbours, bodies, body);
  }
}

void reveal(const Moment& now, Body& to, const Body& other) {
  if (can_be_seen(other) || !to.recall(other.handle)) tell(to, percept_of(now, other));
}

void tell(Body& to, const Percept& known) {
  if (to.is_player()) return;
  Percept* own = known_to(to, known.who);
  if (!own) {
    remember(to, {known.who, known.position, known.health, known.at});
  } else if (own->at <= known.at) {
    own->position = known.position;
    own->health = known.health;
    own->at = known.at;
    own->ally = own->would_help = false;
  }
}

}  // namespace yonder::senses
