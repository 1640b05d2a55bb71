#include "sim/far/strife/noticing.h"

#include <algorithm>

#include "sim/far/errands.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/wanted.h"
#include "sim/senses/senses.h"
#include "sim/state/leash.h"

namespace yonder::far {
namespace {

constexpr double least_step_s = 0.2;
// Between tries, while the two are in range but something is in the way.
constexpr double retry_s = 1;
constexpr int max_steps = 512;

class Lookout {
 public:
  Lookout(SectorState& state, RecordId id, RecordId other)
      : state_(state),
        world_(state.now.world),
        id_(id),
        other_(other),
        own_(state.strife->watched.at(id)),
        theirs_(state.strife->watched.at(other)),
        kind_(world_.kinds[own_.kind]) {}

  bool would_attack() const {
    const Strife& strife = *state_.strife;
    return own_.fight == 0 && strife.starters[own_.kind.index] &&
           hostile_until() > state_.now.time && may_join(strife.fight_of(other_)) &&
           !are_one_pack();
  }

  // Each step is as long as the two could need to come within range.
  Sighting search(GameTime from, GameTime before) const {
    const float range_m = senses::notice_m(
        kind_.temper, kind_.prowess.level - world_.kinds[theirs_.kind].prowess.level);
    GameTime time = std::max({from, state_.strife->truce_between(id_, other_), end_of_grace()});
    const GameTime end =
        std::min({before, own_.course.until, theirs_.course.until, hostile_until()});
    const GameTime repeats = repeats_from(time);
    for (int steps = 0; time < end && time <= repeats; ++steps) {
      if (steps == max_steps) return {time, false};
      const Location here = location_of(state_, id_, time);
      const Location there = location_of(state_, other_, time);
      const float gap_m = glm::distance(here.position, there.position) - range_m;
      const bool spared = is_spared(state_, here, time) || is_spared(state_, there, time);
      if (gap_m <= 0 && !spared && can_go_for(here, there)) return {time};
      const float closing = speed_of(own_, time) + speed_of(theirs_, time);
      if (closing == 0 && (gap_m > 0 || !spared)) return {};
      if (closing == 0 && time >= state_.strife->caught_up) return {time + span_of(retry_s), false};
      time = closing == 0
                 ? state_.strife->caught_up
                 : time + span_of(gap_m > 0 ? std::max<double>(gap_m / closing, least_step_s)
                                            : retry_s);
    }
    return {};
  }

 private:
  GameTime hostile_until() const {
    const FactionDef& faction = world_.factions[kind_.faction];
    if (std::ranges::count(faction.enemies, world_.kinds[theirs_.kind].faction) > 0) return never;
    return faction.hunts_wanted ? wanted_until(state_, other_) : GameTime{};
  }

  GameSpan span_of(double seconds) const {
    return std::max(world_.calendar.span_of(seconds), GameSpan{1});
  }

  // One who has stayed put has a stand-in there, which has had its chance.
  bool may_join(const FarFight* fight) const {
    if (!fight) return true;
    const Skirmish& skirmish = fight->skirmish;
    return skirmish.bodies.size() < max_fighters &&
           (own_.course.rests_from > skirmish.began || !skirmish.bodies.find(id_));
  }

  bool are_one_pack() const {
    const auto* one = state_.records.find<MonsterRecord>(id_);
    const auto* other = state_.records.find<MonsterRecord>(other_);
    return one && other && one->spawn && one->spawn == other->spawn &&
           world_.spawns[one->spawn].linked;
  }

  GameTime end_of_grace() const {
    const auto* monster = state_.records.find<MonsterRecord>(id_);
    if (!monster || monster->deaths == 0) return {};
    return monster->health.at + world_.calendar.span_of_ticks(kind_.temper.grace_ticks);
  }

  // After this, the two do nothing that they have not done before. Two patrols may never repeat.
  GameTime repeats_from(GameTime time) const {
    const bool own_round = own_.course.period.ms > 0;
    if (own_round == (theirs_.course.period.ms > 0)) return never;
    const Course& patrol = own_round ? own_.course : theirs_.course;
    const Course& other = own_round ? theirs_.course : own_.course;
    return std::max({time, other.rests_from, state_.strife->caught_up}) + patrol.period;
  }

  float speed_of(const Watched& who, GameTime time) const {
    if (time >= who.course.rests_from) return 0;
    const KindDef& kind = world_.kinds[who.kind];
    const bool walks = who.fight == 0 && who.course.period.ms == 0;
    return walks ? kind.walk_m_per_s : std::max(kind.walk_m_per_s, kind.run_m_per_s);
  }

  bool can_go_for(Location here, Location there) const {
    Space& space = state_.spaces[here.map];
    if (here.map != there.map || !kind_.areas.allows(space.area_at(there.position)) ||
        !space.in_sight(here.position, there.position) || is_heedless(state_, id_))
      return false;
    const float reach_m = world_.longest_range_m(kind_);
    Body body{.id = id_, .kind = own_.kind, .location = here, .home = here.position};
    if (const auto* monster = state_.records.find<MonsterRecord>(id_))
      embody_monster(state_, *monster, body);
    if (metres_past_leash(world_, body, there.position) > reach_m) return false;
    const Path path = space.find_path(here.position, there.position, kind_.areas);
    state_.spaces.charge(path);
    return !path.points.empty() && within(path.points.back(), there.position, reach_m);
  }

  SectorState& state_;
  const World& world_;
  RecordId id_;
  RecordId other_;
  const Watched& own_;
  const Watched& theirs_;
  const KindDef& kind_;
};

}  // namespace

Sighting first_sighting(SectorState& state, RecordId noticer, RecordId other, GameTime from,
                        GameTime before) {
  const Lookout lookout(state, noticer, other);
  return lookout.would_attack() ? lookout.search(from, before) : Sighting{};
}

bool is_heedless(const SectorState& state, RecordId id) {
  const auto* person = state.records.find<PersonRecord>(id);
  const ScheduleEntry* entry = person ? errand_of(state, *person, state.now.time).entry : nullptr;
  return entry && entry->ignores_combat;
}

bool is_spared(const SectorState& state, Location location, GameTime time) {
  const CellKey cell = cell_at(state.now.world.atlas, location);
  // Nobody knows which cells will be near later on.
  return (time <= state.now.time && state.near_cells.contains(cell)) ||
         (time < state.strife->caught_up && state.strife->were_near.contains(cell));
}

}  // namespace yonder::far
