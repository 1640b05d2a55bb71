#include "sim/brain/squads.h"

#include <algorithm>

#include "sim/brain/watching.h"
#include "sim/combat/selecting.h"
#include "sim/graph/language/value.h"
#include "sim/senses/senses.h"
#include "sim/state/spawn_mates.h"
#include "sim/state/standing.h"
#include "sim/tactics/turns.h"

namespace yonder::brain {
namespace {

bool is_alive(const Body* body) {
  return body->alive();
}

class Captain {
 public:
  Captain(SectorState& state, far::Thinking& thinking, SpawnRef spawn, Squad& squad)
      : state_(state),
        world_(state.now.world),
        thinking_(thinking),
        definition_(world_.tactics.squads[world_.spawns[spawn].squad]),
        graph_(world_.graphs[definition_.graph]),
        squad_(squad) {}

  void enlist(std::span<Body* const> mates) {
    if (squad_.members.empty()) squad_.brain = graph_.graph.make_state();
    const auto is_listed = [&](const Body* it) {
      return it->alive() == (squad_.member(it->handle) != nullptr);
    };
    if (std::ranges::count_if(mates, is_alive) != std::ssize(squad_.members) ||
        !std::ranges::all_of(mates, is_listed))
      call_the_roll(mates);
    take_stock();
  }

  void take_turn() {
    SquadIntents intents;
    Mind mind = thinking_.mind_of(leader());
    mind.for_squad = &intents;
    mind.reasons = reasons_if_traced(state_, leader());
    report_error(state_, graph_,
                 graph_.graph.tick(mind, squad_.brain, thinking_.surroundings, &squad_.trace));
    if (intents.order && world_.tactics.squad_orders.has(*intents.order))
      squad_.order = *intents.order;
    if (intents.roles) give_roles();
    if (intents.targets) give_targets(mind, *intents.targets);
    tactics::give_turns(state_.now, definition_, state_.bodies, squad_);
    give_stations();
  }

  void halt(Body& last) {
    SquadIntents unheard;
    Mind mind = thinking_.mind_of(last);
    mind.for_squad = &unheard;
    graph_.graph.halt(mind, squad_.brain, thinking_.surroundings);
  }

 private:
  Body& body_of(const SquadMember& member) const { return *state_.bodies.find(member.who); }
  Body& leader() const { return body_of(squad_.members.front()); }

  void call_the_roll(std::span<Body* const> mates) {
    std::map<std::int32_t, BodyHandle> living;  // by slot
    for (const Body* body : mates)
      if (body->alive()) living[state_.records.get<MonsterRecord>(body->id).slot] = body->handle;
    std::vector<SquadMember> members;
    members.reserve(living.size());
    for (const auto& [slot, who] : living) {
      const SquadMember* known = squad_.member(who);
      members.push_back(known ? *known : SquadMember{who});
    }
    squad_.members = std::move(members);
  }

  void take_stock() {
    float health = 0;
    squad_.in_combat = false;
    for (const SquadMember& member : squad_.members) {
      health += body_of(member).health_fraction();
      squad_.in_combat |= !body_of(member).threat.empty();
    }
    const auto size = static_cast<std::int32_t>(squad_.members.size());
    squad_.size_at_ease = squad_.in_combat ? std::max(squad_.size_at_ease, size) : size;
    squad_.health = health / static_cast<float>(squad_.size_at_ease);
    squad_.leader_at = leader().location.position;
  }

  // The old roles stand until all are chosen, so that a role's `fit` can favour whoever has it.
  void give_roles() {
    std::vector<const SquadRole*> given(squad_.members.size());
    for (const SquadRole& role : definition_.roles) {
      std::vector<std::pair<float, std::size_t>> suited;
      for (std::size_t nth = 0; nth < given.size(); ++nth) {
        Body& body = body_of(squad_.members[nth]);
        if (!given[nth] && (role.kinds.empty() || std::ranges::count(role.kinds, body.kind) > 0))
          suited.emplace_back(role.fit ? value_for(thinking_.mind_of(body), *role.fit) : 0, nth);
      }
      std::ranges::stable_sort(suited, {}, [](const auto& it) { return -it.first; });
      if (role.count > 0 && std::ssize(suited) > role.count) suited.resize(role.count);
      for (const auto& [fit, nth] : suited) given[nth] = &role;
    }
    for (std::size_t nth = 0; nth < given.size(); ++nth) {
      squad_.members[nth].role = given[nth] ? given[nth]->role : SquadRoleRef{0};
      squad_.members[nth].takes_turns = !given[nth] || given[nth]->takes_turns;
    }
  }

