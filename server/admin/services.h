// Every service of the admin port, and what they ask of running sectors.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/admin/live/questions.h"
#include "server/rpc/named_service.h"

namespace yonder {
class CurrentWorld;
class Lookout;
class Reloader;
class Runtime;
}  // namespace yonder

namespace yonder::admin {

class Desk;

// What a shard needs to record one of its sectors.
struct Studio {
  Runtime& runtime;
  const CurrentWorld& world;
  std::string world_folder;
  std::string recordings_folder;
};

// What each is given must outlive what it makes.
std::vector<rpc::NamedService> make_services(Desk& desk, Reloader& reloader);
Questions make_questions(const Studio& studio);
std::vector<std::unique_ptr<Lookout>> make_lookouts();

}  // namespace yonder::admin
