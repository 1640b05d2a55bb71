#pragma once

#include "server/rpc/named_service.h"

namespace yonder::admin {

class Desk;
class Questions;

rpc::NamedService make_admin_service(Desk& desk);
rpc::NamedService make_player_service(Desk& desk);
void add_pin_questions(Questions& questions);

}  // namespace yonder::admin
