#pragma once

#include "sim/core/ids.h"

namespace yonder {

using ActivityRef = Ref<struct ActivityDef>;
using CommandRef = Ref<struct CommandDef>;
using ContainerRef = Ref<struct ContainerDef>;
using FactionRef = Ref<struct FactionDef>;
using GraphRef = Ref<struct GraphDef>;
using ItemRef = Ref<struct ItemDef>;
using KindRef = Ref<struct KindDef>;
using LineRef = Ref<struct LineDef>;
using LootRef = Ref<struct LootDef>;
using PoolRef = Ref<struct PoolDef>;
using RoleRef = Ref<struct RoleDef>;
using ScenarioRef = Ref<struct ScenarioDef>;
using SkillRef = Ref<struct SkillDef>;
using SpawnRef = Ref<struct SpawnDef>;
using SquadRef = Ref<struct SquadDef>;
using StatRef = Ref<struct StatDef>;
using StatusRef = Ref<struct StatusDef>;
using TopicRef = Ref<struct TopicDef>;

}  // namespace yonder
