#pragma once

#include <string>

#include "persistence/database.h"
#include "server/content/current_world.h"

namespace yonder::admin {

class LiveSectors;

// All that an admin call can reach.
struct Office {
  const CurrentWorld& world;
  const Database& database;
  LiveSectors& sectors;
  std::string world_folder;
  bool dev = false;
};

}  // namespace yonder::admin
