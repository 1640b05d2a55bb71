#pragma once

#include <string>

#include "server/reload/reloader.h"

namespace yonder {

class Metrics;
class Participant;
struct ParticipantSettings;

// A process's parts, as its reloader sees them. They must outlive it.
Reloadable reloadable(Participant& participant, const ParticipantSettings& settings,
                      CurrentWorld& current, Metrics& metrics, std::string world_folder);

}  // namespace yonder
