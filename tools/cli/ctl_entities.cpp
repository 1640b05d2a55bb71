// The commands of `yonder ctl` that find entities, and show one.
#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_inspect.h"

namespace yonder::cli::ctl {
namespace {

using std::to_string;

struct EntityFlags {
  Subject subject;
  std::string name;
  std::string kind;
  std::string role;
  std::string type;
  std::string sector;
  std::string map;
  std::string place;
  std::string form;
  Paging paging;
};

void add_entities(Report& report, const auto& entities) {
  add_table(
      report,
      {"ID", "TYPE", "NAME", "KIND", "FORM", "STATE", "HEALTH", "MAP", "AT", "PLACE", "ROLES"},
      entities, [](const v1::EntitySummary& it) {
        return Cells{
            id_text(it.id()),
            word_for(it.type()),
            it.name(),
            it.kind().empty() ? word_for(it.container_sort()) : it.kind(),
            word_for(it.form()),
            word_for(it.state()) + (it.in_combat() ? ", fighting" : ""),
            it.kind().empty() ? "-" : fmt::format("{:.0f}/{:.0f}", it.health(), it.full_health()),
            it.map(),
            point_text(it.position()),
            or_dash(it.place()),
            list_text(it.roles())};
      });
}

Report find(const Options& options, const EntityFlags& flags) {
  v1::FindEntitiesRequest request;
  request.set_name(plain("the name", flags.name));
  request.set_kind(plain("--kind", flags.kind));
  request.set_role(plain("--role", flags.role));
  request.set_type(read_word<v1::EntityType>("--type", flags.type));
  request.set_sector(plain("--sector", flags.sector));
  request.set_map(plain("--map", flags.map));
  request.set_place(plain("--place", flags.place));
  request.set_form(read_word<v1::EntityForm>("--form", flags.form));
  flags.paging.fill(request);
  const v1::FindEntitiesResponse found = call(options, &Inspector::FindEntities, request);
  Report report{json_of(found)};
  add_entities(report, found.entities());
  report.parts.emplace_back(fmt::format("{} of {}", found.entities_size(), found.total()));
  report.parts.emplace_back(next_page_line(found.next_page_token()));
  if (!found.absent_sectors().empty())
    report.parts.emplace_back("these sectors do not run, and are left out: " +
                              list_text(found.absent_sectors()));
  return report;
}

std::string leash_text(const v1::LeashView& leash) {
  std::string shape =
      leash.outline().empty() ? fmt::format("{:g} m", leash.radius_m()) : "a polygon";
  if (!leash.place().empty()) shape = "the place " + leash.place();
  return fmt::format("{}, and {:g} m more at most; home is {}; {:.1f} m past it", shape,
                     leash.hard_beyond_m(), point_text(leash.home()), leash.past_m());
}

Table facts_of(const v1::InspectEntityResponse& entity) {
  const v1::BodyView& body = entity.body();
  const auto time_text = [](std::int64_t ms) { return ms == 0 ? "" : calendar_text(ms); };
  std::vector<std::string> corners(entity.path_size());
  std::ranges::transform(entity.path(), corners.begin(), point_text);
  Table facts{{"FACT", "VALUE"},
              {"sector", entity.entity().sector()},
              {"title", entity.entity().title()},
              {"faction", entity.faction()},
              {"graph", entity.graph()},
              {"stats", values_text(entity.stats())},
              {"activity", entity.entity().activity()},
              {"errand", entity.errand_place()},
              {"home", entity.home()},
              {"spawn", entity.spawn()},
              {"respawns", time_text(entity.respawn_at_ms())},
              {"wanted until", time_text(entity.wanted_until_ms())},
              {"path", fmt::to_string(fmt::join(corners, " "))},
              {"target", body.target().name()},
              {"casting", body.casting()},
              {"intention", body.intention()},
              {"last refusal", body.refusal()},
              {"leash", body.has_leash() ? leash_text(body.leash()) : ""}};
  if (entity.has_body())
    facts.push_back(
        {"has", fmt::format("{:.0f} energy, {:.0f} shield", body.energy(), body.shield())});
  std::erase_if(facts, [](const Cells& fact) { return fact.back().empty(); });
  return facts;
}

void add_body(Report& report, const v1::BodyView& body) {
  add_table(report, {"STATUS", "STACKS", "LEFT", "FROM"}, body.statuses(),
            [](const v1::StatusView& it) {
              return Cells{it.name(), to_string(it.stacks()), ticks_text(it.ticks_left()),
                           or_dash(it.source().name())};
            });
  add_table(report, {"ENEMY", "ID", "THREAT", "CLAIM", "REACH"}, body.threat(),
            [](const v1::ThreatView& it) {
              return Cells{it.who().name(), id_text(it.who().id()),
                           fmt::format("{:.1f}", it.amount()), it.claim(), it.reach()};
            });
  add_table(report, {"REMEMBERS", "ID", "AT", "IN SIGHT", "IS"}, body.memory(),
            [](const v1::PerceptView& it) {
              const char* const otherwise = it.ally() ? "ally" : "-";
              return Cells{it.who().name(), id_text(it.who().id()), point_text(it.position()),
                           it.in_sight() ? "yes" : "no", it.enemy() ? "enemy" : otherwise};
            });
}

Report show_entity(const Options& options, const EntityFlags& flags) {
  v1::InspectEntityRequest request;
  request.set_entity_id(id_of(options, flags.subject));
  const v1::InspectEntityResponse entity = call(options, &Inspector::InspectEntity, request);
  Report report{json_of(entity)};
  add_entities(report, std::vector{entity.entity()});
  report.parts.emplace_back(facts_of(entity));
  add_table(report, {"SKILL", "READY IN", "COOLDOWN", "COST", "RANGE"}, entity.skills(),
            [](const v1::SkillView& it) {
              return Cells{it.name(), ticks_text(it.ticks_left()), ticks_text(it.cooldown_ticks()),
                           fmt::format("{:g}", it.cost()), fmt::format("{:g} m", it.range_m())};
            });
  add_body(report, entity.body());
  add_table(report, {"ROLE", "POST", "ARRIVED", "ON SHIFT"}, entity.roles(),
            [](const v1::RoleView& it) {
              return Cells{it.name(), id_text(it.post_id()), it.arrived() ? "yes" : "no",
                           it.on_shift() ? "yes" : "no"};
            });
  add_table(report, {"ITEM", "COUNT", "WORN"}, entity.belongings(),
            [](const v1::BelongingView& it) {
              return Cells{it.item(), to_string(it.count()), it.worn() ? "yes" : "-"};
            });
  add_table(report, {"SCENARIO", "BY", "DURABLE"}, entity.scenarios(),
            [](const v1::ScenarioView& it) {
              return Cells{it.name(), it.attached() ? "attachment" : "content",
                           or_dash(values_text(it.durable()))};
            });
  return report;
}

}  // namespace

void add_entity_commands(Commands& commands) {
  Family<EntityFlags> family(commands);
  EntityFlags& flags = family.flags();
  add_paging_flags(
      family.add("find", "Find players, people, monsters and containers, near or far", find),
      flags.paging)
      .text("name", flags.name, "Any part of the name")
      .text("--kind", flags.kind, "Only of this kind")
      .text("--role", flags.role, "Only people who have this role")
      .text("--type", flags.type, "Only one of " + choices_of<v1::EntityType>())
      .text("--sector", flags.sector, "Only in this sector")
      .text("--map", flags.map, "Only on this map")
      .text("--place", flags.place, "Only inside this place")
      .text("--form", flags.form, "Only one of " + choices_of<v1::EntityForm>());
  add_subject_flags(family.add("entity", "Show all about one entity", show_entity), flags.subject,
                    "As `find` gives it");
}

}  // namespace yonder::cli::ctl
