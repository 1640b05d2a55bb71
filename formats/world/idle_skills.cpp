// Warnings about skills that would never be used, or never do anything. Play hides these: the
// monster only seems a little tame.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/world/parts.h"
#include "sim/graph/mentions.h"

namespace yonder::formats {
namespace {

bool has_effect(const SkillDef& skill) {
  return skill.amount || !skill.statuses.empty() || !skill.self_statuses.empty() ||
         skill.dispel > 0 || skill.knock_back_m > 0 || skill.stagger_ticks > 0 ||
         skill.knock_down_ticks > 0 || skill.noise_m > 0 || skill.interrupt_ticks ||
         skill.threat.bonus > 0 || skill.threat.reduce > 0 || skill.threat.wipe;
}

void check_skill(const World& world, const SkillDef& skill, Value definition) {
  const bool friendly = skill.kind == SkillKind::heal || skill.kind == SkillKind::buff;
  if (friendly && picks_enemies(world, skill.selector))
    definition.warning(fmt::format(
        "{} is for friends, but 'target: {}' picks enemies; use 'most_hurt_ally' or 'self'",
        quote(skill.name), selector_names(world).at(static_cast<std::size_t>(skill.selector))));
  const bool needs_one = skill.kind == SkillKind::buff || skill.kind == SkillKind::debuff ||
                         skill.kind == SkillKind::control;
  if (needs_one && !has_effect(skill))
    definition.warning(quote(skill.name) + " has no effect; give it 'statuses', or another effect");
}

// A graph that others extend has its nodes in each of them.
void check_attacks(Loading& loading, std::string_view leaf) {
  const World& world = loading.world;
  std::set<graph::Where> mistaken;
  for (const GraphDef& definition : world.graphs) {
    for (const auto& [where, selector] : arguments_to(definition.graph, leaf))
      if (selector && !picks_enemies(world, static_cast<Selector>(static_cast<int>(*selector))))
        mistaken.insert(where);
  }
  for (const auto& [file, line] : mistaken)
    loading.diagnostics.warning(
        {file, line},
        fmt::format("'{}' needs a '{}' that picks enemies; 'use_skill' can aim at a friend", leaf,
                    leaf == "attack" ? "target" : "selector"));
}

SkillRef skill_of(float argument) {
  return SkillRef{static_cast<std::uint32_t>(argument)};
}

class KindCheck {
 public:
  KindCheck(const World& world, Value definition)
      : world_(world),
        kind_(world.kinds[world.kinds.find(definition.node().key)]),
        skills_(kind_.prowess.skills),
        definition_(definition) {}

  void without_graph() const {
    const auto needs_a_brain = [&](SkillRef ref) {
      return world_.skills[ref].trigger == Trigger::none;
    };
    // A scene may play a kind of the players' faction that the world does not offer.
    if (kind_.faction != world_.kinds[world_.players.kind].faction &&
        !world_.factions[kind_.faction].enemies.empty() &&
        std::ranges::any_of(skills_, needs_a_brain))
      warn("has skills and enemies but no 'graph', so it never fights; try 'graph: monster'");
  }

  void basic_attack() const {
    if (skills_.empty() || kind_.temper.disposition == Disposition::timid ||
        !runs_leaf(world_, kind_, "attack"))
      return;
    const SkillDef& first = world_.skills[skills_.front()];
    if (first.hostile() && first.trigger == Trigger::none) return;
    warn(fmt::format("has {} as its first skill, and so its basic attack, but that {}",
                     quote(first.name),
                     first.trigger == Trigger::none ? "is not hostile" : "has a 'trigger'"));
  }

  void unused_skills() const {
    for (const SkillRef ref : skills_) {
      const SkillDef& skill = world_.skills[ref];
      if (ref != skills_.front() && !skill.choice.automatic && skill.trigger == Trigger::none &&
          !may_name(ref))
        warn(fmt::format("never uses {}; give that a 'priority', or name it in the graph",
                         quote(skill.name)));
    }
  }

  void missing_skills(const graph::Fact* after) const {
    std::set<SkillRef> told;
    const auto need = [&](float argument, const std::string& by) {
      const SkillRef ref = skill_of(argument);
      if (std::ranges::count(skills_, ref) == 0 && told.insert(ref).second)
        warn(fmt::format("lacks the skill {}, which {} names", quote(world_.skills[ref].name), by));
    };
    const graph::Graph& brain = world_.graphs[kind_.graph].graph;
    for (const auto& [where, skill] : arguments_to(brain, "use_skill"))
      if (skill) need(*skill, fmt::format("'use_skill' at {}:{}", where.file, where.line));
    if (!after) return;
    for (const float skill : arguments_to(brain, *after)) need(skill, "'after' in its graph");
    for (const SkillRef ref : skills_) {
      const SkillDef& own = world_.skills[ref];
      if (!own.choice.when) continue;
      for (const float skill : arguments_to(*own.choice.when, *after))
        need(skill, "'after' in " + quote(own.name));
    }
  }

 private:
  void warn(const std::string& what) const { definition_.warning(quote(kind_.name) + " " + what); }

  // A scenario may interrupt it with any graph, and the director a companion with its own.
  bool may_name(SkillRef skill) const {
    const auto names_it = [&](GraphRef ref) {
      return std::ranges::any_of(
          arguments_to(world_.graphs[ref].graph, "use_skill"),
          [&](const graph::Mention& use) { return !use.value || skill_of(*use.value) == skill; });
    };
    const GraphRef rescue = world_.director.companions.rescue;
    if (kind_.recruitable && rescue && names_it(rescue)) return true;
    return kind_.scenarios.empty() ? names_it(kind_.graph)
                                   : std::ranges::any_of(world_.graphs.refs(), names_it);
  }

  const World& world_;
  const KindDef& kind_;
  const std::vector<SkillRef>& skills_;
  Value definition_;
};

}  // namespace

void warn_of_idle_skills(Loading& loading, const graph::Vocabulary& vocabulary) {
  const World& world = loading.world;
  for (const SkillLink& link : loading.skill_links)
    check_skill(world, world.skills[link.skill], link.definition);
  for (const char* leaf : {"attack", "pick_target", "give_targets"}) check_attacks(loading, leaf);
  const std::set<KindRef> folk = kinds_of_folk(world);
  const Ref<graph::Fact> after = vocabulary.facts.find("after");
  for (const Value definition : loading.kind_definitions) {
    const KindRef kind = world.kinds.find(definition.node().key);
    const KindCheck check(world, definition);
    if (kind == world.players.kind || std::ranges::count(world.players.kinds, kind) > 0) continue;
    if (world.kinds[kind].graph) {
      check.basic_attack();
      check.unused_skills();
      check.missing_skills(after ? &vocabulary.facts[after] : nullptr);
    } else if (!folk.contains(kind)) {
      check.without_graph();
    }
  }
}

}  // namespace yonder::formats
