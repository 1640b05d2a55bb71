#pragma once

#include <memory>

#include "server/rpc/named_service.h"

namespace yonder {
class Lookout;
}

namespace yonder::admin {

class Desk;
class Questions;
struct Studio;

rpc::NamedService make_debug_service(Desk& desk);
// In debug_questions.cpp.
void add_debug_questions(Questions& questions, const Studio& studio);
std::unique_ptr<Lookout> make_breakpoints();

}  // namespace yonder::admin
