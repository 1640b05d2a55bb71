#include "sim/senses/senses.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "sim/core/lookahead.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"

namespace yonder::senses {
namespace {

bool in_grace(const Moment& now, const Body& body) {
  const Tick born_at = body.engagement.born_at;
  return born_at != 0 && now.tick < born_at + now.world.kinds[body.kind].temper.grace_ticks;
}

// Anyone may need a friend in a fight. Between fights, only those who can do something for one do.
bool minds_allies(const World& world, const Body& body) {
  return !body.threat.empty() || (body.vitals.summoner && !body.is_minion()) ||
         std::ranges::any_of(world.kinds[body.kind].prowess.skills, [&](SkillRef skill) {
           const SkillKind kind = world.skills[skill].kind;
           return kind == SkillKind::heal || kind == SkillKind::buff;
         });
}

// Starting a fight that it would have to give up would only send it to and fro.
bool could_fight(const World& world, Space& space, const Body& body, Vec3 there) {
  const KindDef& kind = world.kinds[body.kind];
  if (!kind.areas.allows(space.area_at(there))) return false;
  return metres_past_leash(world, body, there) <= world.longest_range_m(kind);
}

bool in_view(const Temper& temper, const Body& body, Vec3 there) {
  const Vec3 way = there - body.location.position;
  const float distance_m = glm::length(way);
  return distance_m <= temper.feel_m ||
         glm::dot(way, body.facing) >= temper.view_cosine * distance_m;
}

Sighting regard_enemy(const World& world, Space& space, const Gaze& gaze, const Body& body,
                      const Body& enemy) {
  const Temper& temper = world.kinds[body.kind].temper;
  const Vec3 there = enemy.location.position;
  // Whether a player's minion may fight a player is for its summoner to find out.
  if (gaze.enemies_m == 0 || enemy.beaten ||
      (sides_with_players(body) && sides_with_players(enemy)))
    return Sighting::of_no_concern;
  if (!within(body.location.position, there,
              notice_m(temper, body.vitals.level - enemy.vitals.level)))
    return Sighting::too_far;
  if (!gaze.all_round && !in_view(temper, body, there)) return Sighting::outside_view;
  return temper.disposition == Disposition::timid || could_fight(world, space, body, there)
             ? Sighting::seen
             : Sighting::cannot_fight;
}

struct Regard {
  Sighting sighting = Sighting::seen;  // unless a wall is in the way
  bool ally = false;
};

Regard regard(const World& world, Space& space, const Gaze& gaze, const Body& body,
              const Body& other) {
  if (!can_be_seen(other)) return {Sighting::hidden};
  const Standing standing = standing_of(world, body, other);
  if (standing == Standing::neutral || other.state == BodyState::evading)
    return {Sighting::of_no_concern};
  if (standing == Standing::hostile) return {regard_enemy(world, space, gaze, body, other)};
  if (gaze.allies_m == 0 || are_fighting(body, other)) return {Sighting::of_no_concern};
  const bool close = within(body.location.position, other.location.position, gaze.allies_m);
  return {close ? Sighting::seen : Sighting::too_far, /*ally=*/true};
}

Sighting regard_foe(const World& world, const Body& body, const Body& foe) {
  if (!can_be_seen(foe)) return Sighting::hidden;
  return foe.location.map == body.location.map &&
                 within(body.location.position, foe.location.position,
                        world.kinds[body.kind].temper.tracking_m)
             ? Sighting::seen
             : Sighting::too_far;
}

// Whoever has none of these is of no concern to it.
Marks marks_sought(const World& world, const Gaze& gaze, const Body& body) {
  if (gaze.allies_m > 0 && body.vitals.summoner) return mark::any;
  const FactionRef own = faction_of(world, body);
  const FactionDef& faction = world.factions[own];
  Marks marks = 0;
  if (gaze.enemies_m > 0) {
    for (const FactionRef enemy : faction.enemies) marks |= mark::of(enemy);
    if (faction.hunts_wanted) marks |= mark::wanted;
  }
  if (gaze.allies_m > 0) {
    for (const FactionRef ally : faction.friends) marks |= mark::of(ally);
    marks |= mark::of(own) | mark::banded;
  }
  return marks;
}

struct Glimpse {
  const Body* other = nullptr;
  bool ally = false;
  float health = 0;  // of an ally
  float square_m2 = 0;

  // The more pressing is the less.
  bool operator<(const Glimpse& it) const {
    if (ally != it.ally) return it.ally;
    if (health != it.health) return health < it.health;
    return square_m2 != it.square_m2 ? square_m2 < it.square_m2 : other->handle < it.other->handle;
  }
};

// One tick's looking.
class Looking {
 public:
  Looking(const Moment& now, const Neighbours& neighbours, const Bodies& bodies, SenseWork& work)
      : now_(now), world_(now.world), neighbours_(neighbours), bodies_(bodies), work_(work) {}

  void track(Space& space, Body& body) {
    for (const Threat& threat : body.threat) {
      const Body* foe = bodies_.find(threat.who);
      if (!foe || regard_foe(world_, body, *foe) != Sighting::seen || !sees(space, body, *foe))
        continue;
      Percept& percept = behold(*foe);
      percept.enemy = true;
      remember(body, percept);
    }
  }