  // Members keep their targets while there is room on them, and the rest fill the best first.
  void give_targets(const Mind& mind, Selector selector) {
    const std::vector<BodyHandle> picks = picks_enemies(world_, selector)
                                              ? combat::select_all(mind, selector, mind.random)
                                              : std::vector<BodyHandle>();
    const auto evenly = static_cast<std::int32_t>((squad_.members.size() + picks.size() - 1) /
                                                  std::max<std::size_t>(picks.size(), 1));
    const std::int32_t room = definition_.attackers > 0 ? definition_.attackers : evenly;
    std::map<BodyHandle, std::int32_t> taken;
    std::vector<const SquadMember*> free;
    for (const SquadMember& member : squad_.members) {
      const BodyHandle had = body_of(member).engagement.fight.picked;
      if (!member.takes_turns || std::ranges::count(picks, had) == 0 || taken[had] == room)
        free.push_back(&member);
      else
        ++taken[had];
    }
    for (const SquadMember* member : free) {
      const auto open = std::ranges::find_if(
          picks, [&](BodyHandle it) { return !member->takes_turns || taken[it] < room; });
      const BodyHandle best = picks.empty() ? BodyHandle{} : picks.front();
      const BodyHandle target = open == picks.end() ? best : *open;
      if (member->takes_turns) ++taken[target];
      send(body_of(*member), target);
    }
  }

  void send(Body& member, BodyHandle target) const {
    if (member.state == BodyState::evading) return;
    if (const Percept* known = leader().recall(target); known && &member != &leader())
      senses::tell(member, *known);
    combat::single_out(state_.now, member, target);
  }

  void give_stations() {
    const Body& first = leader();
    const Vec3 ahead = first.facing;
    const Vec3 right{-ahead.z, 0, ahead.x};
    std::int32_t slot = 0;
    for (SquadMember& member : squad_.members) {
      const auto [behind, aside] = place_in(definition_.formation, slot++);
      const Vec3 wanted =
          squad_.leader_at + (right * aside - ahead * behind) * definition_.spacing_m;
      // So that the formation closes in where the way is narrow.
      member.station = state_.spaces[first.location.map].move(
          squad_.leader_at, wanted, world_.kinds[body_of(member).kind].areas);
    }
  }

  SectorState& state_;
  const World& world_;
  far::Thinking& thinking_;
  const SquadDef& definition_;
  const GraphDef& graph_;
  Squad& squad_;
};

}  // namespace

void halt_squad(SectorState& state, far::Thinking& thinking, SpawnRef spawn, Squad& squad) {
  // With nobody left, a stranger's eyes will do for its exit actions.
  Body nobody{.kind = state.now.world.spawns[spawn].kind,
              .location = {state.now.world.spawns[spawn].map, squad.leader_at}};
  Captain(state, thinking, spawn, squad).halt(nobody);
}

void lead_squads(SectorState& state, far::Thinking& thinking) {
  if (state.now.world.tactics.squads.size() == 0) return;
  Squads& squads = state.teamwork.squads;
  const auto lives = [&](const SquadMember& member) {
    const Body* body = state.bodies.find(member.who);
    return body && body->alive();
  };
  const auto has_anybody = [&](SpawnRef spawn, const Squad& squad) {
    return std::ranges::any_of(squad.members, lives) ||
           std::ranges::any_of(state.bodies,
                               [&](const Body& it) { return it.spawn == spawn && it.alive(); });
  };
  for (auto it = squads.begin(); it != squads.end();) {
    const bool goes_on = has_anybody(it->first, it->second);
    if (!goes_on) halt_squad(state, thinking, it->first, it->second);
    it = goes_on ? std::next(it) : squads.erase(it);
  }
  for_each_spawn_in(
      state.now.world, state.bodies, &SpawnDef::squad, [&](std::span<Body* const> mates) {
        if (std::ranges::none_of(mates, is_alive)) return;
        const SpawnRef spawn = mates.front()->spawn;
        Squad& squad = squads[spawn];
        const bool is_new = squad.members.empty();
        Captain captain(state, thinking, spawn, squad);
        captain.enlist(mates);
        // With its leader's, whose memory has just been refreshed.
        if (is_new || senses::has_turn(*state.bodies.find(squad.members.front().who), state.now))
          captain.take_turn();
      });
}

}  // namespace yonder::brain
