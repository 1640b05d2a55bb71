#pragma once

#include "server/rpc/named_service.h"

namespace yonder {
class Reloader;
}

namespace yonder::admin {

class Desk;
class Questions;

rpc::NamedService make_content_service(Desk& desk, Reloader& reloader);
void add_content_questions(Questions& questions);

}  // namespace yonder::admin
