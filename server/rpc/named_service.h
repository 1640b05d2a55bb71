#pragma once

#include <memory>
#include <string>

namespace grpc {
class Service;
}

namespace yonder::rpc {

struct NamedService {
  std::string name;  // in full, as health checks give it
  std::shared_ptr<grpc::Service> service;
};

}  // namespace yonder::rpc
