// All of a world's content. It is immutable once loaded, and shared by every sector and thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/space/route_graph.h"
#include "sim/state/definitions.h"
#include "sim/state/director_definitions.h"
#include "sim/state/ledger.h"
#include "sim/state/motion.h"
#include "sim/state/quest_definitions.h"
#include "sim/state/tactics_definitions.h"
#include "sim/state/world_events.h"

namespace yonder {

struct World {
  std::string name;
  std::uint64_t seed = 1;                    // for a run that names none
  std::vector<std::string> languages{"en"};  // by Language
  Calendar calendar;
  Dates dates;
  Schedules schedules;
  Atlas atlas;
  RouteGraph routes;
  PlayerRules players;
  EngagementRules engagement;
  ItemRules item_rules;
  LatencyRules latency;
  CrowdRules crowds;
  KnowledgeRules knowledge;
  Retention retention;
  SocietyIndex society;
  Tactics tactics;
  DirectorRules director;
  std::shared_ptr<const struct Formulas> formulas;
  std::vector<std::shared_ptr<const struct CourseDef>> courses;

  Catalog<ActivityDef> activities;
  Catalog<CommandDef> commands;
  Catalog<ContainerDef> containers;
  Catalog<EventDef> events;
  Catalog<FactionDef> factions;
  Catalog<GraphDef> graphs;
  Catalog<HouseholdDef> households;
  Catalog<ItemDef> items;
  Catalog<KindDef> kinds;
  Catalog<LineDef> lines;
  Catalog<LootDef> loot;
  Catalog<PersonDef> people;
  Catalog<PoolDef> pools;
  Catalog<QuestDef> quests;
  Catalog<RoleDef> roles;
  Catalog<ScenarioDef> scenarios;
  Catalog<SkillDef> skills;
  Catalog<SpawnDef> spawns;
  Catalog<SpawnGroupDef> spawn_groups;
  Catalog<StatDef> stats;
  Catalog<StatusDef> statuses;
  Catalog<TallyDef> tallies;
  Catalog<TopicDef> topics;

  // What all its graphs share.
  const graph::Commons& commons() const {
    return graphs.size() > 0 ? graphs.begin()->graph.commons() : graph::Graph().commons();
  }
  SectorRef sector_of(PlaceRef place) const { return atlas.sector_of(atlas.places[place].map); }
  // Of all its skills.
  float longest_range_m(const KindDef& kind) const {
    float range_m = 0;
    for (const SkillRef skill : kind.prowess.skills)
      range_m = std::max(range_m, skills[skill].range_m);
    return range_m;
  }
  // The name of a blow's skill, or else of its status.
  const std::string& cause_of(SkillRef skill, StatusRef status) const {
    return skill ? skills[skill].name : statuses[status].name;
  }
};

}  // namespace yonder