  void look(Space& space, Body& body) {
    const Gaze gaze = gaze_of(now_, body);
    if (gaze.enemies_m == 0 && gaze.allies_m == 0) return;
    ++work_.looks;
    glimpses_.clear();
    const auto weigh = [&](const Body& other) {
      if (&other == &body) return;
      ++work_.weighed;
      const Regard it = regard(world_, space, gaze, body, other);
      if (it.sighting == Sighting::seen) glimpses_.push_back({&other, it.ally});
    };
    neighbours_.for_each_pinned(world_.atlas, bodies_, body.location,
                                std::max(gaze.enemies_m, gaze.allies_m),
                                marks_sought(world_, gaze, body), weigh);
    keep_to_budget(body);
    for (const Glimpse& glimpse : glimpses_)
      if (sees(space, body, *glimpse.other)) take_in(body, *glimpse.other, glimpse.ally);
  }

 private:
  bool sees(Space& space, const Body& body, const Body& other) {
    ++work_.sight_lines;
    return space.in_sight(body.location.position, other.location.position);
  }

  // The rest have their turns, so that a crowd behind a wall hides nobody for good.
  void keep_to_budget(const Body& body) {
    if (glimpses_.size() <= sight_lines_for_the_first + sight_lines_for_the_rest) return;
    for (Glimpse& it : glimpses_) {
      const Vec3 way = it.other->location.position - body.location.position;
      it.health = it.ally ? it.other->health_fraction() : 0;
      it.square_m2 = glm::dot(way, way);
    }
    const std::size_t others = glimpses_.size() - sight_lines_for_the_first;
    const std::size_t turn = scramble(now_.tick) % others;
    const std::size_t to_the_end = std::min(sight_lines_for_the_rest, others - turn);
    // Their turns wrap round, so the first of the rest may be wanted too.
    const std::size_t in_front = sight_lines_for_the_first + sight_lines_for_the_rest - to_the_end;
    put_in_order(0, 0, in_front);
    put_in_order(in_front, sight_lines_for_the_first + turn, to_the_end);
    const auto rest = glimpses_.begin() + sight_lines_for_the_first;
    std::rotate(rest, rest + static_cast<std::ptrdiff_t>(turn), glimpses_.end());
    glimpses_.resize(sight_lines_for_the_first + sight_lines_for_the_rest);
  }

  // Puts `count` glimpses from `first` on where a whole sort would. Those before `sorted` are so
  // already.
  void put_in_order(std::size_t sorted, std::size_t first, std::size_t count) {
    const auto at = [&](std::size_t index) {
      return glimpses_.begin() + static_cast<std::ptrdiff_t>(index);
    };
    std::nth_element(at(sorted), at(first), glimpses_.end());
    std::partial_sort(at(first), at(first + count), glimpses_.end());
  }

  Percept& behold(const Body& other) {
    beheld_ = percept_of(now_.tick, other, std::move(beheld_.statuses));
    beheld_.in_sight = true;
    return beheld_;
  }

  void take_in(Body& body, const Body& other, bool ally) {
    Percept& percept = behold(other);
    percept.fair_game = percept.enemy = !ally;
    percept.ally = ally;
    percept.would_help =
        // NOLINTNEXTLINE(readability-suspicious-call-argument): the helper's view counts
        ally && would_help(world_, other) && standing_of(world_, other, body) == Standing::friendly;
    remember(body, percept);
  }

  const Moment& now_;
  const World& world_;
  const Neighbours& neighbours_;
  const Bodies& bodies_;
  SenseWork& work_;
  std::vector<Glimpse> glimpses_;
  Percept beheld_;
};

}  // namespace

float notice_m(const Temper& temper, std::int32_t levels_above_enemy) {
  // The limits hold back levels, and never the designer's own figure.
  return std::clamp(
      temper.sight_m + temper.sight_per_level_m * static_cast<float>(levels_above_enemy),
      std::min(temper.least_sight_m, temper.sight_m),
      std::max(temper.most_sight_m, temper.sight_m));
}

Gaze gaze_of(const Moment& now, const Body& body) {
  const World& world = now.world;
  const Temper& temper = world.kinds[body.kind].temper;
  const bool wary = world.factions[faction_of(world, body)].is_wary() && temper.sight_m > 0 &&
                    !in_grace(now, body);
  return {.enemies_m = wary ? notice_m(temper, body.vitals.level - 1) : 0,
          .allies_m = minds_allies(world, body) ? temper.ally_sight_m : 0,
          .all_round = temper.view_degrees >= 360 || !body.threat.empty()};
}

Sighting sighting_of(const Moment& now, Space& space, const Body& body, const Body& other) {
  const Sighting sighting =
      threat_from(body, other.handle)
          ? regard_foe(now.world, body, other)
          : regard(now.world, space, gaze_of(now, body), body, other).sighting;
  return sighting == Sighting::seen &&
                 !space.in_sight(body.location.position, other.location.position)
             ? Sighting::behind_wall
             : sighting;
}

void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies,
              SenseWork& work) {
  Looking looking(now, neighbours, bodies, work);
  std::vector<Body*> lookers;
  for (Body& body : bodies)
    if (has_turn(body, now)) lookers.push_back(&body);
  const auto fetch_outside = [](const Body* it) {
    prefetch_heads(*it, it->threat, it->engagement, it->vitals, it->vitals.stats);
  };
  visit_with_lookahead(
      lookers,
      [&](Body* body) {
        fade(now, bodies, *body);
        looking.track(spaces[body->location.map], *body);
        looking.look(spaces[body->location.map], *body);
      },
      [&](const Body* body) {
        fetch_outside(body);
        prefetch_heads(body->memory);
      },
      [](const Body* body) {
        prefetch_all(body->threat);
        prefetch_all(body->memory);
      },
      [&](const Body* body) {
        for (const Percept& percept : body->memory)
          if (const Body* other = bodies.find(percept.who)) fetch_outside(other);
      });
}

}  // namespace yonder::senses
