#pragma once

#include "server/rpc/named_service.h"

namespace yonder::admin {

class Desk;

rpc::NamedService make_cluster_service(Desk& desk);

}  // namespace yonder::admin
