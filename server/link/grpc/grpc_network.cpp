#include "server/link/grpc/grpc_network.h"
