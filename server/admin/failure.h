#pragma once

#include <grpcpp/support/status.h>

#include <string>
#include <vector>

namespace yonder::admin {

// For the exception that is being handled. One that is nobody's mistake is logged.
grpc::Status status_of_failure();

// By code, such as "NOT_FOUND".
const std::vector<std::string>& status_names();

}  // namespace yonder::admin
