// Every service of the admin port, and what they ask of running sectors.
#pragma once

#include <memory>
#include <vector>

#include "server/admin/live/questions.h"
#include "server/rpc/named_service.h"

namespace yonder {
class Lookout;
}

namespace yonder::admin {

class Desk;

// The desk must outlive them.
std::vector<rpc::NamedService> make_services(Desk& desk);
Questions make_questions();
std::vector<std::unique_ptr<Lookout>> make_lookouts();

}  // namespace yonder::admin
