// The admin side of one process: its threads, its desk, and its way to the sectors. The threads are
// its own, so that no number of admin calls delays a commit.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "persistence/database.h"
#include "server/content/current_world.h"
#include "server/rpc/named_service.h"

namespace yonder {
class Reloader;
namespace security {
class Guard;
}
}  // namespace yonder

namespace yonder::admin {

class Answerer;

struct AdministrationSettings {
  std::string own_link_address;  // empty in a process that has no shard
  std::string world_folder;
  bool dev = false;
};

// All that it is given must outlive it. Close its listeners before destroying it.
class Administration {
 public:
  Administration(const CurrentWorld& world, const Database& database, const Answerer& answerer,
                 const security::Guard& guard, const AdministrationSettings& settings);
  ~Administration();

  std::vector<rpc::NamedService> make_services(Reloader& reloader);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace yonder::admin
