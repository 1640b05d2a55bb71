// SocietyService: who is where, who holds what, and why.
#pragma once

#include <memory>

#include "server/rpc/named_service.h"

namespace yonder {
class Lookout;
}

namespace yonder::admin {

class Desk;
class Questions;

rpc::NamedService make_society_service(Desk& desk);
void add_society_questions(Questions& questions);
// Keeps the sector's latest rulings.
std::unique_ptr<Lookout> make_ruling_keeper();

}  // namespace yonder::admin
