#include "server/admin/operations.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <map>
#include <random>

#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr int max_arguments = 16;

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
  for (const auto& [subject, until] : record.cooldowns) {
    v1::ScenarioCooldown& added = *out.add_cooldowns();
    added.set_subject_id(subject.value);
    added.set_until_ms(until.ms);
  }
}

bool can_die(RecordId id) {
  return id.type() == RecordType::player || id.type() == RecordType::person ||
         id.type() == RecordType::monster;
}

RecordId fresh_act_id() {
  std::random_device entropy;
  return RecordId::from_hash(RecordType::act,
                             std::uniform_int_distribution<std::uint64_t>()(entropy));
}

// False when there is no such record.
bool post(const World& world, Store& store, RecordId subject, const auto& order) {
  try {
    if (!store.send(encode(world, Mail{.to_record = subject, .message = order}))) return false;
  } catch (const StoreUnavailable& error) {
    throw StoreUnavailable(fmt::format("{}; the order may or may not stand", error.what()));
  }
  spdlog::info("an operator sent {} to {}", order.kind, subject.value);
  return true;
}

RecordId send(const World& world, Store& store, RecordId subject, const auto& order) {
  if (can_die(subject) && post(world, store, subject, order)) return order.act;
  throw Rejection(grpc::StatusCode::NOT_FOUND,
                  fmt::format("no player, person or monster has the id {}", subject.value));
}

}  // namespace

v1::ListRolesResponse list_roles(const World& world, Archive& archive,
                                 const v1::ListRolesRequest& request) {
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

v1::ListScenariosResponse list_scenarios(const World& world, Archive& archive,
                                         const v1::ListScenariosRequest& request) {
  if (!request.scenario().empty())
    check_name("scenario", request.scenario(), world.scenarios.names());
  v1::ListScenariosResponse response;
  for (const ScenarioRecord& record : archive.scenarios(request.scenario()))
    write(record, *response.add_scenarios());
  return response;
}

v1::AuditResponse audit(Archive& archive) {
  v1::AuditResponse response;
  for (std::string& violation : archive.audit()) response.add_violations(std::move(violation));
  return response;
}

RecordId order(const World& world, Store& store, const v1::KillRequest& request) {
  check_text("cause", request.cause());
  return send(world, store, {request.victim_id()}, KillOrder{fresh_act_id(), request.cause()});
}

RecordId order(const World& world, Store& store, const v1::InterruptRequest& request) {
  check_name("graph", request.graph(), world.graphs.names());
  if (request.arguments_size() > max_arguments)
    throw invalid(fmt::format("a graph may be given {} arguments at most", max_arguments));
  InterruptOrder interrupt{fresh_act_id(), request.graph()};
  for (const v1::Argument& argument : request.arguments()) {
    check_text("argument's name", argument.name());
    check_text("argument's value", argument.value());
    interrupt.arguments.push_back({argument.name(), argument.value()});
  }
  return send(world, store, {request.subject_id()}, interrupt);
}

RecordId order(const World& world, Store& store, const v1::SignalRequest& request) {
  check_name("signal", request.signal(), world.commons().events.names());
  return send(world, store, {request.subject_id()}, SignalOrder{fresh_act_id(), request.signal()});
}

RecordId order(const World& world, Store& store, const v1::AttachScenarioRequest& request) {
  check_name("scenario", request.scenario(), world.scenarios.names());
  return send(world, store, {request.subject_id()},
              AttachOrder{fresh_act_id(), request.scenario(), !request.detach()});
}

RecordId order(const World& world, Store& store, const v1::StartEventRequest& request) {
  check_name("event", request.event(), world.events.names());
  const StartOrder start{fresh_act_id()};
  if (!post(world, store, event_id(world.events[world.events.find(request.event())]), start))
    throw Rejection(grpc::StatusCode::FAILED_PRECONDITION, "its sector has not been loaded yet");
  return start.act;
}

std::optional<Act> outcome_of(Archive& archive, RecordId act) {
  std::optional<Act> answer;
  try {
    answer = archive.find_act(act);
  } catch (const StoreUnavailable&) {
    return std::nullopt;  // the order is stored, so it is worth waiting for the database
  }
  if (!answer) return std::nullopt;
  if (!answer->done) throw Rejection(grpc::StatusCode::FAILED_PRECONDITION, answer->refusal);
  return answer;
}

}  // namespace yonder::admin
