#include "server/admin/operations.h"

#include <map>

#include "sim/state/scenario_limits.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

void write(const RoleEntry& role, v1::Role& out) {
  out.set_name(role.role);
  for (const VacancyEntry& vacancy : role.vacancies) {
    v1::Vacancy& added = *out.add_vacancies();
    added.set_post_id(vacancy.post.value);
    added.set_since_ms(vacancy.since.ms);
    added.set_predecessor_name(vacancy.predecessor_name);
    if (!vacancy.successor.id) continue;
    added.mutable_successor()->set_id(vacancy.successor.id.value);
    added.mutable_successor()->set_name(vacancy.successor.name);
  }
  for (const RoleHolder& holder : role.holders) {
    v1::Holder& added = *out.add_holders();
    added.set_id(holder.id.value);
    added.set_name(holder.name);
  }
}

void write(const ScenarioRecord& record, v1::ScenarioInSector& out) {
  out.set_scenario(record.scenario);
  out.set_sector(record.keeper);
  for (const Occurrences& occurrences : record.counts) {
    v1::ScenarioCount& count = *out.add_counts();
    count.set_what(occurrences.what);
    count.set_count(occurrences.count);
    count.set_last_time_ms(occurrences.last_at.ms);
    count.set_last(occurrences.last);
  }
  for (const SubjectClaim& claim : record.claims) {
    v1::ScenarioClaim& added = *out.add_claims();
    added.set_subject_id(claim.subject.value);
    for (const RecordId claimant : claim.claimants) added.add_claimant_ids(claimant.value);
    added.set_ends_ms(claim.ends_at.ms);
  }
  for (const SubjectCooldown& cooldown : record.cooldowns) {
    v1::ScenarioCooldown& added = *out.add_cooldowns();
    added.set_subject_id(cooldown.subject.value);
    added.set_until_ms(cooldown.until.ms);
  }
}

void write_changed_limits(const World& world, const ScenarioRecord& record,
                          v1::ScenarioInSector& out) {
  const auto& [every_ms, burst, cooldown_ms, concurrent] = record.changed;
  const ScenarioRef scenario = world.scenarios.find(record.scenario);
  if (!scenario || (every_ms < 0 && burst < 0 && cooldown_ms < 0 && concurrent < 0)) return;
  const ScenarioLimits limits = limits_in_force(world.scenarios[scenario], &record);
  v1::ChangedScenarioLimits& changed = *out.mutable_changed_limits();
  changed.set_every_s(world.calendar.real_seconds_in(limits.rate.every));
  changed.set_burst(limits.rate.burst);
  changed.set_cooldown_s(world.calendar.real_seconds_in(limits.cooldown));
  changed.set_concurrent(limits.concurrent);
}

}  // namespace

v1::ListRolesResponse list_roles(const Office& office, const v1::ListRolesRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  // Content may have roles without posts, and the database posts of roles that content has dropped.
  std::map<std::string, RoleEntry> roles;
  for (const RoleDef& role : world.roles) roles[role.name].role = role.name;
  for (const RoleEntry& role : archive.roles()) roles[role.role] = role;

  v1::ListRolesResponse response;
  std::vector<std::string> names;
  for (const auto& [name, role] : roles) {
    names.push_back(name);
    if (request.role().empty() || request.role() == name) write(role, *response.add_roles());
  }
  if (!request.role().empty()) check_name("role", request.role(), names);
  return response;
}

v1::ListScenariosResponse list_scenarios(const Office& office,
                                         const v1::ListScenariosRequest& request) {
  const auto content = office.world.get();
  const World& world = *content;
  Archive& archive = *office.database.archive;
  if (!request.scenario().empty())
    check_name("scenario", request.scenario(), world.scenarios.names());
  v1::ListScenariosResponse response;
  for (const ScenarioRecord& record : archive.scenarios(request.scenario())) {
    v1::ScenarioInSector& out = *response.add_scenarios();
    write(record, out);
    write_changed_limits(world, record, out);
  }
  return response;
}

v1::AuditResponse audit(const Office& office, const v1::AuditRequest&) {
  Archive& archive = *office.database.archive;
  v1::AuditResponse response;
  for (std::string& violation : archive.audit()) response.add_violations(std::move(violation));
  return response;
}

}  // namespace yonder::admin
