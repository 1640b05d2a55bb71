#pragma once

#include <grpcpp/support/status.h>

namespace yonder::admin {

// For the exception that is being handled. One that is nobody's mistake is logged.
grpc::Status status_of_failure();

}  // namespace yonder::admin
