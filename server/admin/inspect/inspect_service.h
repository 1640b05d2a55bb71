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

rpc::NamedService make_inspect_service(Desk& desk);
void add_inspect_questions(Questions& questions);
void add_inspect_lookouts(std::vector<std::unique_ptr<Lookout>>& lookouts);

}  // namespace yonder::admin
