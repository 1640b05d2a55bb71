#include "sim/far/incidents.h"

#include <utility>

#include "sim/far/presence.h"

namespace yonder::far {
namespace {

bool is_creature_here(const SectorState& state, RecordId id) {
  const RecordType type = id.type();
  if (type == RecordType::minion) return state.bodies.find(id) != nullptr;
  return (type == RecordType::player || type == RecordType::person ||
          type == RecordType::monster) &&
         state.records.has(id);
}

}  // namespace

std::string_view name_if_here(const SectorState& state, RecordId id) {
  if (const auto* container = state.records.find<ContainerRecord>(id)) return container->name;
  return is_creature_here(state, id) ? name_of(state, id) : "";
}

Incident filled_in(const SectorState& state, Incident incident) {
  if (incident.subject_name.empty()) incident.subject_name = name_if_here(state, incident.subject);
  if (incident.other_name.empty()) incident.other_name = name_if_here(state, incident.other);
  if (!incident.where.map && is_creature_here(state, incident.subject))
    incident.where = location_of(state, incident.subject, state.now.time);
  return incident;
}

void note(SectorState& state, Incident incident) {
  state.events.incidents.push_back(filled_in(state, std::move(incident)));
}

}  // namespace yonder::far
