// A process's metrics, in Prometheus's text format. Everything is noted in memory as it happens, or
// read from the database in the background, so a scrape waits for neither a tick nor the database.
#pragma once

#include <memory>
#include <string>

#include "server/content/current_world.h"
#include "server/runtime/runtime.h"
#include "server/shard/meters.h"

namespace yonder {

class Participant;

// Stop the runtime before destroying it. Its sectors' meters may outlive it. Any thread may call.
class Metrics {
 public:
  // `version` is the program's. It keeps one connection of its own to the database.
  Metrics(Participant& participant, const CurrentWorld& world, Runtime& runtime,
          const std::string& database_url, std::string version);
  ~Metrics();

  Meters& meters();
  // Once for each time that this process has loaded its content anew, or tried to.
  void count_reload(bool succeeded);

  std::string scrape() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder
