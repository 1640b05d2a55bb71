#include <fmt/core.h>

#include "sim/inspect/journal.h"

namespace yonder::inspect {
namespace {

std::string or_somebody(const std::string& name) {
  return name.empty() ? "somebody" : name;
}

std::string spoken(const Incident& incident) {
  if (!incident.subject) return fmt::format("it was announced: \"{}\"", incident.detail);
  return fmt::format("{} said{}: \"{}\"", or_somebody(incident.subject_name),
                     incident.other ? " to " + or_somebody(incident.other_name) : "",
                     incident.detail);
}

std::string act_done(const Incident& incident) {
  return fmt::format("the act '{}'{} was {}", incident.name,
                     incident.subject_name.empty() ? "" : " on " + incident.subject_name,
                     incident.detail.empty() ? "done" : "refused: " + incident.detail);
}

}  // namespace

std::string sentence_of(const World& world, const Incident& incident) {
  const std::string who = or_somebody(incident.subject_name);
  const std::string whom = or_somebody(incident.other_name);
  const std::string& name = incident.name;
  const std::string& detail = incident.detail;
  switch (incident.type) {
    case IncidentType::death:
      return incident.other ? fmt::format("{} was killed by {} ({})", who, whom, name)
                            : fmt::format("{} died ({})", who, name);
    case IncidentType::login: return who + " logged in";
    case IncidentType::logout:
      return who + (detail.empty() ? " logged out" : " was logged out: " + detail);
    case IncidentType::gate:
      return fmt::format("{} left for the map '{}'", who,
                         world.atlas.maps[incident.where.map].name);
    case IncidentType::spawn:
      return name.empty() ? who + " appeared" : fmt::format("{} joined the pool '{}'", who, name);
    case IncidentType::fight:
      return incident.other ? fmt::format("{} began to fight {}", who, whom)
                            : who + " began to fight, far from any player";
    case IncidentType::evade: return who + " gave up a fight";
    case IncidentType::vacancy: return fmt::format("{}'s post as {} fell vacant", who, name);
    case IncidentType::succession: return fmt::format("{} succeeded {} as {}", who, whom, name);
    case IncidentType::world_event: return fmt::format("the event '{}' {}", name, detail);
    case IncidentType::line:
    case IncidentType::chat: return spoken(incident);
    case IncidentType::scenario: return fmt::format("a turn of '{}' was {}", name, detail);
    case IncidentType::suppression: return fmt::format("'{}' was held back: {}", name, detail);
    case IncidentType::act: return act_done(incident);
    case IncidentType::strike: return fmt::format("{}'s {} on {}: {}", who, name, whom, detail);
    case IncidentType::quest:
      return fmt::format("{} quest '{}': {}", incident.subject ? who + "'s" : "the", name, detail);
    case IncidentType::crime: return fmt::format("{} {}", who, detail);
    case IncidentType::report: break;
  }
  return detail;
}

}  // namespace yonder::inspect
